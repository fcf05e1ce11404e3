package dev.lazaret.worker.office;

import dev.lazaret.worker.Colour;
import java.util.List;
import org.apache.poi.ss.usermodel.BuiltinFormats;
import org.jspecify.annotations.Nullable;

/** A spreadsheet's number format: up to four sections, of which the value picks one. */
public final class CellNumberFormat {
  public static final CellNumberFormat GENERAL = of("General");

  public static final CellNumberFormat BLANK = of(";;;");

  /** Excel refuses a longer code. */
  private static final int MAX_LENGTH = 255;

  /**
   * A value as it is displayed.
   *
   * @param hidesValue the section has no place for the value, and shows fixed text or nothing
   */
  public record Shown(String text, @Nullable Colour colour, boolean hidesValue) {}

  private final String code;
  private final List<FormatSection> numbers;
  private final @Nullable FormatSection text;

  private CellNumberFormat(String code, List<FormatSection> sections) {
    this.code = code;
    FormatSection last = sections.get(sections.size() - 1);
    boolean hasText = sections.size() > 3 || last.takesText();
    this.text = hasText ? sections.get(Math.min(3, sections.size() - 1)) : null;
    this.numbers = hasText ? sections.subList(0, Math.min(3, sections.size() - 1)) : sections;
  }

  public static CellNumberFormat of(String code) {
    String usable =
        code.isEmpty() ? "General" : code.substring(0, Math.min(code.length(), 4 * MAX_LENGTH));
    return new CellNumberFormat(usable, FormatSection.parse(usable));
  }

  /** Returns a built-in format by its number. Dates in the reader's locale come as ISO 8601. */
  public static CellNumberFormat builtIn(int id) {
    if (id == 14 || (id >= 27 && id <= 31) || id == 36 || (id >= 50 && id <= 58)) {
      return of("yyyy-mm-dd");
    }
    String code = id == 22 ? "yyyy-mm-dd hh:mm" : BuiltinFormats.getBuiltinFormat(id);
    return code == null || code.startsWith("reserved") ? GENERAL : of(code);
  }

  public String code() {
    return code;
  }

  public Shown show(String value) {
    return text == null ? new Shown(value, null, false) : text.show(value);
  }

  public Shown show(double value, boolean from1904) {
    if (numbers.isEmpty()) {
      return new Shown(
          FormatSection.general(value), text == null ? null : text.show("").colour(), false);
    }
    for (int i = 0; i < numbers.size(); i++) {
      FormatSection section = numbers.get(i);
      boolean last = i == numbers.size() - 1;
      boolean bySign = i == 0 ? value > 0 || (value == 0 && numbers.size() < 3) : value < 0;
      if (section.hasCondition() ? section.accepts(value) : last || bySign) {
        // The section for negative numbers writes its own sign.
        boolean ownSign = i == 1 && !numbers.get(0).hasCondition();
        return section.show(
            ownSign || (section.hasCondition() && !section.accepts(0) && value < 0 && !last)
                ? Math.abs(value)
                : value,
            from1904);
      }
    }
    return new Shown(FormatSection.general(value), null, false);
  }
}
