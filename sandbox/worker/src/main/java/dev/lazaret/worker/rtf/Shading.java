package dev.lazaret.worker.rtf;

import dev.lazaret.worker.Colour;
import dev.lazaret.worker.Units;

/**
 * The background of a run, a paragraph or a cell.
 *
 * @param share how much of the pattern's colour is mixed into the fill, in hundredths of a percent
 */
record Shading(int fill, int pattern, int share) {
  static final Shading NONE = new Shading(-1, -1, 0);
  private static final double FULL = 10_000;

  /** Takes a control word without its prefix; any other word changes nothing. */
  Shading with(String word, int value) {
    // Colour 0 is no colour here, even in a table that defines it.
    int colour = value == 0 ? -1 : value;
    return switch (word) {
      case "cbpat", "cb" -> new Shading(colour, pattern, share);
      case "cfpat" -> new Shading(fill, colour, share);
      case "shading", "shdng" -> new Shading(fill, pattern, value);
      default -> this;
    };
  }

  Colour over(Colour behind, RtfHeaderTables definitions) {
    Colour filled = definitions.colour(fill);
    Colour ink = definitions.colour(pattern);
    return (ink == null ? Colour.BLACK : ink)
        .withAlpha(Units.clamp(share / FULL))
        .over(filled == null ? behind : filled);
  }
}
