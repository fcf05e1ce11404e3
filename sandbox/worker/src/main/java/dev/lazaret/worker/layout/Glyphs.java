package dev.lazaret.worker.layout;

import dev.lazaret.worker.css.Calc;
import dev.lazaret.worker.css.Property;
import dev.lazaret.worker.css.Style;
import dev.lazaret.worker.css.Term;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.apache.fontbox.afm.FontMetrics;
import org.apache.pdfbox.pdmodel.font.Standard14Fonts;
import org.apache.pdfbox.pdmodel.font.encoding.GlyphList;

/**
 * How much room letters take. A page's fonts are unknown, so Times, Helvetica and Courier stand in.
 *
 * @param widths those of ASCII, in ems; empty for a font in which all are alike
 */
public record Glyphs(List<Double> widths, double size, double letterSpacing, double wordSpacing) {
  /** The height of a capital letter, in ems. */
  static final double CAP_HEIGHT = 0.7;

  private static final double NORMAL_LINE = 1.15;
  private static final double MONOSPACE = 0.6;
  private static final List<Double> SERIF = widthsOf(Standard14Fonts.FontName.TIMES_ROMAN);
  private static final List<Double> SANS = widthsOf(Standard14Fonts.FontName.HELVETICA);

  public static Glyphs of(Style style) {
    List<Term> families = style.get(Property.FONT_FAMILY);
    String first = Term.lower(families.get(0).text());
    Term last = families.get(families.size() - 1);
    boolean monospace = last.is("monospace") || first.startsWith("courier");
    return new Glyphs(
        monospace ? List.of() : last.is("serif") || first.startsWith("times") ? SERIF : SANS,
        style.fontSize(),
        Sizing.or(style.length(Property.LETTER_SPACING, 0), 0),
        Sizing.or(style.length(Property.WORD_SPACING, 0), 0));
  }

  static double lineHeight(Style style) {
    Term stated = style.first(Property.LINE_HEIGHT);
    double factor = Sizing.or(Calc.number(stated), NORMAL_LINE);
    return Math.max(
        0, Sizing.or(style.length(stated, style.fontSize()), factor * style.fontSize()));
  }

  /** How far a line of this style reaches above its baseline. */
  static double ascent(Style style) {
    return (lineHeight(style) + CAP_HEIGHT * style.fontSize()) / 2;
  }

  /** Where the word that starts here ends. A line may break after it. */
  public static int wordEnd(String text, int start, int limit) {
    int end = start + 1;
    while (end < limit && !isBlank(text.charAt(end)) && !breaksAfter(text.charAt(end - 1))) {
      end++;
    }
    return end;
  }

  public static boolean isBlank(char letter) {
    return letter <= ' '
        || (letter >= 0xa0
            && (Character.isSpaceChar(letter) || letter == '\u2800' || letter == '\u3164'));
  }

  private static boolean breaksAfter(char letter) {
    return letter == '-'
        || letter == '\u200b'
        || isWide(letter)
        || (letter >= 0xe01 && letter <= 0xe2e);
  }

  private static boolean isWide(char letter) {
    return (letter >= 0x2e80 && letter <= 0xd7a3) || (letter >= 0xff00 && letter <= 0xff60);
  }

  /** The width of a part of the text; with {@code folds}, a run of white space is one space. */
  public double width(String text, int start, int end, boolean folds) {
    double total = 0;
    for (int i = start; i < end; i++) {
      if (!folds
          || i == start
          || !TextRun.isSpace(text.charAt(i))
          || !TextRun.isSpace(text.charAt(i - 1))) {
        total += advance(text.charAt(i));
      }
    }
    return total;
  }

  double advance(char letter) {
    if (letter <= ' ' || letter == '\u00a0') {
      return size * (widths.isEmpty() ? MONOSPACE : widths.get(' ')) + letterSpacing + wordSpacing;
    } else if (letter < 0x7f) {
      return size * (widths.isEmpty() ? MONOSPACE : widths.get(letter)) + letterSpacing;
    }
    int type = Character.getType(letter);
    boolean none = type == Character.NON_SPACING_MARK || type == Character.FORMAT;
    return none ? 0 : size * (isWide(letter) ? 1 : 0.48) + letterSpacing;
  }

  private static List<Double> widthsOf(Standard14Fonts.FontName font) {
    FontMetrics metrics = Objects.requireNonNull(Standard14Fonts.getAFM(font.getName()));
    return IntStream.range(0, 0x7f)
        .mapToObj(
            code ->
                metrics.getCharacterWidth(GlyphList.getAdobeGlyphList().codePointToName(code))
                    / 1000.0)
        .toList();
  }
}
