package dev.lazaret.worker;

import dev.lazaret.wire.Failure;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.List;
import org.apache.tika.detect.AutoDetectReader;
import org.apache.tika.detect.BOMDetector;
import org.apache.tika.detect.CompositeEncodingDetector;
import org.apache.tika.detect.EncodingDetector;
import org.apache.tika.detect.MetadataCharsetDetector;
import org.apache.tika.exception.TikaException;
import org.apache.tika.io.TikaInputStream;
import org.apache.tika.metadata.HttpHeaders;
import org.apache.tika.metadata.Metadata;
import org.apache.tika.ml.chardetect.MojibusterEncodingDetector;
import org.apache.tika.parser.html.charsetdetector.StandardHtmlEncodingDetector;
import org.jspecify.annotations.Nullable;

/** Turns bytes into text, with Tika's detectors in a stated order. */
public final class Decoding {
  private static final MojibusterEncodingDetector STATISTICS = loadStatistics();

  private Decoding() {}

  /** Decodes by the byte order mark, else the declared type's charset, else the bytes. */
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
    EncodingDetector statistics = (stream, known, context) -> STATISTICS.detect(bytes, known);
    var detectors = new CompositeEncodingDetector(List.of(new BOMDetector(), label, statistics));
    try (var reader = new AutoDetectReader(TikaInputStream.get(bytes), metadata, detectors)) {
      var text = new StringWriter(bytes.length);
      reader.transferTo(text);
      return text.toString();
    } catch (IOException | TikaException e) {
      throw new Unreadable(Failure.AMBIGUOUS_ENCODING, e);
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
