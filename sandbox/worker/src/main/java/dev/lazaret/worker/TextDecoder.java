package dev.lazaret.worker;

import dev.lazaret.wire.Failure;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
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

  private TextDecoder() {}

  /** Decodes by the first of: byte order mark, valid UTF-8, declared charset, byte statistics. */
  public static String text(byte[] bytes, @Nullable String declaredType) {
    return decode(bytes, declaredType, new MetadataCharsetDetector());
  }

  /** As {@link #text}, and a page's own meta element counts after the declared type. */
  public static String html(byte[] bytes, @Nullable String declaredType) {
    return decode(bytes, declaredType, new StandardHtmlEncodingDetector());
  }

  private static String decode(
      byte[] bytes, @Nullable String declaredType, EncodingDetector label) {
    var metadata = new Metadata();
    metadata.set(HttpHeaders.CONTENT_TYPE, declaredType);
    // Given a stream, the statistics see only its first 16 KB, and miss a later accent.
    List<EncodingResult> guesses = STATISTICS.detect(bytes, metadata);
    List<EncodingResult> proofs =
        guesses.stream()
            .filter(guess -> guess.getResultType() == EncodingResult.ResultType.STRUCTURAL)
            .filter(guess -> guess.getCharset().equals(StandardCharsets.UTF_8))
            .toList();
    var detectors =
        new CompositeEncodingDetector(
            List.of(
                new BOMDetector(),
                (in, known, context) -> proofs,
                label,
                (in, known, context) -> guesses));
    try (var reader = new AutoDetectReader(TikaInputStream.get(bytes), metadata, detectors)) {
      var text = new StringWriter(bytes.length);
      reader.transferTo(text);
      return text.toString();
    } catch (IOException | TikaException e) {
      throw new UnreadableException(Failure.AMBIGUOUS_ENCODING, e);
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
