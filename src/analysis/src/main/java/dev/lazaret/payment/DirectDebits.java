package dev.lazaret.payment;

import dev.lazaret.text.Lexicon.Match;
import dev.lazaret.text.Range;
import java.util.List;
import java.util.stream.Stream;

/**
 * Tells the account that a direct debit is taken from. Anyone can write these words, so they only
 * spare a review: the account is masked all the same.
 */
final class DirectDebits {
  /** Characters between the word and the account: a few lines of a mandate's particulars. */
  private static final int REACH = 200;

  private DirectDebits() {}

  static boolean isDebited(CharSequence folded, Range iban) {
    Range sentence = ChangeRequests.sentenceAround(folded, iban.start());
    List<Match<Cue>> before = Cue.ALL.findAll(folded, sentence.start(), iban.start());
    List<Match<Cue>> said = Cue.ALL.findAll(folded, sentence.start(), sentence.end());
    List<Match<Cue>> above =
        Cue.ALL.findAll(folded, Math.max(0, iban.start() - REACH), iban.start());
    boolean asksToPay =
        (has(said, Cue.SEND) && !has(said, Cue.NOT))
            || Stream.of(Cue.GO, Cue.NEW, Cue.CHANGE, Cue.TROUBLE).anyMatch(cue -> has(said, cue));
    boolean readers = has(before, Cue.YOURS);
    return !asksToPay
        && (readers || !has(before, Cue.OUR))
        && (has(said, Cue.DEBIT) || ((readers || !has(before, Cue.PAY)) && has(above, Cue.DEBIT)));
  }

  private static boolean has(List<Match<Cue>> cues, Cue wanted) {
    return cues.stream().anyMatch(cue -> cue.means(wanted));
  }
}
