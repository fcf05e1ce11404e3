package dev.lazaret.worker.html;

/** Text whose drawn form says something else than its letters in their order would. */
final class MisleadingGlyphs {
  private static final String DIGITS = "0123456789+-−";
  private static final String RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻";
  private static final String LOWERED = "₀₁₂₃₄₅₆₇₈₉₊₋₋";

  private MisleadingGlyphs() {}

  static String asDrawn(String text, PageBox box) {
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

  private static boolean isReversed(PageBox box) {
    if (!box.style.rightToLeft()) {
      return false;
    }
    return box.style.overrides()
        || (box.isInline() && box.parent != null && isReversed(box.parent));
  }
}
