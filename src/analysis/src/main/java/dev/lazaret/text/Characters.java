package dev.lazaret.text;

import com.ibm.icu.lang.UCharacter;
import com.ibm.icu.lang.UProperty;
import java.lang.Character.UnicodeScript;
import java.util.EnumSet;
import java.util.Set;

/** Classifies characters by whether and how they are displayed. */
final class Characters {
  static final int ZERO_WIDTH_NON_JOINER = 0x200c;
  static final int ZERO_WIDTH_JOINER = 0x200d;
  static final int FIRST_TAG = 0xe0000;
  static final int FIRST_SELECTOR = 0xfe00;
  static final int FIRST_IDEOGRAPHIC_SELECTOR = 0xe0100;

  /** Scripts in which a joiner has no effect on spelling. */
  private static final Set<UnicodeScript> UNJOINED =
      EnumSet.of(
          UnicodeScript.COMMON,
          UnicodeScript.INHERITED,
          UnicodeScript.UNKNOWN,
          UnicodeScript.LATIN,
          UnicodeScript.GREEK,
          UnicodeScript.CYRILLIC,
          UnicodeScript.ARMENIAN,
          UnicodeScript.GEORGIAN,
          UnicodeScript.HAN,
          UnicodeScript.HIRAGANA,
          UnicodeScript.KATAKANA,
          UnicodeScript.HANGUL);

  private Characters() {}

  /**
   * Unicode's Default_Ignorable_Code_Point, controls, annotation marks, noncharacters and lone
   * surrogates. Spelled out, so that plain text never loads ICU.
   */
  static boolean isIgnorable(int c) {
    if (c < 0x300) {
      return (Character.isISOControl(c) && c != '\n' && c != '\t') || c == 0xad;
    }
    return c == 0x34f
        || c == 0x61c
        || isFiller(c)
        || within(c, 0x17b4, 0x17b5)
        || within(c, 0x180b, 0x180f)
        || within(c, 0x200b, 0x200f)
        || within(c, 0x202a, 0x202e)
        || within(c, 0x2060, 0x206f)
        || within(c, 0xd800, 0xdfff)
        || within(c, 0xfdd0, 0xfdef)
        || within(c, FIRST_SELECTOR, 0xfe0f)
        || c == 0xfeff
        || within(c, 0xfff0, 0xfffc)
        || (c & 0xfffe) == 0xfffe
        || within(c, 0x1bca0, 0x1bca3)
        || within(c, 0x1d173, 0x1d17a)
        || within(c, FIRST_TAG, 0xe0fff);
  }

  private static boolean isFiller(int c) {
    return c == 0x115f || c == 0x1160 || c == 0x3164 || c == 0xffa0;
  }

  /** The plain line end or space that an unusual one stands for, or 0 for any other character. */
  static char blankFor(int c) {
    return switch (c) {
      case 0x0b, 0x0c, 0x85, 0x2028, 0x2029 -> '\n';
      case 0x2800 -> ' ';
      default -> 0;
    };
  }

  static boolean isTag(int c) {
    return within(c, FIRST_TAG, 0xe007f);
  }

  static boolean isSelector(int c) {
    return within(c, FIRST_SELECTOR, 0xfe0f) || within(c, FIRST_IDEOGRAPHIC_SELECTOR, 0xe01ef);
  }

  /** A mark, embedding or isolate, or the end of one. Overrides are not among them. */
  static boolean isDirectionMark(int c) {
    return c == 0x61c
        || within(c, 0x200e, 0x200f)
        || within(c, 0x202a, 0x202c)
        || within(c, 0x2066, 0x2069);
  }

  static boolean isRightToLeftLetter(int c) {
    byte direction = Character.getDirectionality(c);
    return (direction == Character.DIRECTIONALITY_RIGHT_TO_LEFT
            || direction == Character.DIRECTIONALITY_RIGHT_TO_LEFT_ARABIC)
        && !isIgnorable(c);
  }

  static boolean isPictograph(int c) {
    return UCharacter.hasBinaryProperty(c, UProperty.EXTENDED_PICTOGRAPHIC)
        || UCharacter.hasBinaryProperty(c, UProperty.EMOJI_MODIFIER);
  }

  /** Whether joiners are part of spelling around this character, as in Persian or Hindi. */
  static boolean joins(int c) {
    return !UNJOINED.contains(UnicodeScript.of(c))
        || Character.UnicodeBlock.ARABIC.equals(Character.UnicodeBlock.of(c));
  }

  static boolean within(int c, int first, int last) {
    return c >= first && c <= last;
  }
}
