package dev.lazaret.injection;

/**
 * A sentence, line or cell of a {@link FoldedText}: the unit that is scored and cut.
 *
 * @param before what parts it from the one before
 */
record Sentence(int start, int end, Break before) {
  /**
   * Ordered from the weakest to the strongest. {@code WALL} is a delimiter, such as a cell's edge.
   */
  enum Break {
    SPACE,
    LINE,
    PARAGRAPH,
    GAP,
    WALL;

    /** How the encoder was shown this break in training. */
    String sign() {
      return this == SPACE ? "" : this == LINE ? "| " : "¶ ";
    }
  }
}
