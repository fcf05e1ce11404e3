package dev.lazaret.fields;

import dev.lazaret.payment.Lexicon;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a phrase of a profile announces.
 *
 * @param field null for a label that belongs to no field, and only keeps a shorter one from
 *     matching
 */
record Label(@Nullable FieldSpec field, Rank rank) {
  static Lexicon<Label> lexicon(List<FieldSpec> fields, List<String> others) {
    var lexicon = new Lexicon<Label>();
    for (FieldSpec field : fields) {
      field
          .labels()
          .forEach(
              (rank, phrases) ->
                  phrases.forEach(phrase -> lexicon.add(phrase, new Label(field, rank))));
    }
    others.forEach(phrase -> lexicon.add(phrase, new Label(null, Rank.LABEL)));
    return lexicon;
  }
}
