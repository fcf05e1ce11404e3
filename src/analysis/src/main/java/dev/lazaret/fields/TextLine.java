package dev.lazaret.fields;

import dev.lazaret.document.Location;
import dev.lazaret.text.Folding;
import java.text.Normalizer;
import java.util.List;
import java.util.stream.Collectors;

/**
 * The pieces of text that a reader sees side by side on one line.
 *
 * @param region a page, a table or a run of prose: positions compare only within one
 * @param top in points, or in lines of {@link #HEIGHT} where the format has no positions
 * @param lastTop the top of its last line, where wrapped lines were joined
 * @param continued whether it is a further line of the same table row
 */
record TextLine(
    int region, float top, float lastTop, float height, boolean continued, List<Piece> pieces) {
  static final float HEIGHT = 10;

  TextLine(int region, float top, float height, boolean continued, List<Piece> pieces) {
    this(region, top, top, height, continued, pieces);
  }

  /** A run of words, with a wide gap or a cell's border on each side. */
  record Piece(String text, String folded, float left, float right, Location location) {
    static Piece of(String written, float left, float right, Location location) {
      String text = Normalizer.normalize(written, Normalizer.Form.NFC);
      return new Piece(text, Folding.fold(text), left, right, location);
    }

    /** The width that both cover. A negative result is the gap between them. */
    float overlap(float otherLeft, float otherRight) {
      return Math.min(right, otherRight) - Math.max(left, otherLeft);
    }

    boolean sharesColumn(Piece other) {
      return overlap(other.left, other.right) > 0;
    }

    Piece joinedTo(Piece next) {
      return of(text + " " + next.text, left, next.right, location);
    }

    /** Some of its characters, placed as if all were equally wide. */
    Piece part(int from, int to) {
      float each = (right - left) / text.length();
      return new Piece(
          text.substring(from, to),
          folded.substring(from, to),
          left + from * each,
          left + to * each,
          location);
    }
  }

  /** This line and a lower one as one piece. */
  TextLine continuedAt(TextLine lower, Piece both) {
    return new TextLine(region, top, lower.top, height, continued, List.of(both));
  }

  Piece last() {
    return pieces.get(pieces.size() - 1);
  }

  String text() {
    return pieces.stream().map(Piece::text).collect(Collectors.joining("  "));
  }

  /** The blank space down to another line, in heights of this one. */
  float gapTo(TextLine lower) {
    return lower.region == region ? (lower.top - lastTop - height) / height : Float.MAX_VALUE;
  }
}
