package dev.lazaret.fields;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Reads payment terms, lead times and other periods. */
final class Durations {
  private static final String UNIT =
      "(?:(?<working>(?:working|business|work) ?days?|werktag|arbeitstag|jours? ouvr|dias (?:habiles|laborables)|giorni lavorativi|gg\\.? lav|werkdag)"
          + "|(?:calendar |clear )?days?|(?:kalender)?(?:tag|dagen)|jours?|dias?|giorni|gg"
          + "|(?<weeks>(?:working |calendar |kalender|arbeits)?(?:weeks?|wks?|wochen?)|semaines?|semanas?|settiman|weken)"
          + "|(?<months>(?:calendar )?months?\\b|monat(?:en?|s)?\\b|mois\\b|mes(?:es|e|i)?\\b|maand(?:en)?\\b))\\p{L}*";
  private static final Pattern IN_DIGITS =
      Pattern.compile(
          "(?<![0-9]|[0-9][.,])(?<count>[0-9]{1,3})\\)?(?: \\([\\p{L} -]{3,30}\\))? ?-?"
              + UNIT
              + "|\\bnett?o? ?(?<net>[0-9]{1,3})(?![0-9%]|[.,][0-9])");
  private static final Pattern AFTER_WORD = Pattern.compile("(?<=\\p{L})[ -]" + UNIT);
  private static final Pattern AT_ONCE =
      Pattern.compile(
          "(?<!not |nicht |non |no |pas |niet )\\b(?:(?:up)?on receipt|immediate|in stock|ex stock|sofort|ab lager|a reception|comptant|en stock"
              + "|contado|inmediat|a vista|rimessa diretta|immediat|pronta consegna|per omgaande|op voorraad)");

  /** With these terms, the number of days depends on the date, so none is given. */
  private static final Pattern END_OF_MONTH =
      Pattern.compile(
          "end of (?:the )?month|\\beom\\b|monatsende|fin de mois|fin de mes|fine mese|\\bd\\.?f\\.?f\\.?m|einde maand");

  private static final Pattern DISCOUNT =
      Pattern.compile(
          "[^0-9][0-9](?:[.,][0-9]+)? ?%|^[0-9] ?%|skonto|discount|escompte|descuento|sconto|korting");

  private static final Pattern NET = Pattern.compile("nett?o? ?(?:$|[0-9])");
  private static final Pattern NET_DAYS =
      Pattern.compile(" ?[0-9]{1,3}(?:[.,;)]? ?$|[.,;)]? [\\p{L}(])");

  enum Unit {
    DAYS,
    WORKING_DAYS,
    WEEKS,
    MONTHS
  }

  /** A period and its place in a text. */
  record Period(int start, int end, int count, Unit unit) {
    /** In calendar days, with 30 to a month. */
    int days() {
      return switch (unit) {
        case DAYS -> count;
        case WORKING_DAYS -> count + count / 5 * 2;
        case WEEKS -> 7 * count;
        case MONTHS -> 30 * count;
      };
    }
  }

  private Durations() {}

  /**
   * The period in calendar days: the end of a range, and the term without a discount. Any other two
   * periods read in two ways, and so do months, which have no fixed length.
   */
  static List<String> read(String folded) {
    if (END_OF_MONTH.matcher(folded).find()) {
      return List.of();
    }
    List<Period> periods = findAll(folded);
    Period longest = periods.stream().max(Comparator.comparing(Period::days)).orElse(null);
    if (periods.stream().map(Period::days).distinct().count() > 1
        && !isRange(periods, folded)
        && !hasDiscount(folded)) {
      return periods.stream().map(period -> String.valueOf(period.days())).distinct().toList();
    }
    if (longest != null) {
      return longest.unit() == Unit.MONTHS
          ? List.of(String.valueOf(longest.days()), String.valueOf(31 * longest.count()))
          : List.of(String.valueOf(longest.days()));
    }
    if (AT_ONCE.matcher(folded).find()) {
      return List.of("0");
    }
    return folded.matches("[0-9]{1,3}")
        ? List.of(String.valueOf(Integer.parseInt(folded)))
        : List.of();
  }

  /** Whether a label and the text after it are a term such as "Net 30", and so no sum. */
  static boolean isNetTerm(String label, String rest) {
    return NET.matcher(label).lookingAt()
        && NET_DAYS.matcher(rest).lookingAt()
        && !Currencies.MARK.matcher(rest).region(0, Math.min(rest.length(), 10)).find();
  }

  static boolean hasDiscount(String folded) {
    return DISCOUNT.matcher(folded).find();
  }

  /** "10 days to 3 weeks" is one, but not "from 3 weeks to 10 days". */
  private static boolean isRange(List<Period> periods, String folded) {
    return periods.size() == 2
        && periods.get(0).days() < periods.get(1).days()
        && periods.get(0).end() <= periods.get(1).start()
        && folded
            .substring(periods.get(0).end(), periods.get(1).start())
            .matches(" ?(?:-|to|bis|a|tot) ?");
  }

  /** Each period that a text's start names in digits or in words, from left to right. */
  static List<Period> findAll(String text) {
    String folded = text.substring(0, Math.min(text.length(), ValueReader.LONGEST_TEXT));
    List<Period> periods = inDigits(folded);
    Matcher unit = AFTER_WORD.matcher(folded);
    while (unit.find()) {
      MatchResult place = unit.toMatchResult();
      if (periods.stream().noneMatch(one -> one.start < place.start() && place.start() < one.end)) {
        NumberWords.endingAt(folded, place.start())
            .ifPresent(
                number ->
                    periods.add(
                        new Period(number.start(), place.end(), number.value(), unitOf(unit))));
      }
    }
    periods.sort(Comparator.comparing(Period::start));
    return periods;
  }

  /** Each exact period that a text names in digits, in calendar days. */
  static IntStream periods(String folded) {
    return inDigits(folded).stream().filter(one -> one.unit != Unit.MONTHS).mapToInt(Period::days);
  }

  private static List<Period> inDigits(String folded) {
    var periods = new ArrayList<Period>();
    Matcher period = IN_DIGITS.matcher(folded);
    while (period.find()) {
      String count = period.group(period.group("count") == null ? "net" : "count");
      periods.add(
          new Period(period.start(), period.end(), Integer.parseInt(count), unitOf(period)));
    }
    return periods;
  }

  private static Unit unitOf(Matcher period) {
    if (period.group("working") != null) {
      return Unit.WORKING_DAYS;
    }
    if (period.group("weeks") != null) {
      return Unit.WEEKS;
    }
    return period.group("months") == null ? Unit.DAYS : Unit.MONTHS;
  }
}
