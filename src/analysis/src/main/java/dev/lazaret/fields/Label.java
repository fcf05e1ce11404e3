package dev.lazaret.fields;

import dev.lazaret.text.Folding;
import dev.lazaret.text.Lexicon;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What a phrase of a profile announces.
 *
 * @param field null for a label that belongs to no field, and only keeps a shorter one from
 *     matching
 */
record Label(@Nullable FieldSpec field, Rank rank) {
  /** Words that make a value an earlier one, as in "previous total". */
  static final Pattern SUPERSEDED =
      Pattern.compile(
          "\\b(?:previous(?:ly)?|original(?:ly)?|earlier|old|former|superseded|supersedes|replaces|cancels"
              + "|(?:bisherig|ursprunglich|vorherig|alt)e[rsmn]?|ersetzt|ancien(?:ne)?|remplace|sustituye|sostituisce|oorspronkelijke?|vorige?|vervangt)\\b");

  /** Words before a value that no longer holds. */
  static final Pattern REPLACED =
      Pattern.compile(
          "\\b(?:instead of|rather than|was|were|previously|down from|reduced from|(?:an)?statt|anstelle von|bisher|vorher"
              + "|au lieu de|en lugar de|en vez de|invece di|anziche|in plaats van)\\b");

  private static final Pattern INSERTION =
      Pattern.compile(
          "(?<=[\\p{L}.] )\\(?(?:[0-9][0-9.,]{0,5} ?%|(?:in |en )?(?:eur|usd|gbp|chf))\\)? (?=\\(?\\p{L})");

  /**
   * A folded text in which labels are found across a rate or a currency: "Total EUR incl. 7% VAT".
   */
  static String searchable(String folded) {
    boolean possible =
        folded.indexOf('%') > 0
            || folded.contains("eur")
            || folded.contains("usd")
            || folded.contains("gbp")
            || folded.contains("chf");
    return possible
        ? INSERTION
            .matcher(folded)
            .replaceAll(match -> String.valueOf(Lexicon.SKIPPED).repeat(match.group().length()))
        : folded;
  }

  /** Whether such words stand before the amount that starts here. */
  static boolean isReplaced(String folded, int amount) {
    Matcher words =
        REPLACED
            .matcher(folded)
            .useTransparentBounds(true)
            .region(Math.max(0, amount - 22), amount);
    return words.find() && folded.substring(words.end(), amount).matches(":? \\D{0,4}");
  }

  static Lexicon<Label> lexicon(List<FieldSpec> fields, List<String> others) {
    var lexicon = new Lexicon<Label>();
    for (FieldSpec field : fields) {
      field.labels().forEach((rank, phrases) -> add(lexicon, phrases, new Label(field, rank)));
    }
    add(lexicon, others, new Label(null, Rank.LABEL));
    return lexicon;
  }

  private static void add(Lexicon<Label> lexicon, List<String> phrases, Label label) {
    phrases.forEach(phrase -> lexicon.add(searchable(Folding.fold(phrase)), label));
  }
}
