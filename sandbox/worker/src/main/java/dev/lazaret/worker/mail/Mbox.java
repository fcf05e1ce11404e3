package dev.lazaret.worker.mail;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.lazaret.wire.Format;
import dev.lazaret.wire.Member;
import dev.lazaret.worker.ReadingBuilder;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Splits a mailbox file into its messages (RFC 4155). */
final class Mbox {
  /** Some programs do not quote "From " in a body, so a time and a header must follow it. */
  private static final Pattern SEPARATOR =
      Pattern.compile(
          "(?md)^From [^\\n]{0,300}?\\d:\\d\\d[^\\n]{0,100}\\n(?=>?[!-9;-~]{1,100}[ :])");

  private static final Pattern QUOTED_FROM = Pattern.compile("(?md)^>(>*+From )");

  private Mbox() {}

  static void unpack(byte[] bytes, ReadingBuilder out) {
    String mailbox = new String(MimeMessage.asSent(bytes), ISO_8859_1);
    Matcher separator = SEPARATOR.matcher(mailbox);
    int start = mailbox.indexOf('\n', mailbox.indexOf("From ")) + 1;
    for (int number = 1; start < mailbox.length(); number++) {
      boolean more = separator.find(start);
      String message = mailbox.substring(start, more ? separator.start() : mailbox.length());
      byte[] content = QUOTED_FROM.matcher(message).replaceAll("$1").getBytes(ISO_8859_1);
      out.member(Member.of("message-" + number + ".eml", Format.EML.mediaType(), content));
      start = more ? separator.end() : mailbox.length();
    }
  }
}
