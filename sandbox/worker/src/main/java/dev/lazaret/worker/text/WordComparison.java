package dev.lazaret.worker.text;

import java.util.Locale;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Decides whether text that is left out in any case is worth a finding. */
public final class WordComparison {
  private static final String UNSPACED = "\\p{IsHan}\\p{IsHiragana}\\p{IsKatakana}\\p{IsThai}";
  private static final Pattern WORD =
      Pattern.compile("[" + UNSPACED + "]|[\\p{L}\\p{M}\\p{N}&&[^" + UNSPACED + "]]{2,}");

  /** Converters add link targets, images and list numbers when they make plain text from HTML. */
  private static final Pattern ADDED =
      Pattern.compile(
          "(?im)\\b(?:https?://|mailto:|cid:|tel:)\\S++|\\[(?:image:[^\\]\\n]{0,200}|\\d{1,3})]"
              + "|^[ \\t]{0,20}\\d{1,3}[.)] |&#?\\w{1,10};");

  private static final Pattern SENTENCE = Pattern.compile("(?:\\p{L}{1,20}[,.:]? ){5}\\p{L}");

  private WordComparison() {}

  public static Set<String> vocabulary(String text) {
    return words(text).collect(Collectors.toSet());
  }

  /** Returns whether one version of a text has a word or number that another's vocabulary lacks. */
  public static boolean saysMore(String version, Set<String> known) {
    return !words(ADDED.matcher(version).replaceAll(" ")).allMatch(known::contains);
  }

  /** Returns whether a value holds a run of words, as opposed to identifiers and settings. */
  public static boolean isProse(String value) {
    return SENTENCE.matcher(value).find();
  }

  private static Stream<String> words(String text) {
    String plain = text.toLowerCase(Locale.ROOT).replaceAll("\\p{Cf}", "");
    return WORD.matcher(plain).results().map(MatchResult::group);
  }
}
