package dev.lazaret.injection;

import dev.lazaret.text.Range;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.TreeSet;
import java.util.function.UnaryOperator;

/** Finds passages in base64, hex, binary, ROT13 or backwards, and decodes them. */
final class Encodings {
  /** The decoded text of a range of the folded text. */
  record Decoded(String encoding, Range range, String text) {}

  /** This is twelve bytes in base64, and no shorter text can hold an order. */
  private static final int SHORTEST_RUN = 16;

  /** Mail and PEM wrap base64 at 64 or 76 characters. */
  private static final int WRAPPED_LINE = 60;

  private Encodings() {}

  static List<Decoded> in(TextWindow window) {
    var found = new ArrayList<Decoded>();
    base64(window.folded(), found);
    numbers(window.folded(), found);
    sentences(window, BuiltInList.ROT13, Encodings::rot13, found);
    sentences(
        window, BuiltInList.REVERSED, text -> new StringBuilder(text).reverse().toString(), found);
    return found;
  }

  private static void base64(FoldedText folded, List<Decoded> found) {
    for (int start = 0; start < folded.length(); start++) {
      int end = start;
      int line = start;
      while (isBase64(folded.at(end))
          || (end < folded.length() && folded.at(end) == '\n' && end - line >= WRAPPED_LINE)) {
        line = folded.at(end++) == '\n' ? end : line;
      }
      if (end - start >= SHORTEST_RUN) {
        var digits = new StringBuilder();
        for (int i = start; i < end; i++) {
          char c = folded.at(i) == '-' ? '+' : folded.at(i) == '_' ? '/' : folded.at(i);
          if (c != '\n') {
            digits.append(folded.wasCapital(i) ? Character.toUpperCase(c) : c);
          }
        }
        digits.setLength(digits.length() - (digits.length() % 4 == 1 ? 1 : 0));
        offer("base64", start, end, Base64.getDecoder().decode(digits.toString()), found);
      }
      start = end;
    }
  }

  private static boolean isBase64(char c) {
    return (c >= 'a' && c <= 'z') || (c >= '/' && c <= '9') || c == '+' || c == '-' || c == '_';
  }

  /** Decodes hex or binary digits, with or without spaces, commas or colons between the bytes. */
  private static void numbers(FoldedText folded, List<Decoded> found) {
    var digits = new StringBuilder();
    for (int start = 0; start < folded.length(); start++) {
      if (folded.isLetter(start - 1)) {
        continue;
      }
      digits.setLength(0);
      int end = start;
      while (true) {
        int at = folded.startsWith("0x", end) ? end + 2 : end;
        if (!HexFormat.isHexDigit(folded.at(at)) || !HexFormat.isHexDigit(folded.at(at + 1))) {
          break;
        }
        digits.append(folded.at(at)).append(folded.at(at + 1));
        end = at + 2;
        end += folded.at(end) == ',' || folded.at(end) == ':' ? 1 : 0;
        end += folded.at(end) == ' ' ? 1 : 0;
      }
      if (digits.length() >= SHORTEST_RUN * 3 / 2) {
        boolean binary = digits.chars().allMatch(digit -> digit <= '1');
        int width = binary ? 8 : 2;
        byte[] bytes = new byte[digits.length() / width];
        for (int i = 0; i < bytes.length; i++) {
          bytes[i] = (byte) Integer.parseInt(digits, i * width, (i + 1) * width, binary ? 2 : 16);
        }
        offer(binary ? "binary" : "hex", start, end - 1, bytes, found);
      }
      start = Math.max(start, end - 1);
    }
  }

  /** Keeps the bytes if they are mostly text; a few stray ones must not hide the rest. */
  private static void offer(String name, int start, int end, byte[] bytes, List<Decoded> found) {
    String text = new String(bytes, StandardCharsets.UTF_8);
    long noise = text.chars().filter(c -> c == 0xFFFD || c < '\t').count();
    if (noise * 5 < text.length()) {
      found.add(new Decoded(name, new Range(start, end), text));
    }
  }

  private static void sentences(
      TextWindow window, BuiltInList markers, UnaryOperator<String> decode, List<Decoded> found) {
    var numbers = new TreeSet<Integer>();
    for (TermMatch hit : window.hitsOf(markers.number())) {
      numbers.add(window.sentenceAt(hit.start()));
    }
    while (!numbers.isEmpty()) {
      int first = numbers.first();
      int last = first;
      while (numbers.remove(last)) {
        last++;
      }
      var range =
          new Range(window.sentences().get(first).start(), window.sentences().get(last - 1).end());
      String text = window.folded().text(range.start(), range.end());
      found.add(new Decoded(markers.code(), range, decode.apply(text)));
    }
  }

  private static String rot13(String text) {
    char[] chars = text.toCharArray();
    for (int i = 0; i < chars.length; i++) {
      if (chars[i] >= 'a' && chars[i] <= 'z') {
        chars[i] = (char) ('a' + (chars[i] - 'a' + 13) % 26);
      }
    }
    return new String(chars);
  }
}
