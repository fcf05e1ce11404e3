package dev.lazaret.worker.sheet;

import dev.lazaret.wire.RemovalRule;
import dev.lazaret.worker.office.FormattedRun;
import dev.lazaret.worker.office.OfficeContent;
import dev.lazaret.worker.office.TextAppearance;
import dev.lazaret.worker.opendocument.OdfStory;
import dev.lazaret.worker.opendocument.OdfStyle;
import dev.lazaret.worker.xml.Xml;
import java.time.Duration;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/**
 * One cell's value. An editor displays the value anew, so the text stored beside it is not trusted.
 */
record OdsCell(OdsStyles looks, OdfStory story, Xml element, OdfStyle style) {
  /** This leaves room for the names of a day and a month in any language. */
  private static final int DATE_LETTERS = 24;

  SheetCell read(Worksheet sheet, CellRange at) {
    String type = element.get("office:value-type");
    double number =
        switch (type) {
          case "float", "percentage", "currency" -> element.number("office:value", Double.NaN);
          case "date" -> sheet.serial(element.get("office:date-value"));
          case "time" -> days(element.get("office:time-value"));
          default -> Double.NaN;
        };
    CellFormatting look = looks.look(style, number, type);
    if (Double.isNaN(number) && !type.equals("boolean") && !element.has("office:string-value")) {
      return new SheetCell(Double.NaN, runs(look), look);
    }
    String stored =
        element.children("text:p").stream().map(OdfStory::words).collect(Collectors.joining("\n"));
    String value =
        type.equals("boolean")
            ? FormulaValues.text(element.flag("office:boolean-value", false))
            : Double.isNaN(number)
                ? element.get("office:string-value")
                : look.format().show(number, false).text();
    int spare = type.matches("date|time") ? DATE_LETTERS : type.equals("string") ? 0 : 4;
    boolean wordier =
        stored.codePoints().filter(Character::isLetter).count()
            > value.codePoints().filter(Character::isLetter).count() + spare;
    if (wordier) {
      sheet.draw(
          at,
          new OfficeContent.Omitted(
              RemovalRule.TEXT_MISMATCH, stored, "stored beside another value"));
    }
    if (Double.isNaN(number)) {
      return SheetCell.of(value, look);
    }
    // The stored text has the separators and month names of the author's language.
    boolean agrees =
        !wordier
            && digits(stored).equals(digits(value))
            && !stored.isEmpty()
            && (number < 0 || stored.contains("-") == value.contains("-"));
    return agrees
        ? new SheetCell(number, List.of(FormattedRun.plain(stored)), look)
        : SheetCell.of(number, look);
  }

  /** Returns the digits, with a mark for each break between them, so that 1,50 and 150 differ. */
  private static String digits(String text) {
    return text.replaceAll("\\D+", " ").strip();
  }

  private static double days(String duration) {
    try {
      return Duration.parse(duration).toMillis() / 86_400_000.0;
    } catch (DateTimeParseException e) {
      return Double.NaN;
    }
  }

  private List<FormattedRun> runs(CellFormatting look) {
    var runs = new ArrayList<FormattedRun>(1);
    TextAppearance own = looks.styles.run("", style).ink();
    for (Xml paragraph : element.children("text:p")) {
      if (!runs.isEmpty()) {
        runs.add(FormattedRun.plain("\n"));
      }
      for (FormattedRun run : story.runs(paragraph, style)) {
        // The cell's own colour may yet be replaced by its number format's.
        runs.add(run.ink().equals(own) ? run.withInk(look.ink()) : run);
      }
    }
    return runs;
  }
}
