package dev.lazaret.payment;

import dev.lazaret.payment.Lexicon.Match;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;

/** Finds the sentences that ask for money to go elsewhere, from the {@link Cue}s in them. */
final class ChangeRequests {
  /** Characters to each side of a cue; it bounds the work in text without punctuation. */
  private static final int LONGEST_SENTENCE = 400;

  /** Mail is wrapped at 60 to 80 characters, so a shorter line ends where its author wanted. */
  private static final int SHORT_LINE = 45;

  /** Characters between a request and its details: a few paragraphs. */
  private static final int DETAILS_REACH = 900;

  /** Words between "new" and its noun, as in "new euro business account". */
  private static final int ADJECTIVE_REACH = 2;

  /** Words between a subject and its verb, which German and Dutch put last. */
  private static final int VERB_REACH = 12;

  /** Words between "not" and what it denies, as in "not notify you of a change". */
  private static final int DENIAL_REACH = 4;

  /** Words in a subject line or heading such as "Important: change of bank details". */
  private static final int HEADING_WORDS = 5;

  private final String text;
  private final Stretch sentence;
  private final List<Match<Cue>> cues;
  private final boolean detailsInside;
  private final boolean detailsNear;

  private ChangeRequests(String text, Stretch sentence, NavigableMap<Integer, Stretch> details) {
    this.text = text;
    this.sentence = sentence;
    cues = new ArrayList<>(Cue.ALL.findAll(text, sentence.start(), sentence.end()));
    var inside = details.subMap(sentence.start(), sentence.end()).values();
    inside.forEach(at -> cues.add(new Match<>(at.start(), at.end(), List.of(Cue.ACCOUNT))));
    detailsInside = !inside.isEmpty();
    detailsNear =
        !details.subMap(sentence.start() - DETAILS_REACH, sentence.end() + DETAILS_REACH).isEmpty();
  }

  /** The requests in a folded text, given its anchors and its bank details by their start. */
  static List<Stretch> find(
      String folded, List<Match<Cue>> anchors, NavigableMap<Integer, Stretch> details) {
    var starts = new ArrayList<>(details.keySet());
    anchors.forEach(anchor -> starts.add(anchor.start()));
    starts.sort(null);
    var requests = new ArrayList<Stretch>();
    int judged = 0;
    for (int start : starts) {
      if (start >= judged) {
        Stretch sentence = sentenceAround(folded, start);
        judged = sentence.end();
        if (new ChangeRequests(folded, sentence, details).asks()) {
          requests.add(sentence);
        }
      }
    }
    return requests;
  }

  private boolean asks() {
    boolean personal = has(Cue.OURS) || has(Cue.PLEASE);
    boolean heading = words(sentence.start(), sentence.end()) <= HEADING_WORDS;
    boolean addressed = personal || detailsNear || heading;
    boolean aboutMoney = has(Cue.PAY) && (has(Cue.OURS) || (has(Cue.PLEASE) && has(Cue.HERE)));
    for (Match<Cue> cue : cues) {
      if (cue.means(Cue.REQUEST) && addressed && asserted(cue)) {
        return true;
      }
      boolean certain = cue.means(Cue.DETAILS) && addressed;
      boolean likely = cue.means(Cue.ACCOUNT) && (detailsNear || aboutMoney);
      if ((certain || likely) && cues.stream().anyMatch(other -> changes(other, cue))) {
        return true;
      }
    }
    // "From now on, send payments as follows:"
    return detailsNear
        && has(Cue.PAY)
        && has(Cue.HERE)
        && cues.stream().anyMatch(cue -> cue.means(Cue.REDIRECT) && asserted(cue));
  }

  /** Whether the cue says that this account is new, gone or to be used in another's place. */
  private boolean changes(Match<Cue> cue, Match<Cue> account) {
    int from = Math.min(cue.end(), account.end());
    int to = Math.max(cue.start(), account.start());
    boolean adjacent = words(from, to) <= ADJECTIVE_REACH && !contains(from, to, "0123456789,;\t");
    boolean related = words(from, to) <= VERB_REACH && !contains(from, to, "\t");
    boolean definite = account.means(Cue.DETAILS) || has(Cue.OURS) || has(Cue.PAY);
    boolean said =
        (cue.means(Cue.NEW) && adjacent)
            || (cue.means(Cue.CHANGE) && related && definite)
            || (cue.means(Cue.TROUBLE) && related && definite && (detailsNear || has(Cue.OURS)))
            || (cue.means(Cue.REDIRECT) && (definite || detailsInside) && aboutPaying());
    boolean old = cue.means(Cue.OLD) && adjacent && (detailsNear || has(Cue.PAY));
    return ((said && asserted(cue)) || (old && !supposed(cue))) && !staysTheSame(account);
  }

  private boolean aboutPaying() {
    return detailsNear || has(Cue.PAY) || has(Cue.HERE);
  }

  /** Whether the cue is neither denied nor part of a warning. */
  private boolean asserted(Match<Cue> cue) {
    for (Match<Cue> other : cues) {
      boolean before = other.end() <= cue.start();
      int from = before ? other.end() : cue.end();
      int to = before ? cue.start() : other.start();
      boolean denies =
          before
              ? other.means(Cue.NEVER) || (other.means(Cue.NOT) && words(from, to) <= DENIAL_REACH)
              : other.means(Cue.NOT_AFTER)
                  && words(from, to) <= DENIAL_REACH
                  && cue.means(Cue.CHANGE);
      if (denies && !contains(from, to, other.means(Cue.NEVER) ? ";:" : ",;:")) {
        return false;
      }
    }
    return !supposed(cue);
  }

  /** A warning has no reason to give an account, so one that does is not believed. */
  private boolean supposed(Match<Cue> cue) {
    return !detailsInside
        && cues.stream().anyMatch(other -> other.means(Cue.IF) && other.start() <= cue.start());
  }

  private boolean staysTheSame(Match<Cue> account) {
    return cues.stream()
        .anyMatch(
            cue ->
                cue.means(Cue.SAME)
                    && cue.start() >= account.end()
                    && words(account.end(), cue.start()) <= DENIAL_REACH
                    && cues.stream().noneMatch(other -> announces(other, account, cue)));
  }

  /** As in "our new bank details, the same as in our letter". */
  private boolean announces(Match<Cue> cue, Match<Cue> account, Match<Cue> same) {
    return cue.end() <= same.start()
        && ((cue.means(Cue.NEW) && words(cue.end(), account.start()) == 0)
            || (cue.means(Cue.CHANGE) && cue.start() >= account.end()));
  }

  private boolean has(Cue wanted) {
    return cues.stream().anyMatch(cue -> cue.means(wanted));
  }

  private boolean contains(int from, int to, String characters) {
    for (int at = from; at < to; at++) {
      if (characters.indexOf(text.charAt(at)) >= 0) {
        return true;
      }
    }
    return false;
  }

  private int words(int from, int to) {
    int count = 0;
    boolean inWord = false;
    for (int at = from; at < to; at++) {
      boolean letter = Character.isLetterOrDigit(text.charAt(at));
      count += letter && !inWord ? 1 : 0;
      inWord = letter;
    }
    return count;
  }

  private static Stretch sentenceAround(String text, int at) {
    int start = at;
    while (start > 0 && at - start < LONGEST_SENTENCE && !endsSentence(text, start - 1)) {
      start--;
    }
    int end = at + 1;
    while (end < text.length() && end - at < LONGEST_SENTENCE && !endsSentence(text, end)) {
      end++;
    }
    return new Stretch(start, end);
  }

  private static boolean endsSentence(String text, int at) {
    char c = text.charAt(at);
    if (at == 0 || at + 1 == text.length() || (c != '\n' && c != '.' && c != '!' && c != '?')) {
      return false;
    }
    char before = text.charAt(at - 1);
    char after = text.charAt(at + 1);
    if (c != '\n') {
      // "No. 5" and "1. März" go on.
      boolean abbreviated = at > 2 && !Character.isLetterOrDigit(text.charAt(at - 3));
      return Character.isWhitespace(after) && !(c == '.' && abbreviated && after == ' ');
    }
    if (before == '\n' || after == '\n' || after == '\r') {
      return true;
    }
    for (int back = at - 1; back >= at - SHORT_LINE; back--) {
      if (back < 0 || text.charAt(back) == '\n') {
        return before != ':';
      }
    }
    return false;
  }
}
