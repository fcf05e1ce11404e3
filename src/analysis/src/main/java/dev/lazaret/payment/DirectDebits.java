package dev.lazaret.payment;

import dev.lazaret.text.Lexicon.Match;
import dev.lazaret.text.Range;
import java.util.List;
import java.util.stream.Stream;

/**
 * Recognises the account that a direct debit is taken from. Anyone can write these words, so they
 * only spare a review, and the account is still masked.
 */
final class DirectDebits {
  /** The word for a debit may be this many characters before the account, which is a few lines. */
  private static final int REACH = 200;

  private DirectDebits() {}

  static boolean isDebited(CharSequence folded, Range iban) {
    Range sentence = ChangeRequests.sentenceAround(folded, iban.start());
    List<Match<Cue>> before = Cue.ALL.findAll(folded, sentence.start(), iban.start());
    List<Match<Cue>> said = Cue.ALL.findAll(folded, sentence.start(), sentence.end());
    List<Match<Cue>> above =
        Cue.ALL.findAll(folded, Math.max(0, iban.start() - REACH), iban.start());
    boolean asksToPay =
        (Cue.SEND.isAmong(said) && !Cue.NOT.isAmong(said))
            || Stream.of(Cue.GO, Cue.NEW, Cue.CHANGE, Cue.UNUSABLE)
                .anyMatch(cue -> cue.isAmong(said));
    boolean readers = Cue.YOURS.isAmong(before);
    return !asksToPay
        && (readers || !Cue.OUR.isAmong(before))
        && (Cue.DEBIT.isAmong(said)
            || ((readers || !Cue.PAY.isAmong(before)) && Cue.DEBIT.isAmong(above)));
  }
}
