package dev.lazaret.worker.html;

import dev.lazaret.worker.css.Property;
import dev.lazaret.worker.layout.CssBox;

/** Text whose drawn form says something else than its letters in their order would. */
final class MisleadingGlyphs {
  private static final String DIGITS = "0123456789+-−";
  private static final String RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻";
  private static final String LOWERED = "₀₁₂₃₄₅₆₇₈₉₊₋₋";

  private MisleadingGlyphs() {}

  static String asDrawn(String text, CssBox box) {
    if (box.tag().equals("sup") || box.tag().equals("sub")) {
      return shifted(text, box.tag().equals("sup") ? RAISED : LOWERED);
    }
    return isReversed(box) && !java.text.Bidi.requiresBidi(text.toCharArray(), 0, text.length())
        ? new StringBuilder(text).reverse().toString()
        : text;
  }

  /** Ten to the power of two must not come out as 102. */
  private static String shifted(String text, String forms) {
    var shifted = new StringBuilder();
    for (char letter : text.toCharArray()) {
      if (DIGITS.indexOf(letter) < 0) {
        return text;
      }
      shifted.append(forms.charAt(DIGITS.indexOf(letter)));
    }
    return shifted.toString();
  }

  private static boolean isReversed(CssBox box) {
    if (!box.style.is(Property.DIRECTION, "rtl")) {
      return false;
    }
    return box.style.keyword(Property.UNICODE_BIDI).endsWith("override")
        || (box.isInline() && box.parent != null && isReversed(box.parent));
  }
}
