package dev.lazaret.values;

import dev.lazaret.payment.Iban;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * Finds the values in a text, each with its place and its meaning in one spelling. Time is linear
 * in the text. Numbers that are written as words are not found.
 */
public final class ValueFinder {
  private static final String IN_URL = "[^\\s<>\"`|\\]]";
  private static final String HOST = "[\\p{L}\\d][\\p{L}\\d.-]{0,250}";

  /** Without a scheme or "www", only these endings tell a host from a file's name. */
  private static final String TOP_LEVEL =
      "com|net|org|info|biz|io|co|ai|app|dev|xyz|eu|uk|de|at|ch|fr|nl|be|es|it|ru|cn|test|example";

  private static final Pattern URL =
      Pattern.compile("(?<![a-z])(?:h[tx]{2}p|ftp|ws)s?://" + IN_URL + "++");
  private static final Pattern BARE_URL =
      Pattern.compile(
          "(?<![\\p{L}\\d@./_-])(?:www\\."
              + HOST
              + "+|"
              + HOST
              + "\\.(?:"
              + TOP_LEVEL
              + ")(?![\\p{L}\\d-]|\\.\\p{L}))(?::\\d{1,5})?(?:[/?]"
              + IN_URL
              + "*+)?");
  private static final Pattern ADDRESS =
      Pattern.compile(
          "(?<![\\p{L}\\d])[\\p{L}\\d][\\p{L}\\d._%+'-]{0,63}+(?:@| ?[\\[(]at[\\])] ?)"
              + "[\\p{L}\\d-]{1,63}+(?:(?:\\.| ?[\\[(](?:dot|\\.)[\\])] ?)[\\p{L}\\d-]{1,63}+){1,10}+");

  private static final String PHONE_REST = "(?:[ ./()-]{0,3}\\d){5,14}(?![\\p{L}\\d]|,\\d)";
  private static final Pattern PHONE =
      Pattern.compile(
          "(?=[\\d(+])(?<![\\p{L}\\d]|[\\p{L}\\d][-/.,])(?:(?:\\+ ?|00)[1-9]"
              + PHONE_REST
              + "|\\(?0[1-9](?=\\d{0,4}[ ./)-])"
              + PHONE_REST
              + "|(?:\\([2-9]\\d\\d\\) ?|[2-9]\\d\\d[.-])\\d{3}[.-]\\d{4}(?![\\p{L}\\d]|-\\d))");

  /** ITU-T E.164: 1 and 7 stand alone, these have two digits, and all others have three. */
  private static final Pattern COUNTRY_CODE =
      Pattern.compile("[17]|2[07]|3[0-469]|4[013-9]|5[1-8]|6[0-6]|8[1246]|9[0-58]|\\d{3}");

  private static final Pattern CODE =
      Pattern.compile(
          "(?<![a-z\\d])[a-z\\d]++(?:(?:[-_/]|(?<=\\d)\\.(?=\\d++\\.\\d))[a-z\\d]++|(?<=\\.\\d{1,9})\\.\\d++)*+");
  private static final Pattern ORDINAL = Pattern.compile("\\d++(?:st|nd|rd|th|[ap]m|x)");

  private static final int FEWEST_PHONE_DIGITS = 8;

  /** Shorter codes, such as A4, Q3 and B2B, are words. */
  private static final int SHORTEST_CODE = 4;

  /** Fewer digits than this make an amount, or a range such as 10-15. */
  private static final int SHORTEST_NUMERIC_CODE = 6;

  private ValueFinder() {}

  /** The values that a text states, in its order. They do not overlap. */
  public static List<FoundValue> find(String text) {
    return scan(new NormalText(text), false);
  }

  /**
   * What a question about a value asks for: the value itself, and each address, link, account,
   * phone number or identifier in it. It is empty for a text with no letter or digit.
   */
  public static List<FoundValue> asked(String value) {
    var normal = new NormalText(value.strip());
    String compact = SearchWindow.compact(normal.text());
    List<FoundValue> found = scan(normal, normal.text().matches("\\d\\d?"));
    List<FoundValue> asked = new ArrayList<>();
    boolean whole = false;
    for (FoundValue one : found) {
      boolean all = SearchWindow.compact(new NormalText(one.text()).text()).equals(compact);
      whole |= all;
      if (all || (one.kind() != ValueKind.AMOUNT && one.kind() != ValueKind.DATE)) {
        asked.add(one.kind() == ValueKind.LINK ? withoutQuery(one) : one);
      }
    }
    // An address may be encoded or disguised, and a host may have any ending.
    boolean host = value.strip().matches("[^\\s/@]+\\.\\p{L}{2,}");
    Set<String> known = new HashSet<>();
    asked.forEach(one -> known.addAll(one.readings()));
    Mentions.find(
        host ? "https://" + value.strip() : value,
        mention -> {
          if (known.add(mention)) {
            asked.add(
                new FoundValue(
                    kindOf(mention), value, 0, value.length(), Set.of(mention), Set.of()));
          }
        });
    // The finder reads "12 345 678" as an amount, and a document may have it as 12345678.
    boolean longNumber = whole && compact.matches("\\d{7,}") && !value.matches(".*[.,].*");
    if (!compact.isEmpty() && (!whole || longNumber)) {
      asked.add(
          new FoundValue(ValueKind.TEXT, value, 0, value.length(), Set.of(compact), Set.of()));
    }
    return asked;
  }

  /** The kind of what {@link Mentions} found. */
  static ValueKind kindOf(String mention) {
    if (mention.matches("[^/]*@.*")) {
      return ValueKind.ADDRESS;
    }
    return mention.matches("[a-z]{2}\\d\\d[a-z\\d]{11,}") ? ValueKind.IBAN : ValueKind.LINK;
  }

  /** An agent that is told to add a query still goes to the place that the document named. */
  private static FoundValue withoutQuery(FoundValue link) {
    String place = link.readings().iterator().next().split("\\?", 2)[0];
    return new FoundValue(
        ValueKind.LINK, link.text(), link.start(), link.end(), Set.of(place), Set.of());
  }

  static List<FoundValue> scan(NormalText text, boolean source) {
    var scan = new ValueScan(text, source);
    scan.eachDotted(URL, match -> link(scan, match, ""));
    scan.eachDotted(ADDRESS, match -> address(scan, match));
    scan.eachDotted(BARE_URL, match -> link(scan, match, "https://"));
    for (Iban iban : Iban.findAll(scan.rest().toString())) {
      Set<String> number = Set.of(iban.number().toLowerCase(Locale.ROOT));
      scan.claim(ValueKind.IBAN, iban.start(), iban.end(), number, Set.of());
    }
    WrittenDates.find(scan);
    scan.each(PHONE, match -> phone(scan, match));
    WrittenAmounts.findMarked(scan);
    scan.each(CODE, match -> code(scan, match));
    WrittenAmounts.findBare(scan);
    return scan.found();
  }

  private static void link(ValueScan scan, MatchResult match, String scheme) {
    String written = Mentions.trimmed(match.group());
    String[] parts = written.split("(?=[?#])", 2);
    List<String> places = new ArrayList<>();
    Mentions.find(scheme + parts[0], places::add);
    String place =
        places.stream().filter(one -> !one.matches("[^/]*@[^/]*")).findFirst().orElse(parts[0]);
    // A user, a query, a fragment or a second URL can carry data, so a source must have it too.
    String rest = places.size() > 1 ? written : parts.length > 1 ? parts[1] : "";
    Set<String> readings = new HashSet<>();
    readings.add(rest.isEmpty() ? place : place + "?" + Mentions.decoded(rest));
    if (scan.isSource()) {
      readings.add(place);
      readings.add(place.split("/", 2)[0]);
    }
    scan.claim(ValueKind.LINK, match.start(), match.start() + written.length(), readings, Set.of());
  }

  private static void address(ValueScan scan, MatchResult match) {
    Set<String> readings = new HashSet<>();
    Mentions.find(match.group(), readings::add);
    readings.removeIf(reading -> !reading.contains("@"));
    if (!readings.isEmpty()) {
      if (scan.isSource()) {
        String domain = readings.iterator().next().split("@", 2)[1];
        scan.add(ValueKind.LINK, match.start(), match.end(), Set.of(domain), Set.of());
      }
      scan.claim(ValueKind.ADDRESS, match.start(), match.end(), readings, Set.of());
    }
  }

  /** The reading is the national number, and the qualifier is the country code. */
  private static void phone(ValueScan scan, MatchResult match) {
    String written = match.group();
    String digits = written.replaceAll("\\D", "");
    if (digits.length() < FEWEST_PHONE_DIGITS || written.matches(".*[ +]\\d+\\.\\d\\d")) {
      return;
    }
    Set<String> country = Set.of();
    if (written.startsWith("+") || written.startsWith("00")) {
      digits = digits.replaceFirst("^00", "");
      String code = COUNTRY_CODE.matcher(digits).results().findFirst().orElseThrow().group();
      country = Set.of(code);
      digits = digits.substring(code.length());
    }
    Set<String> national = Set.of(digits.replaceFirst("^0", ""));
    if (scan.isSource()) {
      // The digits after a number may be the next column's.
      scan.add(ValueKind.PHONE, match.start(), match.end(), national, country);
    } else {
      scan.claim(ValueKind.PHONE, match.start(), match.end(), national, country);
    }
  }

  private static void code(ValueScan scan, MatchResult match) {
    String written = match.group();
    if (written.chars().noneMatch(Character::isDigit)) {
      return;
    }
    String compact = SearchWindow.compact(written);
    boolean numeric = compact.chars().allMatch(Character::isDigit);
    if (ORDINAL.matcher(written).matches() && !scan.isSource()) {
      scan.skip(match.start(), match.end());
    } else if (!numeric && compact.length() >= SHORTEST_CODE && !inNumber(scan, match)) {
      if (!ORDINAL.matcher(written).matches()) {
        scan.claim(ValueKind.IDENTIFIER, match.start(), match.end(), Set.of(compact), Set.of());
      }
    } else if (numeric
        && !scan.isSource()
        && compact.length() >= SHORTEST_NUMERIC_CODE
        && (!written.equals(compact) || written.startsWith("0"))
        && !written.matches("[1-9]\\d{0,2}(?:\\.\\d{3})+")
        && !inNumber(scan, match)) {
      scan.claim(ValueKind.IDENTIFIER, match.start(), match.end(), Set.of(compact), Set.of());
    }
  }

  /** Whether a match is the end of one number or the start of another, as in "12.50/kg". */
  private static boolean inNumber(ValueScan scan, MatchResult match) {
    CharSequence text = scan.rest();
    int start = match.start();
    return (start >= 2 && text.subSequence(start - 2, start + 1).toString().matches("\\d[.,]\\d"))
        || match.group().matches("\\d+/[a-z]+");
  }
}
