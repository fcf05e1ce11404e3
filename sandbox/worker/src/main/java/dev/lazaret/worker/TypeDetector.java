package dev.lazaret.worker;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.lazaret.wire.Failure;
import dev.lazaret.wire.Format;
import dev.lazaret.wire.Job;
import dev.lazaret.wire.MarkupSigns;
import java.io.IOException;
import java.util.Arrays;
import java.util.Map;
import org.apache.tika.io.TikaInputStream;
import org.apache.tika.metadata.Metadata;
import org.apache.tika.mime.MediaType;
import org.apache.tika.mime.MimeTypes;
import org.apache.tika.parser.ParseContext;

/**
 * Detects a document's type by its content. A name or declared type only chooses among the text
 * formats.
 */
public final class TypeDetector {
  /** This is enough for the longest header blocks that mail servers write. */
  private static final int HEAD_BYTES = 128 << 10;

  /** PDF viewers look this far for the header. */
  private static final int PDF_HEADER_REACH = 1024;

  /** Compressed or random bytes have about 10% of control characters; text has a stray few. */
  private static final double MAX_CONTROL_SHARE = 0.03;

  private static final int STRAY_CONTROLS = 2;

  private static final Map<String, Format> BY_MAGIC =
      Map.of(
          "image/png", Format.PNG,
          "image/apng", Format.PNG,
          "image/jpeg", Format.JPEG,
          "image/gif", Format.GIF,
          "image/tiff", Format.TIFF,
          "image/bmp", Format.BMP,
          "application/vnd.ms-tnef", Format.TNEF);

  private TypeDetector() {}

  /** Returns whether the host sent text that a caller gave it to scan, and not a file. */
  public static boolean isScannedText(Job job) {
    return MarkupSigns.SCANNED_TYPE.equals(job.declaredType());
  }

  /**
   * Returns the document's format.
   *
   * @throws UnreadableException if it is empty, encrypted, cut short or not on the allowlist
   */
  public static Format detect(byte[] bytes, Job job) throws IOException {
    if (bytes.length == 0) {
      throw new UnreadableException(Failure.EMPTY);
    }
    if (isScannedText(job)) {
      return Format.TEXT;
    }
    byte[] head = Arrays.copyOf(bytes, Math.min(bytes.length, HEAD_BYTES));
    String start = new String(head, 0, Math.min(head.length, PDF_HEADER_REACH), ISO_8859_1);
    if (start.startsWith("%PDF-")) {
      return Format.PDF;
    }
    if (ContainerFormats.isZip(start)) {
      return ContainerFormats.inZip(bytes);
    }
    if (ContainerFormats.isOle(start)) {
      return ContainerFormats.inOle(bytes);
    }
    String text = TextDecoder.text(head, job.declaredType());
    long controls = controls(text);
    Format claimed = TextTypes.claimed(job);
    boolean pdfAfterJunk =
        start.contains("%PDF-") && new String(head, ISO_8859_1).contains("endobj");
    // Magic numbers are skipped for pure text, since they would take a first "BM" or "MZ" for a
    // type.
    if (controls > 0) {
      MediaType magic = magic(head);
      Format format = BY_MAGIC.get(magic.getBaseType().toString());
      if (format != null) {
        return format;
      }
      if (!mayBeText(magic) || controls > STRAY_CONTROLS + text.length() * MAX_CONTROL_SHARE) {
        if (TextTypes.isMail(text, claimed)) {
          return Format.EML;
        }
        if (pdfAfterJunk) {
          return Format.PDF;
        }
        throw new UnreadableException(Failure.UNSUPPORTED_TYPE);
      }
    }
    Format format = TextTypes.detect(text, claimed);
    // A page or a mail that holds a PDF's source opens as the page or the mail.
    boolean opensAsText = claimed != null || format == Format.EML || format == Format.MBOX;
    return pdfAfterJunk && !opensAsText ? Format.PDF : format;
  }

  private static MediaType magic(byte[] head) throws IOException {
    try (var stream = TikaInputStream.get(head)) {
      return MimeTypes.getDefaultMimeTypes().detect(stream, new Metadata(), new ParseContext());
    }
  }

  private static boolean mayBeText(MediaType magic) {
    return magic.equals(MediaType.OCTET_STREAM)
        || magic.getType().equals("text")
        || MimeTypes.getDefaultMimeTypes()
            .getMediaTypeRegistry()
            .isInstanceOf(magic, MediaType.TEXT_PLAIN);
  }

  /**
   * Counts the characters that no editor or terminal log writes. Padding at the end does not count,
   * unless it is longer than the text.
   */
  private static long controls(String text) {
    int end = text.length();
    while (end > 0 && (text.charAt(end - 1) == 0 || text.charAt(end - 1) == 0x1a)) {
      end--;
    }
    return text.substring(0, end * 2 < text.length() ? text.length() : end)
        .chars()
        .filter(c -> (c < ' ' && c != 0x1b && (c < 0x07 || c > '\r')) || isUnassigned(c))
        .count();
  }

  /** Binary data that is decoded as UTF-16 is full of unassigned and private-use characters. */
  private static boolean isUnassigned(int c) {
    return c > 0xff
        && (Character.getType(c) == Character.UNASSIGNED
            || Character.getType(c) == Character.PRIVATE_USE);
  }
}
