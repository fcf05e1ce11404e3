package dev.lazaret.worker.office;

import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A spreadsheet's serial number as a date, a time or a duration. */
final class DateText {
  private static final long MILLIS_A_DAY = 86_400_000;
  private static final double LAST_DAY = 2_958_466;
  private static final Pattern FIELD =
      Pattern.compile("am/pm|\\[[hms]+]|g+|e+|bb+|a{3,4}|y+|m+|d+|h+|s+(\\.0+)?|\0");

  private static final String JAPANESE = "(\\p{XDigit}*0)?411|ja-.*";
  private static final String TAIWANESE = "(\\p{XDigit}*0)?404|zh-tw.*";

  /** The two digits before a locale's four name the calendar. */
  private static final String BUDDHIST = "(\\p{XDigit}*0)?7\\p{XDigit}{4}|.*,\\d?0?7";

  /** The pattern in lower case, with a NUL in the place of each literal. */
  private final String pattern;

  /** The locale of a code such as [$-411] or [$-ja-JP], in lower case. */
  private final String locale;

  private final List<String> literals = new ArrayList<>();
  private final Map<Integer, DateTimeFormatter> formats = new HashMap<>();

  /** Reads a section's tokens, of which the literal ones start with an apostrophe. */
  DateText(List<String> tokens, String locale) {
    this.locale = locale;
    var code = new StringBuilder();
    for (String token : tokens) {
      if (token.startsWith("'") && !token.matches("(?i)'[ap]")) {
        literals.add(token.substring(1));
        code.append('\0');
      } else {
        code.append(token.replace("'", "").toLowerCase(Locale.ROOT));
      }
    }
    pattern = code.toString();
  }

  String show(double serial, boolean from1904) {
    if (serial < 0 || serial >= LAST_DAY) {
      return FormatSection.general(serial);
    }
    long unit = pattern.contains("s.0") ? 1 : 1000;
    long millis = Math.round(serial * MILLIS_A_DAY / unit) * unit;
    // The 1900 system counts a 29 February 1900, which never was.
    LocalDateTime zero =
        from1904
            ? LocalDateTime.of(1904, 1, 1, 0, 0)
            : LocalDateTime.of(1899, 12, serial < 60 ? 31 : 30, 0, 0);
    LocalDateTime time = zero.plus(millis, ChronoUnit.MILLIS);
    Iterator<String> literal = literals.iterator();
    return FIELD
        .matcher(pattern)
        .replaceAll(
            found ->
                Matcher.quoteReplacement(
                    found.group().equals("\0")
                        ? literal.next()
                        : field(found.group(), found.start(), time, millis)));
  }

  private String field(
      String field,
      int at,
      LocalDateTime time,
      long millis) { // Java has no field for elapsed time.
    if (field.startsWith("[")) {
      long count = millis / (field.contains("h") ? 3_600_000 : field.contains("m") ? 60_000 : 1000);
      return (field.length() > 3 && count < 10 ? "0" : "") + count;
    }
    if (field.startsWith("aaa")) {
      return "月火水木金土日".charAt(time.getDayOfWeek().ordinal()) + (field.length() > 3 ? "曜日" : "");
    }
    if ("geb".indexOf(field.charAt(0)) >= 0
        || (field.startsWith("y") && locale.matches(BUDDHIST))) {
      return era(field, time.toLocalDate());
    }
    return time.format(
        formats.computeIfAbsent(
            at, key -> DateTimeFormatter.ofPattern(letters(field, at), Locale.US)));
  }

  private String era(String field, LocalDate date) {
    if (field.startsWith("b") || field.startsWith("y")) {
      String year = String.valueOf(EraYear.buddhist(date).year());
      return field.length() > 2 ? year : year.substring(year.length() - 2);
    }
    EraYear era =
        locale.matches(TAIWANESE)
            ? EraYear.taiwanese(date)
            : locale.matches(JAPANESE) || pattern.contains("g")
                ? EraYear.japanese(date)
                : EraYear.gregorian(date);
    if (field.startsWith("g")) {
      return era.names().get(Math.min(field.length(), 3) - 1);
    }
    if (era.year() == 1 && locale.contains("gannen")) {
      return "元";
    }
    return (field.length() > 1 && era.year() < 10 ? "0" : "") + era.year();
  }

  /** Returns the field as Java writes it. */
  private String letters(String field, int at) {
    int length = field.length();
    int name = Math.min(length, 5);
    return switch (field.charAt(0)) {
      case 'a' -> "a";
      case 'y' -> length > 2 ? "yyyy" : "yy";
      case 'd' -> length > 2 ? "E".repeat(name) : field;
      case 'h' -> (pattern.contains("am/pm") ? "h" : "H").repeat(Math.min(length, 2));
      case 'm' -> length <= 2 && meansMinutes(at, at + length) ? field : "M".repeat(name);
      default -> field.replaceFirst("sss+", "ss").replaceFirst("0000+", "000").replace('0', 'S');
    };
  }

  /** An "m" is minutes after hours or before seconds, and else the month. */
  private boolean meansMinutes(int start, int end) {
    int before = start - 1;
    while (before >= 0 && !Character.isLetter(pattern.charAt(before))) {
      before--;
    }
    int after = end;
    while (after < pattern.length() && !Character.isLetter(pattern.charAt(after))) {
      after++;
    }
    return pattern.startsWith("h", before) || pattern.startsWith("s", after);
  }
}
