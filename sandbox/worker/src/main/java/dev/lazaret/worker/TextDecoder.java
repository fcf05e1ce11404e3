package dev.lazaret.worker;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lazaret.wire.Failure;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.List;
import org.apache.tika.detect.AutoDetectReader;
import org.apache.tika.detect.BOMDetector;
import org.apache.tika.detect.CompositeEncodingDetector;
import org.apache.tika.detect.EncodingDetector;
import org.apache.tika.detect.EncodingResult;
import org.apache.tika.detect.MetadataCharsetDetector;
import org.apache.tika.exception.TikaException;
import org.apache.tika.io.TikaInputStream;
import org.apache.tika.metadata.HttpHeaders;
import org.apache.tika.metadata.Metadata;
import org.apache.tika.ml.chardetect.MojibusterEncodingDetector;
import org.apache.tika.parser.html.charsetdetector.StandardHtmlEncodingDetector;
import org.jspecify.annotations.Nullable;

/**
 * Turns bytes into text, with Tika's detectors in a stated order. Tika's default chain is not used,
 * because it overrules a correct label on short texts.
 */
public final class TextDecoder {
  private static final MojibusterEncodingDetector STATISTICS = loadStatistics();

  private static final List<EncodingResult> VALID_UTF_8 =
      List.of(new EncodingResult(UTF_8, 1, "UTF-8", EncodingResult.ResultType.STRUCTURAL));

  private TextDecoder() {}

  /**
   * Decodes by the first of these that applies: a byte order mark, valid UTF-8, the declared
   * charset and the statistics of the bytes.
   */
  public static String text(byte[] bytes, @Nullable String declaredType) {
    return decode(bytes, declaredType, new MetadataCharsetDetector());
  }

  /** Decodes like {@link #text}, and also accepts a charset from the page's meta element. */
  public static String html(byte[] bytes, @Nullable String declaredType) {
    return decode(bytes, declaredType, new StandardHtmlEncodingDetector());
  }

  /**
   * Rewrites a mail or calendar in UTF-16 as UTF-8 with a byte order mark, since their parsers work
   * on bytes. Both formats begin with ASCII, which has zero bytes in UTF-16 alone.
   */
  public static byte[] asciiCompatible(byte[] bytes) {
    boolean utf16 = bytes.length > 3 && (bytes[2] == 0 || bytes[3] == 0);
    return utf16 ? ("\uFEFF" + text(bytes, null)).getBytes(UTF_8) : bytes;
  }

  private static String decode(
      byte[] bytes, @Nullable String declaredType, EncodingDetector label) {
    var metadata = new Metadata();
    metadata.set(HttpHeaders.CONTENT_TYPE, declaredType);
    var detectors =
        new CompositeEncodingDetector(
            List.of(
                new BOMDetector(),
                (in, known, context) -> isUtf8(bytes, declaredType) ? VALID_UTF_8 : List.of(),
                label,
                // Given a stream, the statistics see only its first 16 KB, and miss a later accent.
                (in, known, context) -> STATISTICS.detect(bytes, known)));
    try (var reader = new AutoDetectReader(TikaInputStream.get(bytes), metadata, detectors)) {
      var text = new StringWriter(bytes.length);
      reader.transferTo(text);
      return text.toString();
    } catch (IOException | TikaException e) {
      throw new UnreadableException(Failure.AMBIGUOUS_ENCODING, e);
    }
  }

  /**
   * Returns whether the bytes are valid UTF-8. Seven-bit bytes are left to the other detectors if
   * they hold control codes, as ISO 2022 and much UTF-16 do, or if they are declared as UTF-7.
   */
  private static boolean isUtf8(byte[] bytes, @Nullable String declaredType) {
    try {
      CharBuffer text = UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes));
      boolean utf7 = declaredType != null && declaredType.matches("(?is).*utf-?7.*");
      return text.length() < bytes.length
          || (!utf7 && text.chars().allMatch(c -> c >= ' ' || (c >= '\t' && c <= '\r')));
    } catch (CharacterCodingException e) {
      return false;
    }
  }

  private static MojibusterEncodingDetector loadStatistics() {
    try {
      return new MojibusterEncodingDetector();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
