package dev.lazaret.worker.html;

import dev.lazaret.worker.SymbolFonts;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Text whose drawn form says something else than its letters in their order would. */
final class MisleadingGlyphs {
  private static final Pattern FIRST_FAMILY =
      Pattern.compile("(?i)font-family\\s*:\\s*['\"]?([\\w ]+)");

  /** Longer text in a symbol font stays as it is: a reader without the font sees its letters. */
  private static final int MAX_SYMBOLS = 2;

  private MisleadingGlyphs() {}

  static String asDrawn(String written, PageBox box) {
    boolean symbols = !written.isBlank() && written.strip().length() <= MAX_SYMBOLS;
    String text = symbols ? SymbolFonts.asDrawn(font(box), written) : written;
    return isReversed(box) && !java.text.Bidi.requiresBidi(text.toCharArray(), 0, text.length())
        ? new StringBuilder(text).reverse().toString()
        : text;
  }

  /** Returns the font that the markup names for a box, as Word and Outlook do for their symbols. */
  private static String font(PageBox box) {
    Matcher family = FIRST_FAMILY.matcher(box.attribute("style"));
    String own = family.find() ? family.group(1) : box.attribute("face").split(",", 2)[0];
    return own.isEmpty() && box.isInline() && box.parent != null ? font(box.parent) : own;
  }

  private static boolean isReversed(PageBox box) {
    if (!box.style.rightToLeft()) {
      return false;
    }
    return box.style.overrides()
        || (box.isInline() && box.parent != null && isReversed(box.parent));
  }
}
