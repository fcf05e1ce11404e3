package dev.lazaret.worker.mail;

import static dev.lazaret.worker.Readings.removals;
import static dev.lazaret.worker.Readings.text;
import static dev.lazaret.worker.Readings.unpacked;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lazaret.wire.MailHeader;
import dev.lazaret.wire.Reply;
import dev.lazaret.worker.Readings;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.poi.poifs.filesystem.DirectoryEntry;
import org.apache.poi.poifs.filesystem.POIFSFileSystem;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("integration")
class OutlookTest {
  static final String SUBJECT = "0037";
  static final String BODY = "1000";

  static void put(DirectoryEntry folder, String tag, byte[] value) throws IOException {
    folder.createDocument("__substg1.0_" + tag, new ByteArrayInputStream(value));
  }

  static void put(DirectoryEntry folder, String id, String value) throws IOException {
    put(folder, id + "001F", value.getBytes(UTF_16LE));
  }

  static byte[] saved(POIFSFileSystem file) throws IOException {
    var bytes = new ByteArrayOutputStream();
    file.writeFilesystem(bytes);
    return bytes.toByteArray();
  }

  static ByteBuffer buffer(int size) {
    return ByteBuffer.allocate(size).order(ByteOrder.LITTLE_ENDIAN);
  }

  /** The uncompressed form of MS-OXRTFCP. */
  static byte[] storedRtf(String rtf) {
    return buffer(16 + rtf.length())
        .putInt(12 + rtf.length())
        .putInt(rtf.length())
        .put("MELA".getBytes(UTF_8))
        .putInt(0)
        .put(rtf.getBytes(UTF_8))
        .array();
  }

  @Test
  void aMessageShowsItsHtmlAndUnpacksFilesAndMessages() throws IOException {
    try (var file = new POIFSFileSystem()) {
      DirectoryEntry root = file.getRoot();
      put(root, SUBJECT, "Café order");
      put(root, "0C1A", "Ann");
      put(root, "0C1F", "/O=EXAMPLE/CN=ANN");
      put(root, "5D01", "ann@example.com");
      put(root, BODY, "Pay 99 EUR.");
      put(root, "10130102", "<p>Pay 10 EUR.<p style=font-size:0>Not.".getBytes(UTF_8));
      DirectoryEntry attached = root.createDirectory("__attach_version1.0_#00000000");
      put(attached, "3707", "terms.txt");
      put(attached, "37010102", "Net 30".getBytes(UTF_8));
      DirectoryEntry inner =
          root.createDirectory("__attach_version1.0_#00000001")
              .createDirectory("__substg1.0_3701000D");
      inner.createDocument("__properties_version1.0", new ByteArrayInputStream(new byte[24]));
      put(inner, BODY, "Forwarded.");

      Reply.Reading reading = Readings.file("a.bin", saved(file));

      assertThat(reading.title()).isEqualTo("Café order");
      assertThat(reading.mail().from()).isEqualTo(new MailHeader.Mailbox("Ann", "ann@example.com"));
      assertThat(text(reading)).isEqualTo("Pay 10 EUR.");
      assertThat(removals(reading)).containsExactly("tiny: Not.", "other-alternative: Pay 99 EUR.");
      assertThat(unpacked(reading).get(0)).isEqualTo("terms.txt: Net 30");
      assertThat(text(Readings.file("b", Readings.bytesOf(reading.members().get(1)))))
          .isEqualTo("Forwarded.");
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{\\rtf1 Seen.{\\v Not.}}",
        "{\\rtf1\\fromhtml1{\\*\\htmltag <p>}Seen.{\\*\\htmltag <p hidden>}Not.\\htmlrtf Copy\\htmlrtf0}"
      })
  void aRichBodyIsNotReplacedByThePlainOneThatHoldsItsHiddenText(String rtf) throws IOException {
    try (var file = new POIFSFileSystem()) {
      put(file.getRoot(), BODY, "Seen. Not.");
      put(file.getRoot(), "10090102", storedRtf(rtf));
      assertThat(text(Readings.file("a.msg", saved(file)))).isEqualTo("Seen.");
    }
  }

  static byte[] attribute(int level, int id, int type, byte[] value) {
    int checksum = IntStream.range(0, value.length).map(i -> value[i] & 0xff).sum();
    return buffer(11 + value.length)
        .put((byte) level)
        .putShort((short) id)
        .putShort((short) type)
        .putInt(value.length)
        .put(value)
        .putShort((short) checksum)
        .array();
  }

  @Test
  void winmailGivesItsBodyAndFilesOrSaysThatItIsCutShort() {
    var file = new ByteArrayOutputStream();
    Stream.of(
            buffer(6).putInt(0x223e9f78).array(),
            attribute(1, 0x8004, 1, "Order\0".getBytes(UTF_8)),
            attribute(1, 0x800c, 2, "See the terms.\0".getBytes(UTF_8)),
            attribute(2, 0x9002, 6, new byte[14]),
            attribute(2, 0x8010, 1, "terms.txt\0".getBytes(UTF_8)),
            attribute(2, 0x800f, 6, "Net 30".getBytes(UTF_8)))
        .forEach(file::writeBytes);
    Reply.Reading reading = Readings.file("winmail.dat", file.toByteArray());
    assertThat(List.of(reading.title(), text(reading), unpacked(reading)))
        .containsExactly("Order", "See the terms.", List.of("terms.txt: Net 30"));
    assertThat(Readings.outcome("winmail.dat", Arrays.copyOf(file.toByteArray(), file.size() - 5)))
        .isEqualTo("truncated");
  }
}
