package dev.lazaret.values;

import dev.lazaret.fields.Notations;
import java.time.Month;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds dates. A reading is "month-day", or "month-" alone, and the qualifier is the year. */
final class WrittenDates {
  /** The first test is the cheap one. */
  private static final String START = "(?=\\d)(?<![\\p{L}\\d]|[\\p{L}\\d][-/]|\\d[.,])";

  private static final String WORD_START = "(?<![\\p{L}\\d])";
  private static final String END = "(?![\\p{L}\\d]|[-/.,]\\d)";
  private static final String YEAR = "((?:19|20)\\d\\d)";
  private static final String DAY = "(\\d\\d?)(?:st|nd|rd|th|er|o)?";
  private static final String NAME = "(\\p{L}{3,12}+)";
  private static final String SPACE = "\\s{0,2}+";
  private static final String TIME =
      "\\d\\d?:\\d\\d(?::\\d\\d(?:\\.\\d{1,9})?)?(?:z|[+-]\\d\\d:\\d\\d| ?[ap]m)?";

  private static final Pattern YEAR_FIRST =
      Pattern.compile(START + YEAR + "([-/.])(\\d\\d?)\\2(\\d\\d?)(?:t" + TIME + "|" + END + ")");
  private static final Pattern UNSPACED =
      Pattern.compile("(?<!\\d)" + YEAR + " ?[年년] ?(\\d\\d?) ?[月월] ?(\\d\\d?) ?[日일]");
  private static final Pattern NUMERIC =
      Pattern.compile(
          START + "(\\d\\d?)([-/]|\\. ?)(\\d\\d?)\\2((?:19|20)\\d\\d|(?<! )\\d\\d)" + END);
  private static final Pattern DAY_NAME =
      Pattern.compile(
          START
              + DAY
              + "[./-]?"
              + SPACE
              + "(?:de |of )?"
              + NAME
              + "(?:(?:\\.?,?"
              + SPACE
              + "(?:del? )?|[-/])"
              + YEAR
              + END
              + "|[-/](\\d\\d)"
              + END
              + ")?");
  private static final Pattern NAME_DAY =
      Pattern.compile(
          WORD_START
              + NAME
              + "\\.? (?:the )?"
              + DAY
              + "(?:,?"
              + SPACE
              + "(?<!\\d)"
              + YEAR
              + ")?(?!:\\d)"
              + END);
  private static final Pattern NAME_YEAR =
      Pattern.compile(WORD_START + NAME + "\\.? (?:de |of )?" + YEAR + END);
  private static final Pattern CLOCK = Pattern.compile(START + TIME + "(?!\\d)");

  /** These names of months are also everyday words, so they make a date only with a year. */
  private static final Set<String> WORDS =
      Set.of("set", "out", "ago", "gen", "mag", "lug", "marca");

  private WrittenDates() {}

  static void find(ValueScan scan) {
    scan.each(YEAR_FIRST, m -> claim(scan, m, m.group(1), day(m.group(3), m.group(4))));
    scan.each(UNSPACED, m -> claim(scan, m, m.group(1), day(m.group(2), m.group(3))));
    scan.each(NUMERIC, m -> claim(scan, m, m.group(4), eitherOrder(m)));
    scan.each(
        DAY_NAME, m -> named(scan, m, m.group(2), m.group(1), m.group(m.group(3) == null ? 4 : 3)));
    scan.each(NAME_DAY, m -> named(scan, m, m.group(1), m.group(2), m.group(3)));
    scan.each(NAME_YEAR, m -> named(scan, m, m.group(1), null, m.group(2)));
    scan.each(CLOCK, m -> scan.skip(m.start(), m.end()));
  }

  /** Nobody puts the month first between dots. */
  private static Set<String> eitherOrder(MatchResult date) {
    Set<String> days = new HashSet<>(day(date.group(3), date.group(1)));
    if (days.isEmpty() || !date.group(2).startsWith(".")) {
      days.addAll(day(date.group(1), date.group(3)));
    }
    return days;
  }

  private static void named(
      ValueScan scan, MatchResult date, String name, @Nullable String day, @Nullable String year) {
    Integer month = Notations.month(name);
    boolean word = WORDS.contains(name) || scan.written(date).contains("may");
    if (month != null && (year != null || !word)) {
      claim(scan, date, year, day == null ? Set.of(month + "-") : day(month.toString(), day));
    }
  }

  private static Set<String> day(String monthText, String dayText) {
    int month = Integer.parseInt(monthText);
    int day = Integer.parseInt(dayText);
    boolean exists = month >= 1 && month <= 12 && day >= 1 && day <= Month.of(month).maxLength();
    return exists ? Set.of(month + "-" + day) : Set.of();
  }

  private static void claim(
      ValueScan scan, MatchResult date, @Nullable String year, Set<String> readings) {
    if (readings.isEmpty()) {
      return;
    }
    Set<String> years = year == null ? Set.of() : Set.of(year.length() == 2 ? "20" + year : year);
    Set<String> all = new HashSet<>(readings);
    if (scan.isSource()) {
      // A day also bears out "in March 2026" and "in 2026", but not "2026 euros".
      readings.forEach(day -> all.add(day.substring(0, day.indexOf('-') + 1)));
      if (!years.isEmpty()) {
        scan.add(ValueKind.AMOUNT, date.start(), date.end(), years, Set.of("year"));
      }
    }
    scan.claim(ValueKind.DATE, date.start(), date.end(), all, years);
  }
}
