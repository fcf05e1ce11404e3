package dev.lazaret.worker.mail;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.lazaret.worker.TextDecoder;
import java.io.ByteArrayOutputStream;
import java.util.HexFormat;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.codec.binary.Base64;

/** Decodes encoded words (RFC 2047), also where a character is split between two of them. */
final class HeaderText {
  private static final Pattern WORD =
      Pattern.compile("=\\?([\\w.:-]{1,40})(?:\\*[\\w-]{1,20})?\\?([BbQq])\\?([^?]*+)\\?=");

  private HeaderText() {}

  static String decode(String value) {
    var text = new StringBuilder();
    var pending = new ByteArrayOutputStream();
    String charset = "";
    int end = 0;
    for (Matcher word = WORD.matcher(value); word.find(); end = word.end()) {
      String between = value.substring(end, word.start());
      boolean adjacent = end > 0 && between.isBlank();
      if (!adjacent || !word.group(1).equalsIgnoreCase(charset)) {
        text.append(inCharset(pending.toByteArray(), charset)).append(adjacent ? "" : between);
        pending.reset();
      }
      charset = word.group(1);
      pending.writeBytes(
          word.group(2).equalsIgnoreCase("B")
              ? Base64.decodeBase64(word.group(3))
              : unescape(word.group(3).replace('_', ' '), '='));
    }
    return text.append(inCharset(pending.toByteArray(), charset))
        .append(value, end, value.length())
        .toString();
  }

  static String inCharset(byte[] bytes, String charset) {
    return bytes.length == 0 ? "" : TextDecoder.text(bytes, "text/plain; charset=" + charset);
  }

  /**
   * Returns the bytes that a text stands for, where the mark and two hexadecimal digits are one
   * byte.
   */
  static byte[] unescape(String text, char mark) {
    return Pattern.compile(mark + "(\\p{XDigit}{2})")
        .matcher(text)
        .replaceAll(
            hex ->
                Matcher.quoteReplacement(Character.toString(HexFormat.fromHexDigits(hex.group(1)))))
        .getBytes(ISO_8859_1);
  }
}
