package dev.lazaret.worker.office;

import java.time.LocalDate;
import java.time.chrono.JapaneseDate;
import java.time.chrono.MinguoDate;
import java.time.chrono.ThaiBuddhistDate;
import java.time.temporal.ChronoField;
import java.util.List;

/**
 * A date's year in the calendars that spreadsheets offer beside the Gregorian.
 *
 * @param names the era as the codes g, gg and ggg write it
 */
record EraYear(List<String> names, int year) {
  private static final List<String> UNNAMED = List.of("", "", "");

  /** Java's Japanese calendar starts when Japan took up Gregorian months. */
  private static final LocalDate FIRST_JAPANESE = LocalDate.of(1873, 1, 1);

  /** Java numbers the eras from -1. */
  private static final List<String> JAPANESE = List.of("M明治", "T大正", "S昭和", "H平成", "R令和");

  static EraYear gregorian(LocalDate date) {
    return new EraYear(UNNAMED, date.getYear());
  }

  static EraYear japanese(LocalDate date) {
    if (date.isBefore(FIRST_JAPANESE)) {
      return gregorian(date);
    }
    var japanese = JapaneseDate.from(date);
    int era = japanese.getEra().getValue() + 1;
    if (era >= JAPANESE.size()) {
      return gregorian(date);
    }
    String name = JAPANESE.get(era);
    return new EraYear(
        List.of(name.substring(0, 1), name.substring(1, 2), name.substring(1)),
        japanese.get(ChronoField.YEAR_OF_ERA));
  }

  static EraYear taiwanese(LocalDate date) {
    int year = MinguoDate.from(date).get(ChronoField.YEAR);
    return year < 1 ? gregorian(date) : new EraYear(List.of("民國", "民國", "中華民國"), year);
  }

  static EraYear buddhist(LocalDate date) {
    return new EraYear(UNNAMED, ThaiBuddhistDate.from(date).get(ChronoField.YEAR));
  }
}
