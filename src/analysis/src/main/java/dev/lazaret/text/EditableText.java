package dev.lazaret.text;

import java.util.BitSet;

/** A text in pieces, with edits that keep each character in its piece. */
final class EditableText {
  private final String text;
  private final int[] ends;
  private final char[] edited;
  private final BitSet dropped = new BitSet();

  EditableText(String text, int[] ends) {
    this.text = text;
    this.ends = ends;
    this.edited = text.toCharArray();
  }

  /** The text before any edit. */
  String text() {
    return text;
  }

  String piece(int index) {
    return text.substring(index == 0 ? 0 : ends[index - 1], ends[index]);
  }

  void drop(int from, int to) {
    dropped.set(from, to);
  }

  boolean isDropped(int index) {
    return dropped.get(index);
  }

  void replace(int index, char c) {
    edited[index] = c;
  }

  /** A new text with the edits applied. */
  EditableText edited() {
    var left = new StringBuilder(edited.length);
    int[] newEnds = new int[ends.length];
    int piece = 0;
    for (int i = 0; i <= edited.length; i++) {
      while (piece < ends.length && ends[piece] == i) {
        // A surrogate pair is not left split between two pieces.
        boolean splitsPair =
            i > 0
                && i < edited.length
                && !dropped.get(i)
                && Character.isSurrogatePair(edited[i - 1], edited[i]);
        newEnds[piece++] = left.length() + (splitsPair ? 1 : 0);
      }
      if (i < edited.length && !dropped.get(i)) {
        left.append(edited[i]);
      }
    }
    return new EditableText(left.toString(), newEnds);
  }
}
