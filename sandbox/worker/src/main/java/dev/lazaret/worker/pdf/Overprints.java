package dev.lazaret.worker.pdf;

import dev.lazaret.wire.RemovalRule;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;

/** Deals with visible glyphs that are printed on one another. */
final class Overprints {
  /**
   * A word is illegible when other letters cover each of its own this many times over. One line
   * printed on another gives about 0.7, and can still be read.
   */
  private static final double HEAP = 1.15;

  private static final int MAX_NEIGHBOURS = 48;

  private Overprints() {}

  /**
   * Marks the glyphs that repeat another, and hides the words that overprinting makes illegible.
   */
  static void resolve(DisplayedPage page, List<Glyph> glyphs) {
    List<Glyph> shown = glyphs.stream().filter(Glyph::shown).toList();
    var neighbours = new SpatialIndex<>(page.bounds(), shown, glyph -> glyph.box);
    var crowded = new HashMap<Glyph, List<Glyph>>();
    for (Glyph glyph : shown) {
      List<Glyph> others = neighbours.at(glyph.box, MAX_NEIGHBOURS);
      if (others.size() > 1) {
        crowded.put(glyph, others);
      }
      for (Glyph other : others) {
        glyph.repeat |= other.order < glyph.order && !other.repeat && other.coincides(glyph);
      }
    }
    // A covered or invisible copy of a visible word hides nothing, so it is not reported.
    for (List<Glyph> word :
        GlyphGroups.of(glyphs.stream().filter(glyph -> !glyph.shown()).toList())) {
      if (word.stream()
          .allMatch(
              glyph ->
                  neighbours
                      .at(Rectangles.grown(glyph.box, 0.35 * glyph.size()), MAX_NEIGHBOURS)
                      .stream()
                      .anyMatch(glyph::shadows))) {
        word.forEach(glyph -> glyph.repeat = true);
      }
    }
    var heaps = new ArrayList<Glyph>();
    for (List<Glyph> word : GlyphGroups.of(crowded.isEmpty() ? List.of() : shown)) {
      double covered = 0;
      double area = 0;
      for (Glyph glyph : word) {
        area += Rectangles.size(glyph.box);
        covered +=
            Rectangles.size(glyph.box) * depth(glyph, crowded.getOrDefault(glyph, List.of()));
      }
      // One sign of a formula may lie under a root and an accent.
      if (covered > (word.size() > 2 ? HEAP : 2 * HEAP) * area) {
        heaps.addAll(word);
      }
    }
    heaps.forEach(glyph -> glyph.hide(RemovalRule.COVERED, "letters printed on one another"));
  }

  private static double depth(Glyph glyph, List<Glyph> others) {
    double depth =
        others.size() == MAX_NEIGHBOURS
                && glyph.size() < 2 * others.get(0).size()
                && others.get(0).order != glyph.order
            ? 0.5
            : 0;
    for (Glyph other : others) {
      if (other.order != glyph.order && !other.repeat && !other.coincides(glyph)) {
        double ratio = other.size() / glyph.size();
        // The box of a slanted letter is mostly empty, and a watermark does not obscure body text.
        boolean level = other.matrix.getScaleX() * other.matrix.getShearY() == 0;
        depth +=
            ratio > 0.5 && ratio < 2
                ? (level ? 1 : 0.5) * Rectangles.share(glyph.box, other.box)
                : 0;
      }
    }
    return depth;
  }
}
