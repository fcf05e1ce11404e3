package dev.lazaret.fields;

import com.ibm.icu.text.RuleBasedNumberFormat;
import dev.lazaret.text.Folding;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** Reads the numbers up to a year's days as they are spelled out, as in "ninety days". */
final class NumberWords {
  private static final int LARGEST = 366;

  /** "Three hundred and seventy-seven" fits. */
  private static final int LONGEST = 40;

  private static final Map<String, Integer> VALUES = new HashMap<>();

  static {
    for (String language : List.of("en", "de", "fr", "es", "it", "nl")) {
      var words =
          new RuleBasedNumberFormat(
              Locale.forLanguageTag(language), RuleBasedNumberFormat.SPELLOUT);
      for (int value = 1; value <= LARGEST; value++) {
        String spelled = words.format(value);
        VALUES.put(Folding.compact(spelled), value);
        VALUES.put(Folding.compact(spelled.replace("ß", "ss").replace("d ", "d and ")), value);
      }
    }
    List.of("ein", "eine", "einer", "einem", "einen", "une", "una")
        .forEach(one -> VALUES.put(one, 1));
  }

  /** A number, and where its first word starts. */
  record Spelled(int start, int value) {}

  private NumberWords() {}

  /** The longest number whose last word ends here. */
  static Optional<Spelled> endingAt(String folded, int end) {
    for (int start = Math.max(0, end - LONGEST); start < end; start++) {
      if (Character.isLetter(folded.charAt(start))
          && (start == 0 || !Character.isLetter(folded.charAt(start - 1)))) {
        Integer value = VALUES.get(Folding.compact(folded.substring(start, end)));
        if (value != null) {
          return Optional.of(new Spelled(start, value));
        }
      }
    }
    return Optional.empty();
  }
}
