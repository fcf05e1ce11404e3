package dev.lazaret.worker.pdf;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.zip.DataFormatException;
import java.util.zip.Inflater;
import org.apache.pdfbox.cos.COSArray;
import org.apache.pdfbox.cos.COSBase;
import org.apache.pdfbox.cos.COSName;
import org.apache.pdfbox.cos.COSObject;
import org.apache.pdfbox.cos.COSStream;
import org.apache.pdfbox.pdmodel.PDPage;

/** Detects damage that PDFBox repairs silently while it loses some of the text. */
final class RepairDetector {
  private static final int ZLIB_HEADER = 2;

  private RepairDetector() {}

  /** A whole file ends with the pointer to its index; padding may follow it, but no object. */
  static boolean isCutOff(byte[] file) {
    for (int i = file.length - 1; i >= 0; i--) {
      if (startsAt(file, i, "startxref") || startsAt(file, i, "%%EOF")) {
        return false;
      }
      if (startsAt(file, i, " 0 obj")) {
        return true;
      }
    }
    return true;
  }

  /** Returns whether a content stream of the page is missing, or stops decoding before its end. */
  static boolean hasBrokenContent(PDPage page) throws IOException {
    COSBase contents = page.getCOSObject().getDictionaryObject(COSName.CONTENTS);
    if (contents == null) {
      return page.getCOSObject().getItem(COSName.CONTENTS) instanceof COSObject;
    }
    COSArray parts = contents instanceof COSArray array ? array : new COSArray(List.of(contents));
    for (int i = 0; i < parts.size(); i++) {
      if (!(parts.getObject(i) instanceof COSStream stream) || !inflates(stream)) {
        return true;
      }
    }
    return false;
  }

  private static boolean inflates(COSStream stream) throws IOException {
    COSBase filter =
        stream.getFilters() instanceof COSArray all && all.size() > 0
            ? all.getObject(0)
            : stream.getFilters();
    if (!COSName.FLATE_DECODE.equals(filter) || stream.getLength() <= ZLIB_HEADER) {
      return true;
    }
    // The checksum is skipped, because many writers get it wrong.
    var inflater = new Inflater(true);
    try (InputStream raw = stream.createRawInputStream()) {
      raw.skipNBytes(ZLIB_HEADER);
      inflater.setInput(raw.readAllBytes());
      var buffer = new byte[1 << 14];
      int length;
      do {
        length = inflater.inflate(buffer);
      } while (length > 0);
      return true;
    } catch (DataFormatException e) {
      return false;
    } finally {
      inflater.end();
    }
  }

  private static boolean startsAt(byte[] file, int at, String word) {
    return file[at] == word.charAt(0)
        && at + word.length() <= file.length
        && new String(file, at, word.length(), StandardCharsets.ISO_8859_1).equals(word);
  }
}
