package dev.lazaret.worker.pdf.layout;

import java.util.List;

/** Finds the raised and lowered letters of a line: exponents, indices and footnote marks. */
final class BaselineShifts {
  /** An exponent is at least half as large as its base. A larger neighbour is a drop cap. */
  private static final float MAX_RATIO = 1.9f;

  private BaselineShifts() {}

  /**
   * Returns 1 for each raised letter, -1 for each lowered one, and 0 for the others.
   *
   * @param letters from left to right
   * @param main the letter that sets the size and baseline of most of the line
   */
  static int[] of(List<Letter> letters, Letter main) {
    var shifts = new int[letters.size()];
    Letter base = main;
    for (int i = 0; i < shifts.length; i++) {
      Letter letter = letters.get(i);
      boolean attached =
          i > 0 && !letter.spaced() && letter.x() - letters.get(i - 1).right() < 0.2f * base.size();
      boolean follows = i > 0 && shifts[i - 1] != 0;
      shifts[i] =
          shift(letter, base.size() > MAX_RATIO * letter.size() ? main : base, attached, follows);
      char first = letter.text().charAt(0);
      // Bullets and signs come from other fonts, with sizes and baselines of their own.
      if (shifts[i] == 0 && (Character.isLetterOrDigit(first) || first == ')')) {
        base = letter;
      }
    }
    return shifts;
  }

  private static int shift(Letter letter, Letter base, boolean attached, boolean followsShifted) {
    float rise = (base.baseline() - letter.baseline()) / base.size();
    if (letter.size() >= 0.85f * base.size()) {
      boolean sameSize = letter.size() < 1.05f * base.size();
      boolean sign = !followsShifted && !letter.text().matches("[\\p{L}\\d+−-]");
      return attached && sameSize && !sign && Math.abs(rise) > 0.24f ? (int) Math.signum(rise) : 0;
    }
    // The words of a scan each have their own size and baseline, so a free word is not shifted.
    if (rise > 0.2f && (attached || followsShifted || letter.text().matches("\\d"))) {
      return 1;
    }
    return rise < -0.07f && attached ? -1 : 0;
  }
}
