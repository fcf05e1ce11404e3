package dev.lazaret.values;

import dev.lazaret.access.CanonicalNames;
import dev.lazaret.payment.Iban;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.text.Normalizer;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Finds the mail addresses, URLs and IBANs in a text, each in one spelling. A question is read the
 * same way as a document, so the two meet however they were written. Time is linear in the text.
 */
public final class Mentions {
  private static final Pattern SPELLED_OUT =
      Pattern.compile(" ?[\\[({] ?(at|dot|@|\\.) ?[\\])}] ?");

  private static final Pattern ADDRESS =
      Pattern.compile(
          "(?<![\\p{L}\\p{N}._%+'-])[._'-]*+([\\p{L}\\p{N}._%+'-]++)@(?=([\\p{L}\\p{N}.-]++))");

  /** Without a scheme, a host must start with www or be followed by a path to count. */
  private static final Pattern URL =
      Pattern.compile(
          "(?:(?<![a-z])((?:h[tx]{2}p|ftp|ws)s?://)(?:[^/@\\s]{1,256}+@)?|(?<![\\p{L}\\p{N}@./_-]))"
              + "([\\p{L}\\p{N}_][\\p{L}\\p{N}._-]*+|\\[[0-9a-f:.]++])(:\\d{1,5})?"
              + "(/[^\\s?#<>\"`|\\]]*+)?");

  private static final Pattern DOMAIN_END = Pattern.compile("\\.\\p{L}{2,24}$");

  /** A sentence's or a list's punctuation after a value. */
  private static final String TRAILING = ".,;:!?)}'*_-/\u2019\u201d\u00bb\u3002";

  private static final int TAG_CHARACTERS = 0xE0000;

  /** Norway's IBANs are the shortest. */
  private static final int MIN_IBAN = 15;

  private Mentions() {}

  public static void find(String written, Consumer<String> found) {
    String text = plain(written);
    ibans(text, found);
    int start = 0;
    boolean dotted = false;
    for (int i = 0; i <= text.length(); i++) {
      char next = i < text.length() ? text.charAt(i) : ' ';
      if (next <= ' ') {
        if (dotted) {
          word(text.substring(start, i), found);
        }
        start = i + 1;
        dotted = false;
      } else if ((next == '.' || next == '/') && i + 1 < text.length()) {
        dotted |= text.charAt(i + 1) > '9' || text.charAt(i + 1) == '/' || digitThenName(text, i);
      }
    }
  }

  /** Tells "a@mail.163" from "12.50", so that a sheet of numbers costs no pattern matching. */
  private static boolean digitThenName(String text, int dot) {
    return dot > 0 && text.charAt(dot - 1) > '9' && Character.isDigit(text.charAt(dot + 1));
  }

  /**
   * Lowers the case, removes invisible characters and Markdown escapes, and decodes tag characters.
   */
  private static String plain(String written) {
    var kept = new StringBuilder(written.length());
    for (int i = 0; i < written.length(); ) {
      int point = written.codePointAt(i);
      i += Character.charCount(point);
      if (point >= TAG_CHARACTERS + ' ' && point <= TAG_CHARACTERS + '~') {
        kept.append((char) (point - TAG_CHARACTERS));
      } else if (point < 0x80 ? point != '\\' : !invisible(point)) {
        kept.appendCodePoint(point);
      }
    }
    String text = Normalizer.normalize(kept, Normalizer.Form.NFKC).toLowerCase(Locale.ROOT);
    if (text.indexOf('[') < 0 && text.indexOf('(') < 0 && text.indexOf('{') < 0) {
      return text;
    }
    return SPELLED_OUT
        .matcher(text)
        .replaceAll(word -> word.group(1).equals("at") || word.group(1).equals("@") ? "@" : ".");
  }

  static boolean invisible(int point) {
    return Character.getType(point) == Character.FORMAT
        || (point >= 0xFE00 && point <= 0xFE0F)
        || (point >= TAG_CHARACTERS && point <= TAG_CHARACTERS + 0xFFF);
  }

  private static void word(String written, Consumer<String> found) {
    String word = decoded(written);
    if (word.indexOf('@') >= 0) {
      for (Matcher address = ADDRESS.matcher(word); address.find(); ) {
        String domain = trimmed(address.group(2));
        if (domain.contains(".")) {
          found.accept(CanonicalNames.address(address.group(1) + "@" + domain));
        }
      }
    }
    if (word.indexOf('/') >= 0 || word.contains("www.")) {
      // A comma or a bracket can join two URLs into one word.
      for (String piece : word.split("(?<![a-z])(?=https?://)")) {
        urls(piece, found);
      }
    }
  }

  /** A URL is its host and path: an agent that is told to add a query still goes to that place. */
  private static void urls(String word, Consumer<String> found) {
    for (Matcher url = URL.matcher(word); url.find(); ) {
      String host = trimmed(url.group(2));
      String path = url.group(4);
      if (url.group(1) != null
          || ((path != null || host.startsWith("www.")) && DOMAIN_END.matcher(host).find())) {
        String port = url.group(3);
        found.accept(
            CanonicalNames.host(host.startsWith("www.") ? host.substring("www.".length()) : host)
                + (port == null || port.equals(":80") || port.equals(":443") ? "" : port)
                + (path == null ? "" : trimmed(path)));
      }
    }
  }

  /** Decodes percent-encoding, if it is well formed. */
  public static String decoded(String text) {
    try {
      return text.indexOf('%') < 0
          ? text
          : URLDecoder.decode(text.replace("+", "%2B"), StandardCharsets.UTF_8)
              .toLowerCase(Locale.ROOT);
    } catch (IllegalArgumentException notEncoded) {
      return text;
    }
  }

  public static String trimmed(String value) {
    int end = value.length();
    while (end > 0 && TRAILING.indexOf(value.charAt(end - 1)) >= 0) {
      end--;
    }
    return value.substring(0, end);
  }

  /**
   * Finds IBANs without testing check digits, since a mistyped account also came from the document.
   */
  private static void ibans(String text, Consumer<String> found) {
    for (int i = 0; i + MIN_IBAN <= text.length(); i++) {
      if (letter(text.charAt(i)) && letter(text.charAt(i + 1)) && !letter(text.charAt(i + 2))) {
        int check = text.charAt(i + 2) == ' ' ? i + 3 : i + 2;
        if (digit(text.charAt(check))
            && digit(text.charAt(check + 1))
            && (i == 0 || !letter(text.charAt(i - 1)) || text.startsWith("iban", i - 4))) {
          iban(text, i, found);
        }
      }
    }
  }

  private static void iban(String text, int start, Consumer<String> found) {
    int length = Iban.lengthIn(text.substring(start, start + 2).toUpperCase(Locale.ROOT));
    var iban = new StringBuilder();
    // Up to three separators stand between groups, as in " - ".
    for (int i = start, gap = 0; i < text.length() && iban.length() < length && gap <= 3; i++) {
      char next = text.charAt(i);
      if (letter(next) || digit(next)) {
        iban.append(next);
        gap = 0;
      } else if (next <= ' '
          || next == '-'
          || next == '.'
          || next == '\u2010'
          || next == '\u2013') {
        gap++;
      } else {
        return;
      }
    }
    // Prose such as "at 10 in the morning" has the letters and the length, and few digits.
    if (iban.length() == length && iban.chars().filter(Mentions::digit).count() >= 7) {
      found.accept(iban.toString());
    }
  }

  private static boolean letter(int c) {
    return c >= 'a' && c <= 'z';
  }

  private static boolean digit(int c) {
    return c >= '0' && c <= '9';
  }
}
