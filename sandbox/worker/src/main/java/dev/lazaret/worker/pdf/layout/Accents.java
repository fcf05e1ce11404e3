package dev.lazaret.worker.pdf.layout;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;

/** Puts accents that are drawn as glyphs of their own back on their letters. */
final class Accents {
  private static final String SPACING = "`´ˆ^˜~¯˘˙¨˚˝ˇ¸˛";
  private static final String COMBINING =
      "\u0300\u0301\u0302\u0302\u0303\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327\u0328";

  private Accents() {}

  /** An accent is drawn just before its letter (as TeX does) or just after it. */
  static List<Letter> attach(List<Letter> drawn) {
    var letters = new ArrayList<>(drawn);
    var joined = new ArrayList<Letter>(letters.size());
    for (int i = 0; i < letters.size(); i++) {
      Letter letter = letters.get(i);
      String accent = combining(letter.text());
      int last = joined.size() - 1;
      if (accent.isEmpty()) {
        joined.add(letter);
      } else if (last >= 0 && carries(joined.get(last), letter)) {
        joined.set(last, accented(joined.get(last), accent));
      } else if (i + 1 < letters.size() && carries(letters.get(i + 1), letter)) {
        letters.set(i + 1, accented(letters.get(i + 1), accent));
      } else {
        joined.add(letter);
      }
    }
    return joined;
  }

  static String compose(String text) {
    return Normalizer.normalize(text, Normalizer.Form.NFC);
  }

  private static String combining(String text) {
    if (Character.getType(text.charAt(0)) == Character.NON_SPACING_MARK) {
      return text;
    }
    int index = text.length() == 1 ? SPACING.indexOf(text.charAt(0)) : -1;
    return index < 0 ? "" : COMBINING.substring(index, index + 1);
  }

  private static boolean carries(Letter base, Letter accent) {
    float middle = accent.x() + accent.width() / 2;
    float slack = 0.05f * base.size();
    return Character.isLetter(base.text().charAt(0))
        && middle > base.x() - slack
        && middle < base.right() + slack
        && Math.abs(base.baseline() - accent.baseline()) < base.size();
  }

  private static Letter accented(Letter base, String accent) {
    return base.withText(base.text().replace('ı', 'i') + accent);
  }
}
