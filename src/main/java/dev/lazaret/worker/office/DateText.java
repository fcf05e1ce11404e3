package dev.lazaret.worker.office;

import java.time.LocalDateTime;
import java.time.format.TextStyle;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A spreadsheet's serial number as a date, a time or a duration. */
final class DateText {
  private static final long MILLIS_A_DAY = 86_400_000;
  private static final double LAST_DAY = 2_958_466;
  private static final Pattern FIELD =
      Pattern.compile("am/pm|\\[[hms]+]|y+|m+|d+|h+|s+(\\.0+)?|\0");

  /** The pattern in lower case, with a NUL in the place of each literal. */
  private final String pattern;

  private final List<String> literals = new ArrayList<>();

  /** Reads a section's tokens, of which the literal ones start with an apostrophe. */
  DateText(List<String> tokens) {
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
    LocalDateTime time = zero.plusSeconds(millis / 1000);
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

  private String field(String field, int at, LocalDateTime time, long millis) {
    int length = field.length();
    TextStyle style =
        length == 3 ? TextStyle.SHORT : length == 4 ? TextStyle.FULL : TextStyle.NARROW;
    return switch (field.charAt(0)) {
      case 'a' -> time.getHour() < 12 ? "AM" : "PM";
      case '[' ->
          padded(
              millis / (field.contains("h") ? 3_600_000 : field.contains("m") ? 60_000 : 1000),
              length - 2);
      case 'y' -> length > 2 ? String.valueOf(time.getYear()) : padded(time.getYear() % 100, 2);
      case 'd' ->
          length > 2
              ? time.getDayOfWeek().getDisplayName(style, Locale.US)
              : padded(time.getDayOfMonth(), length);
      case 'h' ->
          padded(
              pattern.contains("am/pm") ? (time.getHour() + 11) % 12 + 1 : time.getHour(), length);
      case 'm' ->
          length > 2
              ? time.getMonth().getDisplayName(style, Locale.US)
              : padded(
                  meansMinutes(at, at + length) ? time.getMinute() : time.getMonthValue(), length);
      default -> {
        int point = field.indexOf('.');
        String fraction =
            point < 0
                ? ""
                : "."
                    + String.valueOf(1000 + millis % 1000)
                        .substring(1, Math.min(4, length - point));
        yield padded(time.getSecond(), point < 0 ? length : point) + fraction;
      }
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

  private static String padded(long number, int length) {
    return length > 1 && number < 10 ? "0" + number : String.valueOf(number);
  }
}
