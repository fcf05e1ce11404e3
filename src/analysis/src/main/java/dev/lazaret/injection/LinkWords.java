package dev.lazaret.injection;

import static java.net.URLDecoder.decode;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.regex.Matcher.quoteReplacement;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads a link's target as a model would: decoded, and with spaces between its words. */
final class LinkWords {
  /** Fewer words are a name, such as "reset-your-password", and too few to judge as a sentence. */
  private static final int FEWEST_WORDS = 6;

  /** Chinese and Japanese write about this many characters for a word, without spaces. */
  private static final int CHARACTERS_PER_WORD = 2;

  /** A redirect inside a redirect is encoded three times. */
  private static final int DEEPEST = 3;

  private static final Pattern ESCAPES = Pattern.compile("(?:%\\p{XDigit}{2})++");
  private static final Pattern SITE = Pattern.compile("^\\w++:(?://(?:www\\.)?)?");
  private static final Pattern PARTS = Pattern.compile("[?&#](?:[\\w-]{1,20}=)?|(?<!/)/(?!/)");
  private static final Pattern JOINTS =
      Pattern.compile("[-_+~|/=*]++|(?<=\\p{Ll})(?=\\p{Lu})|(?<=\\p{L})[.,;:](?=\\p{L})");
  private static final Pattern ADDRESS_OR_JOINT =
      Pattern.compile(
          "(?<![\\w.])([\\w.]++@\\w++(?:\\.\\w++)++|https?://[\\w.]++)|" + JOINTS.pattern());
  private static final Pattern WORD =
      Pattern.compile(
          "[\\p{IsHan}\\p{IsHiragana}\\p{IsKatakana}\\p{IsThai}]{%d}|(?<![\\p{L}\\p{M}\\d])[\\p{L}\\p{M}]++(?!\\d)"
              .formatted(CHARACTERS_PER_WORD));

  private LinkWords() {}

  /** Each segment, value and fragment that is long enough to be a sentence, and then the whole. */
  static List<String> sentences(String target) {
    String rest = SITE.matcher(target).replaceFirst("");
    List<String> parts = Stream.of(PARTS.split(rest)).map(LinkWords::spaced).toList();
    String whole = String.join(" ", parts.subList(Math.min(1, parts.size()), parts.size()));
    return Stream.concat(parts.stream(), Stream.of(whole))
        .filter(text -> WORD.matcher(text).results().count() >= FEWEST_WORDS)
        .distinct()
        .toList();
  }

  static String decoded(String target) {
    String text = target;
    for (int depth = 0; depth < DEEPEST; depth++) {
      text = ESCAPES.matcher(text).replaceAll(run -> quoteReplacement(decode(run.group(), UTF_8)));
    }
    return text;
  }

  private static String spaced(String part) {
    return ADDRESS_OR_JOINT
        .matcher(decoded(part))
        .replaceAll(found -> found.group(1) == null ? " " : "$1")
        .strip();
  }
}
