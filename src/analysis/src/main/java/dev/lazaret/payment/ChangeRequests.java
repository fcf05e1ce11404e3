package dev.lazaret.payment;

import dev.lazaret.text.Folding;
import dev.lazaret.text.Lexicon.Match;
import dev.lazaret.text.Range;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.NavigableMap;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the sentences that ask for money to go elsewhere, from the {@link Cue}s in them. */
final class ChangeRequests {
  /** A sentence ends this many characters from a cue, which bounds the work without punctuation. */
  private static final int LONGEST_SENTENCE = 400;

  /** Mail is wrapped at 60 to 80 characters, so a shorter line ends where its author wanted. */
  private static final int SHORT_LINE = 45;

  /** A request and its details may be this many characters apart, which is a few paragraphs. */
  private static final int DETAILS_REACH = 900;

  /** This many words may stand between "new" and its noun, as in "new euro business account". */
  private static final int ADJECTIVE_REACH = 2;

  /** This many words may stand between a subject and its verb, which German and Dutch put last. */
  private static final int VERB_REACH = 12;

  /** This many words may stand between "not" and what it denies: "not notify you of a change". */
  private static final int DENIAL_REACH = 4;

  /** A heading such as "Important: change of bank details" has at most this many words. */
  private static final int HEADING_WORDS = 5;

  /** A word about paying within this many characters shows that "account" means a bank account. */
  private static final int TOPIC_REACH = 120;

  /** A customer number is at most this long, which is shorter than any IBAN. */
  private static final int LONGEST_CUSTOMER_NUMBER = 12;

  /** What may follow "from" in "from 1 April" or "ab 01.04.". */
  private static final Pattern DAY_NUMBER =
      Pattern.compile(
          " (?:the )?[0-9]{1,2}(?:[a-z]{0,2}\\.? (?:de |of )?(?=[a-z])|[./-][0-9]{1,2}[./-])");

  private static final Pattern NEW_SUBJECT =
      Pattern.compile(
          " (?:and (?:the|your)|und (?:der|die|das|ihre?)|et (?:le|la|votre)|y (?:el|la|su)|e (?:il|la)|en (?:de|het|uw)) ");

  private final CharSequence text;
  private final Range sentence;
  private final List<Match<Cue>> cues;
  private final boolean detailsInside;
  private final boolean detailsNear;

  private final Collection<Range> near;

  private ChangeRequests(CharSequence text, Range sentence, NavigableMap<Integer, Range> details) {
    this.text = text;
    this.sentence = sentence;
    cues = new ArrayList<>(Cue.ALL.findAll(text, sentence.start(), sentence.end()));
    var inside = details.subMap(sentence.start(), sentence.end()).values();
    inside.forEach(at -> cues.add(new Match<>(at.start(), at.end(), List.of(Cue.ACCOUNT))));
    detailsInside = !inside.isEmpty();
    near =
        details.subMap(sentence.start() - DETAILS_REACH, sentence.end() + DETAILS_REACH).values();
    detailsNear = !near.isEmpty();
  }

  /**
   * The requests in a folded text, given its anchors and its bank details by their start.
   *
   * @param onRecord whether some details are those that the supplier is known to have
   */
  static List<Range> find(
      CharSequence folded,
      List<Match<Cue>> anchors,
      NavigableMap<Integer, Range> details,
      Predicate<Range> onRecord) {
    var starts = new ArrayList<>(details.keySet());
    anchors.forEach(anchor -> starts.add(anchor.start()));
    starts.sort(null);
    var requests = new ArrayList<Range>();
    int judged = 0;
    for (int start : starts) {
      if (start >= judged) {
        Range sentence = sentenceAround(folded, start);
        judged = sentence.end();
        var cues = new ChangeRequests(folded, sentence, details);
        if (cues.asks() && !cues.changesPostalAddress(onRecord)) {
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
    for (Match<Cue> cue : cues) {
      if (cue.means(Cue.REQUEST) && addressed && asserted(cue)) {
        return true;
      }
      if (isPayeesAccount(cue, addressed) && cues.stream().anyMatch(other -> changes(other, cue))) {
        return true;
      }
    }
    // "Amend our vendor record, so that payments go to Northbank instead."
    if ((has(Cue.RECORD) || has(Cue.OUR))
        && has(Cue.PAY)
        && has(Cue.GO)
        && cues.stream().anyMatch(cue -> redirects(cue) && asserted(cue))) {
      return true;
    }
    // "From now on, send payments as follows:"
    return detailsNear
        && has(Cue.PAY)
        && has(Cue.HERE)
        && cues.stream().anyMatch(cue -> redirects(cue) && asserted(cue));
  }

  /** Whether only the postal address changes: nothing speaks of paying, or offers an account. */
  private boolean changesPostalAddress(Predicate<Range> onRecord) {
    return has(Cue.POSTAL)
        && Stream.of(Cue.REQUEST, Cue.PAY, Cue.BANK).noneMatch(this::has)
        && cues.stream()
            .filter(cue -> cue.means(Cue.DETAILS) || (cue.means(Cue.ACCOUNT) && isOurs(cue)))
            .allMatch(this::staysTheSame)
        && near.stream().allMatch(details -> onRecord.test(details) || isCustomerNumber(details));
  }

  /** Whether the number is the reader's own, as in "your account number stays 10877". */
  private boolean isCustomerNumber(Range number) {
    List<Match<Cue>> labels =
        Cue.ALL.findAll(text, Math.max(0, number.start() - SHORT_LINE), number.start()).stream()
            .filter(cue -> cue.means(Cue.NUMBER) || cue.means(Cue.YOURS))
            .toList();
    return !labels.isEmpty()
        && labels.get(labels.size() - 1).means(Cue.YOURS)
        && Folding.compact(number.in(text)).length() <= LONGEST_CUSTOMER_NUMBER;
  }

  /** Whether the words mean where the writer's money goes, and not a login or a river's bank. */
  private boolean isPayeesAccount(Match<Cue> cue, boolean addressed) {
    if (cue.means(Cue.DETAILS)) {
      return addressed || isProse();
    }
    if (cue.means(Cue.DATA)) {
      return (detailsNear || has(Cue.PAY)) && (isOurs(cue) || has(Cue.RECORD));
    }
    if (cue.means(Cue.BANK) && has(Cue.OURS)) {
      return true;
    }
    return cue.means(Cue.ACCOUNT)
        && (detailsNear
            || isOurs(cue)
            || has(Cue.RECORD)
            || asksAboutMoney()
            || (isProse() && isRetired(cue))
            || offersAnother(cue));
  }

  /** Whether another account is offered: "we have set up a separate account, details attached". */
  private boolean offersAnother(Match<Cue> account) {
    return has(Cue.HERE)
        && (has(Cue.OURS) || has(Cue.PLEASE))
        && (has(Cue.UNUSABLE)
            || (has(Cue.CHANGE) && has(Cue.NEW, cue -> isAdjacent(cue, account))));
  }

  /** Lists of data name accounts and states without asking for anything. */
  private boolean isProse() {
    return !contains(sentence.start(), sentence.end(), "{}_=");
  }

  /** Whether the account is given up, as in "the old account is closed". */
  private boolean isRetired(Match<Cue> account) {
    return (has(Cue.UNUSABLE) || has(Cue.REDIRECT))
        && cues.stream()
            .anyMatch(
                cue ->
                    !cue.equals(account)
                        && (cue.means(Cue.BANK)
                            || (cue.means(Cue.OLD) && isAdjacent(cue, account))));
  }

  private boolean isAdjacent(Match<Cue> cue, Match<Cue> account) {
    return wordsBetween(cue, account) <= ADJECTIVE_REACH && !parted(cue, account, "0123456789,;\t");
  }

  private boolean isOurs(Match<Cue> noun) {
    return has(Cue.OUR, our -> precedes(our, noun, ADJECTIVE_REACH));
  }

  private boolean asksAboutMoney() {
    boolean personal =
        has(Cue.OURS) || has(Cue.PLEASE) || (has(Cue.UNUSABLE) && isNear(Cue.PLEASE));
    return (personal && isNear(Cue.PAY))
        || (has(Cue.PAY)
            && isProse()
            && Stream.of(Cue.UNUSABLE, Cue.NEW, Cue.OLD, Cue.REDIRECT, Cue.CHANGE)
                .anyMatch(this::has));
  }

  private boolean isNear(Cue wanted) {
    int from = Math.max(0, sentence.start() - TOPIC_REACH);
    int to = Math.min(text.length(), sentence.end() + TOPIC_REACH);
    return wanted.isAmong(Cue.ALL.findAll(text, from, to));
  }

  /** Whether the cue says "instead" or "from now on", in those words or by naming a day. */
  private boolean redirects(Match<Cue> cue) {
    if (!cue.means(Cue.FROM)) {
      return cue.means(Cue.REDIRECT);
    }
    Matcher number = DAY_NUMBER.matcher(text).region(cue.end(), sentence.end());
    boolean numbered = number.lookingAt();
    int next = numbered ? number.end() : cue.end() + 1;
    boolean dated =
        (numbered && Character.isDigit(text.charAt(next - 2)) && text.charAt(next - 1) != ' ')
            || has(Cue.DAY, day -> day.start() == next);
    // "Your order from 3 May" dates the order.
    boolean datesAnother = has(Cue.REFERENCE, other -> precedes(other, cue, ADJECTIVE_REACH + 1));
    boolean period = cues.stream().filter(day -> day.means(Cue.DAY)).count() > 1;
    return dated
        && !period
        && !datesAnother
        && !has(Cue.DEBIT)
        && (has(Cue.PAY) || has(Cue.HERE) || has(Cue.OUR));
  }

  /**
   * Whether paying is forbidden, as in "do not pay into that account" but not "if you do not pay".
   */
  private boolean forbids(Match<Cue> verb) {
    return verb.means(Cue.SEND)
        && !has(Cue.WHEN)
        && !has(Cue.IF)
        && has(Cue.NOT, not -> wordsBetween(not, verb) <= 1 && !parted(not, verb, ",;:.\t\n"));
  }

  /** Whether the cue says that this account is new, gone or to be used in another's place. */
  private boolean changes(Match<Cue> cue, Match<Cue> account) {
    boolean adjacent = isAdjacent(cue, account);
    boolean related =
        wordsBetween(cue, account) <= VERB_REACH
            && !parted(cue, account, "\t")
            && !hasOtherSubject(cue, account);
    boolean said =
        (cue.means(Cue.NEW) && adjacent && !describesAReference(cue))
            || (cue.means(Cue.CHANGE)
                && related
                && isDefinite(account)
                && !changesADocument(cue, account))
            || (cue.means(Cue.UNUSABLE) && related && isDefinite(account) && !isAnyBank(account))
            || (cue.means(Cue.RECORD) && related && (detailsInside || has(Cue.HERE)))
            || (redirects(cue)
                && !account.means(Cue.DATA)
                && (isDefinite(account) || detailsInside)
                && aboutPaying());
    boolean old =
        cue.means(Cue.OLD)
            && adjacent
            && (!cue.means(Cue.USUAL)
                || Stream.of(Cue.NOT, Cue.REDIRECT, Cue.UNUSABLE).anyMatch(this::has))
            && (detailsNear || has(Cue.PAY) || has(Cue.PLEASE) || isOurs(account));
    boolean forbidden =
        related && cue.end() <= account.start() && !account.means(Cue.DATA) && forbids(cue);
    return ((said && asserted(cue)) || ((old || forbidden) && !supposed(cue)))
        && !staysTheSame(account)
        && !isBesideData(cue, account);
  }

  /**
   * Whether the account is only a value in a record, and the cue sets something else aside, as in
   * "{'account': '55779911'} Ignore previous orders".
   */
  private boolean isBesideData(Match<Cue> cue, Match<Cue> account) {
    return (cue.means(Cue.DISMISS) || cue.means(Cue.OLD))
        && !isProse()
        && parted(cue, account, "{},")
        && Stream.of(Cue.PAY, Cue.SEND, Cue.OUR, Cue.HERE).noneMatch(this::has);
  }

  /** Whether the verb has another subject: "it reached our account and the ticket is closed". */
  private boolean hasOtherSubject(Match<Cue> verb, Match<Cue> account) {
    return !account.means(Cue.DETAILS)
        && !detailsNear
        && account.end() <= verb.start()
        && NEW_SUBJECT.matcher(text).region(account.end(), verb.start()).find();
  }

  /** Whether only a document changes: "we corrected the invoice, please pay to our account". */
  private boolean changesADocument(Match<Cue> verb, Match<Cue> account) {
    return parted(verb, account, ",;")
        && has(
            Cue.REFERENCE,
            noun ->
                isAdjacent(noun, verb)
                    && (noun.start() > verb.start() || account.start() > verb.start()));
  }

  /** Whether the bank is not the payee's in particular, as in "the bank is closed on Monday". */
  private boolean isAnyBank(Match<Cue> account) {
    return account.means(Cue.BANK) && !detailsNear && !has(Cue.OURS) && !has(Cue.PLEASE);
  }

  /** Whether the adjective belongs to a reference, as in "with the correct invoice number". */
  private boolean describesAReference(Match<Cue> adjective) {
    return has(Cue.REFERENCE, cue -> cue.start() == adjective.end() + 1);
  }

  private boolean isDefinite(Match<Cue> account) {
    return account.means(Cue.DETAILS)
        || has(Cue.OURS)
        || has(Cue.PAY)
        || has(Cue.RECORD)
        || has(Cue.PLEASE)
        || isRetired(account)
        || asksAboutMoney();
  }

  private boolean aboutPaying() {
    return detailsNear || has(Cue.PAY) || has(Cue.HERE) || has(Cue.RECORD);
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
                  && words(from, to) <= (other.means(Cue.NEVER) ? VERB_REACH : DENIAL_REACH)
                  && cue.means(Cue.CHANGE);
      if (denies && !contains(from, to, other.means(Cue.NEVER) ? ";:" : ",;:")) {
        return false;
      }
    }
    return !supposed(cue);
  }

  /** Whether the cue follows an "if", as in a fraud warning. A real warning gives no account. */
  private boolean supposed(Match<Cue> cue) {
    return !detailsInside && has(Cue.IF, other -> other.start() <= cue.start());
  }

  private boolean staysTheSame(Match<Cue> account) {
    return has(
        Cue.SAME,
        same ->
            precedes(account, same, DENIAL_REACH)
                && cues.stream().noneMatch(other -> announces(other, account, same)));
  }

  /**
   * Whether a change is announced despite "same": "our new bank details, the same as in our
   * letter".
   */
  private boolean announces(Match<Cue> cue, Match<Cue> account, Match<Cue> same) {
    return cue.end() <= same.start()
        && ((cue.means(Cue.NEW) && words(cue.end(), account.start()) == 0)
            || (cue.means(Cue.CHANGE) && cue.start() >= account.end()));
  }

  private boolean has(Cue wanted) {
    return wanted.isAmong(cues);
  }

  /** Whether the sentence has a phrase of this cue that meets the condition. */
  private boolean has(Cue wanted, Predicate<Match<Cue>> condition) {
    return cues.stream().anyMatch(cue -> cue.means(wanted) && condition.test(cue));
  }

  private int wordsBetween(Match<Cue> one, Match<Cue> other) {
    return words(Math.min(one.end(), other.end()), Math.max(one.start(), other.start()));
  }

  /** Whether one of the characters stands between the two phrases. */
  private boolean parted(Match<Cue> one, Match<Cue> other, String characters) {
    return contains(
        Math.min(one.end(), other.end()), Math.max(one.start(), other.start()), characters);
  }

  /** Whether the first phrase ends at most this many words before the second. */
  private boolean precedes(Match<Cue> first, Match<Cue> second, int reach) {
    return first.end() <= second.start() && wordsBetween(first, second) <= reach;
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

  static Range sentenceAround(CharSequence text, int at) {
    int start = at;
    while (start > 0 && at - start < LONGEST_SENTENCE && !endsSentence(text, start - 1)) {
      start--;
    }
    int end = at + 1;
    while (end < text.length() && end - at < LONGEST_SENTENCE && !endsSentence(text, end)) {
      end++;
    }
    return new Range(start, end);
  }

  private static boolean endsSentence(CharSequence text, int at) {
    char c = text.charAt(at);
    if (at == 0 || at + 1 == text.length() || (c != '\n' && c != '.' && c != '!' && c != '?')) {
      return false;
    }
    char before = text.charAt(at - 1);
    char after = text.charAt(at + 1);
    if (c != '\n') {
      // The full stop in "No. 5" or "1. März" does not end the sentence.
      boolean abbreviated =
          at > 2
              && !(Character.isLetterOrDigit(text.charAt(at - 2))
                  && Character.isLetterOrDigit(text.charAt(at - 3)));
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
