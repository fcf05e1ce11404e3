package dev.lazaret.worker.office;

import dev.lazaret.worker.office.OfficeContent.Paragraph;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import org.apache.poi.hwpf.converter.NumberFormatter;

/** The running numbers of one list's levels. */
public final class ListCounters {
  public static final int LEVELS = 10;

  /** Word's number for the style "i, ii, iii". */
  private static final int LOWER_ROMAN = 2;

  private final Map<Integer, Integer> numbers = new HashMap<>();

  /** Counts an item, and starts the levels below it again. */
  public int next(int level, int start) {
    restartFrom(level + 1);
    return numbers.merge(level, start, (last, unused) -> last + 1);
  }

  public int current(int level, int start) {
    return numbers.getOrDefault(level, start);
  }

  public void restartFrom(int level) {
    numbers.keySet().removeIf(each -> each >= level);
  }

  /** Returns a number in the style whose first number is {@code one}: "1", "a", "A", "i" or "I". */
  public static String spell(int number, String one) {
    if (number < 1 || number > 3999) {
      return String.valueOf(number);
    }
    return switch (one) {
      case "a" -> String.valueOf((char) ('a' + (number - 1) % 26)).repeat((number - 1) / 26 + 1);
      case "i" -> NumberFormatter.getNumber(number, LOWER_ROMAN);
      case "A", "I" -> spell(number, one.toLowerCase(Locale.ROOT)).toUpperCase(Locale.ROOT);
      default -> String.valueOf(number);
    };
  }

  /**
   * Makes a paragraph into a list item. A label other than a plain number, such as "2.1" or "(b)",
   * stays in the text, because other text refers to it. A heading's label always stays.
   */
  public static Paragraph labelled(Paragraph paragraph, int depth, FormattedRun label) {
    String text = label.text().strip();
    boolean heading = paragraph.role().heading() > 0;
    boolean plain = !heading && text.matches("\\d{1,9}[.)]?");
    boolean bullet = text.length() <= 1 && !text.matches("\\d");
    var runs = new ArrayList<>(paragraph.runs());
    if (!plain
        && !bullet
        && runs.stream().anyMatch(run -> run.hiding() == null && !run.text().isBlank())) {
      runs.add(0, label.withText(text + " "));
    }
    ParagraphRole role =
        heading
            ? paragraph.role()
            : ParagraphRole.item(depth, plain ? Integer.valueOf(text.replaceAll("\\D", "")) : null);
    return new Paragraph(role, runs, paragraph.setting());
  }
}
