package dev.lazaret.worker.pdf;

import dev.lazaret.wire.RemovalRule;
import dev.lazaret.worker.ReadingBuilder;
import dev.lazaret.worker.UnreadableException;
import dev.lazaret.worker.text.XmlValues;
import java.io.IOException;
import java.io.InputStream;
import java.util.LinkedHashSet;
import java.util.regex.Pattern;
import org.apache.pdfbox.cos.COSDictionary;
import org.apache.pdfbox.cos.COSName;
import org.apache.pdfbox.cos.COSStream;

/** Reports the files inside a PDF. None is delivered; an invoice's XML gives values to check. */
final class EmbeddedFiles {
  /** The names that ZUGFeRD, Factur-X, XRechnung and Order-X prescribe. */
  private static final Pattern INVOICE =
      Pattern.compile("(?i)(factur-x|zugferd-invoice|xrechnung|order-x)\\.xml");

  /** The XML of an invoice with ten thousand lines is smaller than this. */
  private static final int MAX_XML = 20 << 20;

  private EmbeddedFiles() {}

  static void report(COSDictionary catalog, ReadingBuilder out) {
    var files = new LinkedHashSet<COSDictionary>();
    PdfActiveContent.names(catalog, COSName.EMBEDDED_FILES, (name, file) -> files.add(file));
    files.addAll(Layers.dictionaries(catalog.getDictionaryObject(COSName.AF)));
    boolean invoiceSeen = false;
    for (COSDictionary file : files) {
      String name = file.getString(COSName.UF, file.getString(COSName.F, ""));
      out.remove(RemovalRule.EMBEDDED_OBJECT, "", name);
      if (!invoiceSeen && INVOICE.matcher(name).matches()) {
        invoiceSeen = true;
        readInvoice(file, out);
      }
    }
    if (catalog.containsKey(COSName.COLLECTION)) {
      out.remove(RemovalRule.UNSUPPORTED_PART, "", "the files of a portfolio");
    }
  }

  private static void readInvoice(COSDictionary file, ReadingBuilder out) {
    if (file.getDictionaryObject(COSName.EF) instanceof COSDictionary streams
        && streams.getDictionaryObject(COSName.F, COSName.UF) instanceof COSStream stream) {
      try (InputStream xml = stream.createInputStream()) {
        XmlValues.emit(xml.readNBytes(MAX_XML), false, out);
      } catch (IOException | UnreadableException e) {
        out.remove(RemovalRule.UNREADABLE_PART, "", "the embedded invoice");
      }
    }
  }
}
