package dev.lazaret.gateway.mail;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.mail.MessagingException;
import jakarta.mail.internet.InternetAddress;
import jakarta.mail.internet.MimeUtility;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** Writes a mail as one part of plain text (RFC 5322). Bcc stands only in the envelope. */
final class MessageWriter {
  /** Relays may break longer lines, or strip the space at a line's end. */
  private static final Pattern NEEDS_ENCODING =
      Pattern.compile("[^\\n\\t -~]|[^\\n]{900}|[ \\t](?:\\n|\\z)");

  private MessageWriter() {}

  static byte[] write(OutgoingMail mail, String messageId, Instant date) {
    boolean encoded = NEEDS_ENCODING.matcher(mail.text()).find();
    List<String> references = mail.references();
    var out = new ByteArrayOutputStream();
    try {
      var from =
          new InternetAddress(
              MailAddresses.parse(mail.from()).orElseThrow(),
              MailAddresses.name(mail.from()).orElse(null),
              "UTF-8");
      header(
          out,
          "Date",
          DateTimeFormatter.ofPattern("EEE, d MMM yyyy HH:mm:ss Z", Locale.US)
              .format(date.atZone(ZoneOffset.UTC)));
      header(out, "From", from.toString());
      header(out, "To", String.join(", ", mail.to()));
      header(out, "Cc", String.join(", ", mail.cc()));
      header(out, "Reply-To", String.join(", ", mail.replyTo()));
      header(out, "Subject", MimeUtility.encodeText(mail.subject(), "UTF-8", null));
      header(out, "Message-ID", messageId);
      header(out, "In-Reply-To", references.isEmpty() ? "" : references.get(references.size() - 1));
      header(out, "References", String.join(" ", references));
      header(out, "MIME-Version", "1.0");
      header(out, "Content-Type", "text/plain; charset=UTF-8");
      header(out, "Content-Transfer-Encoding", encoded ? "quoted-printable" : "7bit");
      out.writeBytes("\r\n".getBytes(US_ASCII));
      try (OutputStream body = MimeUtility.encode(out, encoded ? "quoted-printable" : "7bit")) {
        String text = mail.text().endsWith("\n") ? mail.text() : mail.text() + "\n";
        body.write(text.replace("\n", "\r\n").getBytes(UTF_8));
      }
    } catch (IOException | MessagingException e) {
      throw new IllegalStateException("UTF-8 and quoted-printable always exist", e);
    }
    return out.toByteArray();
  }

  private static void header(ByteArrayOutputStream out, String name, String value) {
    if (!value.isEmpty()) {
      out.writeBytes(
          (name + ": " + MimeUtility.fold(name.length() + 2, value) + "\r\n").getBytes(US_ASCII));
    }
  }
}
