package dev.lazaret.worker.mail;

import static dev.lazaret.worker.Readings.removals;
import static dev.lazaret.worker.Readings.text;
import static dev.lazaret.worker.Readings.unpacked;
import static dev.lazaret.worker.mail.MailReaderTest.mail;
import static dev.lazaret.worker.mail.MailReaderTest.multipart;
import static dev.lazaret.worker.mail.MailReaderTest.part;
import static dev.lazaret.worker.mail.OutlookTest.attribute;
import static dev.lazaret.worker.mail.OutlookTest.buffer;
import static dev.lazaret.worker.mail.OutlookTest.put;
import static dev.lazaret.worker.mail.OutlookTest.saved;
import static dev.lazaret.worker.mail.OutlookTest.storedRtf;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lazaret.wire.Reply;
import dev.lazaret.worker.Readings;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.apache.poi.poifs.filesystem.DirectoryEntry;
import org.apache.poi.poifs.filesystem.POIFSFileSystem;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each part of a mail is shown, unpacked or reported. */
@Tag("integration")
class EveryPartTest {
  private static final String BODY = part("text/html", "<p>Seen.");
  private static final String HIDING = "<p>Seen.<img src=cid:one hidden><img src=cid:two>";

  @ParameterizedTest
  @ValueSource(
      strings = {
        "text/calendar",
        "text/csv",
        "text/vcard",
        "text/xml",
        "text/plain",
        "text/css",
        "text/javascript",
        "image/png",
        "font/woff2",
        "application/pdf",
        "message/rfc822",
        "application/pgp-signature",
        "application/pkcs7-signature",
        "application/applefile",
        "application/pkcs7-mime",
        "multipart/mixed; boundary=absent"
      })
  void noPartVanishesWhereverItStands(String type) {
    for (String kind : List.of("mixed", "related", "alternative", "signed", "appledouble")) {
      for (String header :
          List.of("", "Content-ID: <a>\n", "Content-Location: https://example.com/a\n")) {
        String part = header + part(type, "Zebra");
        for (String placed : List.of(part, multipart("parallel", part))) {
          Reply.Reading reading = mail(multipart(kind, BODY, placed));
          assertThat(text(reading) + unpacked(reading) + removals(reading))
              .as(kind + " with " + placed)
              .isNotEqualTo("Seen.[][]");
        }
      }
    }
  }

  @Test
  void anInvitationOrATableBesideTheRootIsAnAttachment() {
    Reply.Reading reading =
        mail(multipart("related", BODY, part("text/calendar", "BEGIN"), part("text/csv", "a,b")));
    assertThat(unpacked(reading)).containsExactly("attachment-1.ics: BEGIN", "attachment-2: a,b");
  }

  @ParameterizedTest
  @ValueSource(strings = {"related", "alternative"})
  void thePreambleOfAPartThatIsNotShownIsReported(String kind) {
    String inner = multipart("mixed", part("text/plain", "")).replaceFirst("\n\n", "\n\nBefore.\n");
    assertThat(removals(mail(multipart(kind, BODY, inner))))
        .containsExactly("outside-body: Before.");
  }

  @Test
  void aRealSignatureIsNoAttachmentAndNoFinding() {
    String signature = part("application/pgp-signature", "-----BEGIN PGP SIGNATURE-----\n");
    Reply.Reading reading = mail(multipart("signed", BODY, signature));
    assertThat(text(reading) + unpacked(reading) + removals(reading)).isEqualTo("Seen.[][]");
  }

  @Test
  void aBodyThatOnlyClaimsToBeUuencodedIsKept() {
    assertThat(text(mail("Content-Transfer-Encoding: x-uuencode\n\nplain words")))
        .isEqualTo("plain words");
  }

  @Test
  void outlooksRichVersionIsReportedWhereItSaysMoreThanTheHtml() throws IOException {
    try (var file = new POIFSFileSystem()) {
      put(file.getRoot(), "10130102", "<p>Pay 10 EUR.".getBytes(UTF_8));
      put(file.getRoot(), "10090102", storedRtf("{\\rtf1 Pay 99 EUR.}"));
      assertThat(removals(Readings.file("a.msg", saved(file))))
          .containsExactly("other-alternative: Pay 99 EUR.");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"IPM.Appointment", "IPM.Contact", "IPM.Schedule.Meeting.Request"})
  void anItemWithFieldsOfItsOwnSaysThatTheyAreUnread(String kind) throws IOException {
    try (var file = new POIFSFileSystem()) {
      put(file.getRoot(), "001A", kind);
      put(file.getRoot(), OutlookTest.BODY, "Seen.");
      assertThat(removals(Readings.file("a.msg", saved(file))))
          .containsExactly("unsupported-part: ");
    }
    assertThat(removals(winmail(attribute(1, 0x8008, 7, kind.getBytes(UTF_8)))))
        .containsExactly("unsupported-part: ");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aPictureThatAnOutlookBodyHidesIsNoAttachment(boolean wrapped) throws IOException {
    try (var file = new POIFSFileSystem()) {
      if (wrapped) {
        put(
            file.getRoot(),
            "10090102",
            storedRtf("{\\rtf1\\fromhtml1{\\*\\htmltag " + HIDING + "}}"));
      } else {
        put(file.getRoot(), "10130102", HIDING.getBytes(UTF_8));
      }
      for (String id : List.of("one", "two")) {
        DirectoryEntry picture =
            file.getRoot()
                .createDirectory("__attach_version1.0_#0000000" + (id.equals("one") ? 0 : 1));
        put(picture, "3712", id);
        put(picture, "37010102", id.getBytes(UTF_8));
      }
      Reply.Reading reading = Readings.file("a.msg", saved(file));
      assertThat(unpacked(reading)).containsExactly("attachment: two");
      assertThat(removals(reading)).contains("not-displayed: <one>");
    }
  }

  @Test
  void winmailGivesEachFileOfAnAttachmentAndNoHiddenPicture() {
    Reply.Reading reading =
        winmail(
            attribute(1, 0x9003, 6, property(0x102, 0x1013, HIDING)),
            attribute(2, 0x9002, 6, new byte[14]),
            attribute(2, 0x800f, 6, "First".getBytes(UTF_8)),
            attribute(2, 0x800f, 6, "Second".getBytes(UTF_8)),
            attribute(2, 0x9005, 6, property(0x102, 0x3701, "Third")),
            attribute(2, 0x9002, 6, new byte[14]),
            attribute(2, 0x800f, 6, "Hidden".getBytes(UTF_8)),
            attribute(2, 0x9005, 6, property(0x1e, 0x3712, "one")));
    assertThat(unpacked(reading))
        .containsExactly("attachment: First", "attachment: Second", "attachment: Third");
    assertThat(removals(reading)).contains("not-displayed: <one>");
  }

  /** A list of one MAPI property with one value. */
  private static byte[] property(int type, int id, String value) {
    return buffer(16 + (value.length() + 3) / 4 * 4)
        .putInt(1)
        .putShort((short) type)
        .putShort((short) id)
        .putInt(1)
        .putInt(value.length())
        .put(value.getBytes(UTF_8))
        .array();
  }

  private static Reply.Reading winmail(byte[]... attributes) {
    var file = new ByteArrayOutputStream();
    file.writeBytes(buffer(6).putInt(0x223e9f78).array());
    Stream.of(attributes).forEach(file::writeBytes);
    return Readings.file("winmail.dat", file.toByteArray());
  }
}
