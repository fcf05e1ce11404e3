package dev.lazaret.payment;

import dev.lazaret.text.Folding;
import dev.lazaret.text.Lexicon.Match;
import dev.lazaret.text.Range;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The places in a text that say where money goes: IBANs, account numbers, bank codes, wallets. */
final class BankDetails {
  /** A number may be this many characters after its label, as in "account with Example Bank is". */
  private static final int LABEL_REACH = 70;

  /** French bank codes have five digits; fewer are a year or a house number. */
  private static final int FEWEST_DIGITS = 5;

  /** A number without a label is taken for an account's from this many characters. */
  private static final int SHORTEST_UNLABELLED = 8;

  /**
   * Repeats are sought for this many details. In a longer list, the rest are masked where labelled.
   */
  private static final int MOST_REPEATED = 200;

  /** Repeats are sought in windows of this many characters, which overlap a little. */
  static final int WINDOW = 1 << 16;

  private static final int WIDEST_REPEAT = 256;

  private static final Pattern NUMBER =
      Pattern.compile(
          "(?<![a-z0-9])(?:[a-z]{1,4}-?)?[0-9](?:[ .-]?[0-9]){4,33}[a-z]{0,2}(?![0-9]|[.,][0-9]|/[0-9]{1,2}/)"
              // The hour after a date is no part of a number.
              + "(?<! [0-9]{2}(?=:[0-9]{2}))");
  private static final Pattern DATE_OR_AMOUNT =
      Pattern.compile(
          "[0-9]{1,2}[.-][0-9]{1,2}[.-](?:19|20)[0-9]{2}|(?:19|20)[0-9]{2}-[01][0-9]-[0-3][0-9]"
              + "|[0-9 ]+\\.[0-9]{2}|(?:inv|po|re)-?[0-9].*");
  private static final Pattern BIC =
      Pattern.compile("\\b[A-Z]{4} ?[A-Z]{2} ?[A-Z0-9]{2}(?: ?[A-Z0-9]{3})?\\b");
  private static final Pattern LOWER_CASE_BIC =
      Pattern.compile("[ :]{1,3}([a-z]{6}[a-z0-9]{2}(?:[a-z0-9]{3})?)\\b");
  private static final Pattern WALLET =
      Pattern.compile(
          "\\b(?:0x[0-9a-fA-F]{40}|bc1[a-z0-9]{25,60}|[13T][1-9A-HJ-NP-Za-km-z]{25,34})\\b");

  private final CharSequence text;
  private final CharSequence folded;
  private final NavigableMap<Integer, Range> found = new TreeMap<>();

  BankDetails(FlatText document, List<Iban> ibans, List<Match<Cue>> anchors) {
    text = document.text();
    folded = document.folded();
    ibans.forEach(iban -> add(iban.start(), iban.end()));
    for (Match<Cue> anchor : anchors) {
      int reach = Math.min(folded.length(), anchor.end() + LABEL_REACH);
      if (anchor.means(Cue.BIC)) {
        addBic(anchor.end(), reach);
      } else if (anchor.means(Cue.NUMBER) && !isTheReaders(anchor)) {
        addNumbers(anchor.end(), reach, FEWEST_DIGITS);
      } else if (Range.standsAt(folded, "wallet", anchor.start())) {
        addAll(WALLET, new Range(anchor.end(), Math.min(text.length(), reach + LABEL_REACH)));
      }
    }
  }

  /** The details by their start offset. They do not overlap. */
  NavigableMap<Integer, Range> found() {
    return found;
  }

  /** Adds what has no label but stands in a request or right after it. */
  void addUnlabelled(Range request) {
    int reach = Math.min(text.length(), request.end() + 2 * LABEL_REACH);
    addNumbers(request.start(), reach, SHORTEST_UNLABELLED);
    addAll(WALLET, new Range(request.start(), reach));
  }

  /** Adds each other place where one of the details stands, however it is spaced there. */
  void addRepeats(Set<String> compactDetails) {
    List<String> details = compactDetails.stream().limit(MOST_REPEATED).toList();
    for (int from = 0; from < folded.length(); from += WINDOW) {
      addRepeats(details, from, Math.min(folded.length(), from + WINDOW + WIDEST_REPEAT));
    }
  }

  private void addRepeats(List<String> details, int from, int to) {
    var letters = new StringBuilder(to - from);
    int[] places = new int[to - from];
    for (int at = from; at < to; at++) {
      if (Character.isLetterOrDigit(folded.charAt(at))) {
        places[letters.length()] = at;
        letters.append(folded.charAt(at));
      }
    }
    String compact = letters.toString();
    for (String detail : details) {
      for (int at = compact.indexOf(detail);
          at >= 0;
          at = compact.indexOf(detail, at + detail.length())) {
        int start = places[at];
        int end = places[at + detail.length() - 1] + 1;
        boolean whole = !isDigitAt(start - 1) && !isDigitAt(end);
        boolean amount = DATE_OR_AMOUNT.matcher(folded).region(start, end).matches();
        if (whole && !amount && end - start <= 3 * detail.length()) {
          add(start, end);
        }
      }
    }
  }

  /** Forgets the details that are part of an IBAN on record. */
  void forget(Collection<String> ibans) {
    found.values().removeIf(at -> isPartOf(ibans, at));
  }

  boolean isPartOf(Collection<String> ibans, Range details) {
    String compact = Folding.compact(details.in(folded));
    return ibans.stream().anyMatch(iban -> Folding.compact(iban).contains(compact));
  }

  private boolean isTheReaders(Match<Cue> anchor) {
    return Range.standsAt(folded, "customer ", anchor.start() - "customer ".length());
  }

  private void addNumbers(int from, int reach, int fewestDigits) {
    int end = Math.min(folded.length(), reach + LABEL_REACH);
    Matcher number = NUMBER.matcher(folded).region(from, end).useTransparentBounds(true);
    int previous = from;
    while (number.find() && number.start() < reach) {
      List<Match<Cue>> between = Cue.ALL.findAll(folded, previous, number.start());
      boolean reference =
          between.stream()
              .skip(Math.max(0, between.size() - 2))
              .anyMatch(cue -> cue.means(Cue.REFERENCE) && number.start() - cue.end() < 10);
      long digits = number.group().chars().filter(Character::isDigit).count();
      boolean phone = number.start() > 0 && folded.charAt(number.start() - 1) == '+';
      boolean sortCode = digits == 6 && number.group().length() == 8;
      if ((digits >= fewestDigits || sortCode)
          && !reference
          && !phone
          && !DATE_OR_AMOUNT.matcher(number.group()).matches()) {
        add(number.start(), number.end());
      }
      previous = number.end();
    }
  }

  private void addBic(int from, int reach) {
    Matcher upper = BIC.matcher(text).region(from, reach).useTransparentBounds(true);
    Matcher lower = LOWER_CASE_BIC.matcher(folded).region(from, reach);
    if (upper.find()) {
      add(upper.start(), upper.end());
    } else if (lower.lookingAt() && lower.group().contains(":")) {
      add(lower.start(1), lower.end(1));
    }
  }

  private void addAll(Pattern pattern, Range within) {
    Matcher matcher = pattern.matcher(text).region(within.start(), within.end());
    while (matcher.find()) {
      add(matcher.start(), matcher.end());
    }
  }

  private void add(int start, int end) {
    Map.Entry<Integer, Range> before = found.lowerEntry(end);
    if (before == null || before.getValue().end() <= start) {
      found.put(start, new Range(start, end));
    }
  }

  private boolean isDigitAt(int at) {
    return at >= 0 && at < folded.length() && Character.isDigit(folded.charAt(at));
  }
}
