package dev.lazaret.search;

import com.ibm.icu.text.Normalizer2;
import com.ibm.icu.text.UnicodeSet;

/**
 * Folds text for matching: lower case, no accents or vowel points, ASCII digits, and one space
 * before and after each word.
 */
final class SearchText {
  /** Scripts whose words have no spaces between them, or have their particles attached. */
  private static final UnicodeSet UNSPACED =
      new UnicodeSet(
              "[[:Han:][:Hiragana:][:Katakana:][:Hangul:][:Thai:][:Lao:][:Khmer:][:Myanmar:][:Tibetan:]\\u30fc]")
          .freeze();

  /** Marks that people leave out when they type. Those of Indic scripts are letters, and stay. */
  private static final UnicodeSet OPTIONAL_MARKS =
      new UnicodeSet("[[\\u0300-\\u036f\\u0591-\\u05c7\\u064b-\\u065f\\u0670]&[:Mn:]]")
          .add(0x640)
          .freeze();

  private static final UnicodeSet IN_WORD = new UnicodeSet("[[:L:][:M:][:N:]]").freeze();

  /** Letters that Unicode does not decompose, and below them what people type in their place. */
  private static final String VARIANTS = "ıøłđىةیک";

  private static final String TYPED = "ioldيهيك";

  private SearchText() {}

  static String of(String text) {
    String decomposed =
        Normalizer2.getNFDInstance()
            .normalize(Normalizer2.getNFKCCasefoldInstance().normalize(text));
    var out = new StringBuilder(decomposed.length() + 2);
    boolean gap = true;
    boolean wasUnspaced = false;
    for (int i = 0; i < decomposed.length(); ) {
      int c = decomposed.codePointAt(i);
      i += Character.charCount(c);
      if (OPTIONAL_MARKS.contains(c)) {
        continue;
      }
      if (!IN_WORD.contains(c)) {
        // A line may break anywhere in a script without spaces.
        gap |= !(wasUnspaced && c == '\n');
        continue;
      }
      boolean unspaced = isUnspaced(c) || (wasUnspaced && isVoicingMark(c));
      out.append(gap || unspaced != wasUnspaced ? " " : "").appendCodePoint(plain(c));
      gap = false;
      wasUnspaced = unspaced;
    }
    return Normalizer2.getNFCInstance().normalize(out.append(' '));
  }

  static boolean isUnspaced(int c) {
    return UNSPACED.contains(c) && !Character.isDigit(c);
  }

  private static boolean isVoicingMark(int c) {
    return c == 0x3099 || c == 0x309a;
  }

  private static int plain(int c) {
    if (Character.isDigit(c)) {
      return '0' + Character.digit(c, 10);
    }
    int variant = c < 0x80 ? -1 : VARIANTS.indexOf(c);
    return variant < 0 ? c : TYPED.charAt(variant);
  }
}
