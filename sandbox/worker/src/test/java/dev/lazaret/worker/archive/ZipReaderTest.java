package dev.lazaret.worker.archive;

import static dev.lazaret.worker.Readings.outcome;
import static dev.lazaret.worker.Readings.unpacked;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lazaret.wire.Reply;
import dev.lazaret.worker.Readings;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ZipReaderTest {
  static final int FLAGS = 8;
  static final int CHECKSUM = 16;
  static final int SIZE = 24;

  static byte[] zip(Charset names, String... files) throws IOException {
    var bytes = new ByteArrayOutputStream();
    try (var zip = new ZipOutputStream(bytes, names)) {
      zip.setComment("Remark");
      for (String name : files) {
        zip.putNextEntry(new ZipEntry(name));
        zip.write("Net 30".getBytes(UTF_8));
      }
    }
    return bytes.toByteArray();
  }

  /** Changes a field of the first file in the archive's directory. */
  static byte[] withField(byte[] zip, int offset, int value) {
    ByteBuffer.wrap(zip)
        .order(ByteOrder.LITTLE_ENDIAN)
        .putInt(new String(zip, ISO_8859_1).indexOf("PK\1\2") + offset, value);
    return zip;
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "IBM437"})
  void unpacksFilesByTheirNamesAndLeavesOutClutter(String charset) throws IOException {
    Reply.Reading reading =
        Readings.file(
            "a.zip",
            zip(Charset.forName(charset), "März/Grüße.txt", "__MACOSX/._a.txt", ".DS_Store"));
    assertThat(unpacked(reading)).containsExactly("März/Grüße.txt: Net 30");
    assertThat(Readings.removals(reading)).containsExactly("metadata: Remark");
  }

  @ParameterizedTest
  @CsvSource({FLAGS + ", 524289, password", CHECKSUM + ", 0, malformed", SIZE + ", 2, malformed"})
  void aBadFileDoesNotSinkTheOthers(int field, int value, String failure) throws IOException {
    assertThat(unpacked(Readings.file("a.zip", withField(zip(UTF_8, "a", "b"), field, value))))
        .containsExactly("a: " + failure, "b: Net 30");
  }

  @Test
  void refusesWhatIsPastALimitCutShortLockedOrAProgram() throws IOException {
    assertThat(outcome("a.zip", withField(zip(UTF_8, "a"), SIZE, 1 << 30)))
        .isEqualTo("unpacked-too-large");
    assertThat(
            outcome(
                "a.zip",
                zip(
                    UTF_8,
                    IntStream.rangeClosed(0, 1_000)
                        .mapToObj(String::valueOf)
                        .toArray(String[]::new))))
        .isEqualTo("too-many-members");
    assertThat(outcome("a.zip", Arrays.copyOf(zip(UTF_8, "a", "b"), 70))).isEqualTo("truncated");
    assertThat(outcome("a.zip", withField(zip(UTF_8, "a"), FLAGS, 1))).isEqualTo("password");
    assertThat(outcome("a.zip", zip(UTF_8, "META-INF/MANIFEST.MF"))).isEqualTo("unsupported-type");
  }
}
