package dev.lazaret.worker.word;

import java.util.Map;

/** The characters of the Symbol and Wingdings fonts that carry meaning in running text. */
final class Symbols {
  private static final String GREEK_CAPITALS = "ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ";
  private static final String GREEK_SMALL = "αβχδεφγηιϕκλμνοπθρστυϖωξψζ";
  private static final Map<Integer, String> SYMBOL =
      Map.of(
          0xa3, "≤", 0xb3, "≥", 0xb9, "≠", 0xb4, "×", 0xb8, "÷", 0xae, "→", 0xa5, "∞", 0xbb, "≈",
          0xb7, "•", 0xd2, "®");
  private static final Map<Integer, String> WINGDINGS =
      Map.of(
          0xfc, "✓", 0xfb, "✗", 0xfe, "☑", 0xfd, "☒", 0x78, "☒", 0xa8, "☐", 0x6f, "☐", 0x71, "☐",
          0xe0, "→", 0xe8, "→");

  private Symbols() {}

  /**
   * Returns the character that the font draws for the code, or a space if it is a mere ornament.
   */
  static String of(String font, int code) {
    int low = code & 0xff;
    if (font.startsWith("Wingdings") || font.equals("Webdings")) {
      return font.equals("Wingdings") ? WINGDINGS.getOrDefault(low, " ") : " ";
    }
    if (!font.equals("Symbol")) {
      return Character.toString(code >> 8 == 0xf0 ? low : code);
    }
    if (low >= 'A' && low <= 'Z') {
      return String.valueOf(GREEK_CAPITALS.charAt(low - 'A'));
    }
    if (low >= 'a' && low <= 'z') {
      return String.valueOf(GREEK_SMALL.charAt(low - 'a'));
    }
    return SYMBOL.getOrDefault(
        low, low < 'A' || low == '°' || low == '±' ? Character.toString(low) : " ");
  }
}
