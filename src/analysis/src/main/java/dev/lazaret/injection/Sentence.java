package dev.lazaret.injection;

/**
 * A sentence, line or cell of a {@link FoldedText}: the unit that is scored and cut.
 *
 * @param before what parts it from the one before
 */
record Sentence(int start, int end, Break before) {
  /** From the weakest to the strongest. */
  enum Break {
    SPACE,
    LINE,
    PARAGRAPH,
    GAP,
    WALL
  }
}
