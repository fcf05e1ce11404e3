package dev.lazaret.worker;

import dev.lazaret.wire.Format;
import dev.lazaret.wire.Inflated;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.Collections;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.InflaterInputStream;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.compress.utils.SeekableInMemoryByteChannel;
import org.apache.commons.io.function.IOSupplier;

/**
 * Measures a zip file's entries and a PDF's deflated streams, also those that no reader opens. It
 * unpacks them, because a stated size can be false.
 */
public final class CompressedParts {
  private static final Pattern PDF_STREAM = Pattern.compile("(?<!end)stream\\r?\\n?");

  private final byte[] buffer = new byte[1 << 16];
  private final long limit;
  private Inflated found = Inflated.NOTHING;

  private CompressedParts(long limit) {
    this.limit = limit;
  }

  /** Stops counting once the total is past the limit. */
  public static Inflated measure(byte[] bytes, Format format, long limit) {
    var parts = new CompressedParts(limit);
    if (format == Format.PDF) {
      parts.addStreams(bytes);
    } else if (bytes.length > 1 && bytes[0] == 'P' && bytes[1] == 'K') {
      parts.addEntries(bytes);
    }
    return parts.found;
  }

  private void addStreams(byte[] pdf) {
    Matcher stream = PDF_STREAM.matcher(new String(pdf, StandardCharsets.ISO_8859_1));
    while (stream.find()) {
      add(
          () ->
              new InflaterInputStream(
                  new ByteArrayInputStream(pdf, stream.end(), pdf.length - stream.end())));
    }
  }

  private void addEntries(byte[] bytes) {
    try (ZipFile zip =
        ZipFile.builder().setSeekableByteChannel(new SeekableInMemoryByteChannel(bytes)).get()) {
      for (ZipArchiveEntry entry : Collections.list(zip.getEntries())) {
        add(() -> zip.getInputStream(entry));
      }
    } catch (IOException notAZipFile) {
      // A text can start with the same two letters.
    }
  }

  private void add(IOSupplier<InputStream> part) {
    long size = 0;
    try (InputStream in = part.get()) {
      for (int count = 0; count >= 0 && found.total() + size <= limit; count = in.read(buffer)) {
        size += count;
      }
    } catch (IOException damaged) {
      // The malware scanner cannot unpack the rest of a damaged part either.
    }
    found = size == 0 ? found : found.and(Inflated.part(size));
  }
}
