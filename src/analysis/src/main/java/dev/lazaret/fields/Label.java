package dev.lazaret.fields;

import dev.lazaret.text.Folding;
import dev.lazaret.text.Lexicon;
import java.util.List;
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
