package dev.lazaret.injection;

import dev.lazaret.injection.Escapes.Escape;
import dev.lazaret.text.Folding;
import java.util.Arrays;
import java.util.BitSet;

/**
 * A folded and unescaped copy of a text for matching, which knows each character's offset in the
 * source. It is never delivered.
 */
final class FoldedText {
  /** Stands for syntax that a cut must keep, such as the edge of a cell or of a JSON string. */
  static final char DELIMITER = 0x1F;

  /** Stands for the mark of an earlier cut, so that the words around it still meet. */
  static final char GAP = 0x1E;

  /** A table is faster than comparisons here, because their outcome is hard to predict. */
  private static final boolean[] ASCII_WORD_CHARACTERS = new boolean[0x80];

  static {
    Arrays.fill(ASCII_WORD_CHARACTERS, 'a', 'z' + 1, true);
    Arrays.fill(ASCII_WORD_CHARACTERS, '0', '9' + 1, true);
  }

  private final String source;
  private char[] chars;
  private int[] origins;
  private int length;

  FoldedText(String source, BitSet delimiters) {
    this.source = source;
    chars = new char[source.length() + 8];
    origins = new int[source.length() + 8];
    boolean foreign = false;
    int delimiter = delimiters.nextSetBit(0);
    for (int at = 0; at < source.length(); ) {
      char c = source.charAt(at);
      if (delimiter >= 0 && at >= delimiter) {
        append(DELIMITER, at);
        at = Math.max(at, delimiters.nextClearBit(delimiter));
        delimiter = delimiters.nextSetBit(at);
      } else if (c >= 'a' && c <= 'z') {
        append(c, at++);
      } else {
        foreign |= c >= 0x250;
        at = read(at);
      }
    }
    origins[length] = source.length();
    if (foreign) {
      replaceLookalikes();
    }
  }

  int length() {
    return length;
  }

  /** The character, or a line end outside the text. */
  char at(int index) {
    return index >= 0 && index < length ? chars[index] : '\n';
  }

  /** Where the character begins in the source. The index after the last gives the source's end. */
  int origin(int index) {
    return origins[index];
  }

  /** The first character that comes from the source's offset or a later one. */
  int indexOf(int sourceOffset) {
    int found = Arrays.binarySearch(origins, 0, length, sourceOffset);
    return found < 0 ? -found - 1 : found;
  }

  boolean isLetter(int index) {
    return isWordCharacter(at(index));
  }

  static boolean isWordCharacter(char c) {
    if (c < 0x80) {
      return ASCII_WORD_CHARACTERS[c];
    }
    return Character.isLetterOrDigit(c) || (c >= 0x0900 && c <= 0x0EFF);
  }

  boolean wasCapital(int index) {
    return index < length && Character.isUpperCase(source.charAt(origins[index]));
  }

  boolean startsWith(String prefix, int index) {
    for (int i = 0; i < prefix.length(); i++) {
      if (at(index + i) != prefix.charAt(i)) {
        return false;
      }
    }
    return true;
  }

  String text(int from, int to) {
    return new String(chars, from, to - from);
  }

  private int read(int at) {
    if (source.charAt(at) == '[') {
      if (source.startsWith(Neutraliser.MARK, at)) {
        append(GAP, at);
        return at + Neutraliser.MARK.length();
      }
      if (source.startsWith(Neutraliser.MASK, at)) {
        append('_', at);
        return at + Neutraliser.MASK.length();
      }
    }
    Escape escape = Escapes.at(source, at);
    if (escape != null) {
      escape.text().codePoints().forEach(point -> appendFolded(point, at));
      return escape.end();
    }
    int point = source.codePointAt(at);
    appendFolded(point, at);
    return at + Character.charCount(point);
  }

  private void appendFolded(int point, int origin) {
    String canonical = Folding.canonical(point);
    for (int i = 0; i < canonical.length(); i++) {
      char c = canonical.charAt(i);
      char last = at(length - 1);
      boolean repeated =
          c == ' ' ? last == ' ' || last == '\n' : c == '\n' && last == c && at(length - 2) == c;
      if (!repeated) {
        append(c, origin);
      }
    }
  }

  private void append(char c, int origin) {
    if (length + 1 == chars.length) {
      chars = Arrays.copyOf(chars, length * 2);
      origins = Arrays.copyOf(origins, length * 2);
    }
    chars[length] = c;
    origins[length++] = origin;
  }

  /** In a word that mixes alphabets, replaces each foreign letter with the one it looks like. */
  private void replaceLookalikes() {
    for (int start = 0; start < length; start++) {
      int end = start;
      int latin = 0;
      int lookalikes = 0;
      for (; isLetter(end); end++) {
        latin += chars[end] >= 'a' && chars[end] <= 'z' ? 1 : 0;
        lookalikes += mayPassForLatin(chars[end]) ? 1 : 0;
      }
      if (latin > 0 && lookalikes > 0) {
        unmix(start, end);
      }
      start = end;
    }
  }

  private void unmix(int start, int end) {
    char[] word = Arrays.copyOfRange(chars, start, end);
    boolean cyrillic = false;
    for (int i = 0; i < word.length; i++) {
      if (mayPassForLatin(word[i])) {
        char written = wasCapital(start + i) ? Character.toUpperCase(word[i]) : word[i];
        char lookalike = Folding.latinLookalike(written);
        cyrillic |= lookalike == 0 && word[i] >= 'а' && word[i] <= 'я';
        word[i] = lookalike == 0 ? word[i] : lookalike;
      }
    }
    for (int i = start; i < end; i++) {
      int twin = "aceopxykmthb".indexOf(chars[i]);
      chars[i] = !cyrillic ? word[i - start] : twin < 0 ? chars[i] : "асеорхукмтнв".charAt(twin);
    }
  }

  /** Whether the letter is phonetic, Greek, Cyrillic, Armenian, Cherokee or Lisu. */
  private static boolean mayPassForLatin(char c) {
    return c >= 0x250
        && (c < 0x590
            || (c >= 0x13A0 && c < 0x1400)
            || (c >= 0xA4D0 && c < 0xA500)
            || (c >= 0xAB70 && c < 0xABC0));
  }
}
