package dev.lazaret.worker.browser;

import dev.lazaret.wire.RemovalRule;
import dev.lazaret.worker.Colour;
import dev.lazaret.worker.Legibility;
import dev.lazaret.worker.image.Pixels;
import java.awt.Rectangle;
import java.awt.geom.Rectangle2D;
import java.util.BitSet;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Judges a word by two pictures of the window: one with its ink, and one without. */
final class WordInk {
  /** The share of the font's size that a letter's ink must span. An underline spans less. */
  private static final double MIN_HEIGHT = 0.3;

  /** Letters of other scripts can be flat. */
  private static final double MIN_HEIGHT_ELSEWHERE = 0.12;

  private static final Pattern ALPHABETIC =
      Pattern.compile("[\\p{IsLatin}\\p{IsGreek}\\p{IsCyrillic}\\p{Punct}\\d]+");

  /** Edges per unit of ink, over one em. Print has 5 to 20; a blur or a blot has next to none. */
  private static final double MIN_SHARPNESS = 2.2;

  /** A background with edges this strong, beside those of the ink, drowns the letters. */
  private static final double MAX_CLUTTER = 0.9;

  private final PlacedWord word;
  private final Pixels with;
  private final Pixels without;
  private final Rectangle area;
  private final int cells;
  private final boolean across;
  private final BitSet[] rows;
  private final BitSet[] columns;
  private final BitSet touched = new BitSet();
  private long mass;
  private long edges;
  private long clutter;

  WordInk(PlacedWord word, Pixels with, Pixels without) {
    this.word = word;
    this.with = with;
    this.without = without;
    Rectangle2D box = word.box();
    int left = (int) Math.round(box.getX());
    int top = (int) Math.round(box.getY());
    area =
        new Rectangle(
                left,
                top,
                Math.max(1, (int) Math.round(box.getMaxX()) - left),
                (int) Math.round(box.getMaxY()) - top)
            .intersection(new Rectangle(with.width(), with.height()));
    across = word.measurement().upright() || box.getWidth() >= box.getHeight();
    cells = Math.max(1, (int) word.word().text.codePoints().filter(WordInk::takesRoom).count());
    rows = Stream.generate(BitSet::new).limit(cells).toArray(BitSet[]::new);
    columns = Stream.generate(BitSet::new).limit(cells).toArray(BitSet[]::new);
    for (int y = area.y; y < area.y + area.height; y++) {
      scan(y);
    }
  }

  private static boolean takesRoom(int letter) {
    int type = Character.getType(letter);
    return type != Character.FORMAT && type != Character.NON_SPACING_MARK;
  }

  private void scan(int y) {
    Rectangle2D box = word.box();
    long rowClutter = 0;
    boolean inked = false;
    for (int x = area.x; x < area.x + area.width; x++) {
      int ink = ink(x, y);
      mass += ink;
      if (ink > 0) {
        touched.set((x - area.x) * cells / area.width);
      }
      if (x > area.x) {
        edges += Math.abs(ink - ink(x - 1, y));
        rowClutter += distance(without.at(x, y), without.at(x - 1, y));
      }
      if (ink > 0 && standsOut(with.at(x, y), without.at(x, y))) {
        double along =
            across
                ? (x + 0.5 - box.getX()) / box.getWidth()
                : (y + 0.5 - box.getY()) / box.getHeight();
        int cell = Math.max(0, Math.min(cells - 1, (int) (along * cells)));
        rows[cell].set(y - area.y);
        columns[cell].set(x - area.x);
        inked = true;
      }
    }
    clutter += inked ? rowClutter : 0;
  }

  private int ink(int x, int y) {
    return distance(with.at(x, y), without.at(x, y));
  }

  static int distance(int one, int other) {
    int most = 0;
    for (int shift = 0; shift < 24 && one != other; shift += 8) {
      most = Math.max(most, Math.abs((one >> shift & 255) - (other >> shift & 255)));
    }
    return most;
  }

  private static boolean standsOut(int ink, int behind) {
    // Colours this far apart always do, which spares most pixels the arithmetic.
    return distance(ink, behind) > 100
        || Legibility.standsOut(Colour.ofRgb(ink), Colour.ofRgb(behind));
  }

  /** Null if the word can be read. */
  @Nullable Hiding hiding() {
    int letters = word.word().letters();
    if (letters == 0) {
      boolean inked = Stream.of(rows).anyMatch(row -> !row.isEmpty());
      return inked || (word.word().isPicture() && mass > 0) ? null : cause();
    }
    boolean sharp = edges * Math.max(12, word.em()) >= MIN_SHARPNESS * mass;
    boolean inked = inkedCells() > Legibility.MIN_SHARE_IN_VIEW * Math.min(letters, cells);
    if (inked && !sharp && letters > 1) {
      return Objects.requireNonNullElse(
          word.measurement().suspect(),
          new Hiding(RemovalRule.COVERED, "a blot in place of letters"));
    }
    if (inked
        && letters > 1
        && clutter > MAX_CLUTTER * edges * (word.measurement().shadow() ? 3 : 1)) {
      return new Hiding(RemovalRule.COVERED, "printed over other marks");
    }
    if (inked && lacksADigit()) {
      return Objects.requireNonNullElse(
          word.measurement().suspect(), new Hiding(RemovalRule.COVERED, "a digit is out of sight"));
    }
    return inked ? null : cause();
  }

  /** A number is another number without one of its digits. */
  private boolean lacksADigit() {
    String text = word.word().text;
    return word.measurement().upright()
        && text.matches("\\p{Sc}?\\d[\\d.,]*")
        && IntStream.range(0, cells)
            .anyMatch(i -> Character.isDigit(text.charAt(i)) && !touched.get(i));
  }

  private int inkedCells() {
    double least =
        word.em()
            * (ALPHABETIC.matcher(word.word().text).matches() ? MIN_HEIGHT : MIN_HEIGHT_ELSEWHERE);
    boolean flat = !word.measurement().upright() || word.word().text.matches("[一二ー]+");
    int count = 0;
    for (int i = 0; i < cells; i++) {
      count +=
          Math.max(rows[i].cardinality(), flat ? columns[i].cardinality() : 0) >= least ? 1 : 0;
    }
    return count;
  }

  private Hiding cause() {
    Measurement measurement = word.measurement();
    if (measurement.suspect() != null) {
      return measurement.suspect();
    } else if (area.isEmpty()) {
      return new Hiding(RemovalRule.OFF_PAGE, "outside the window");
    }
    int behind = without.at((int) area.getCenterX(), (int) area.getCenterY());
    boolean sharp = edges * Math.max(12, word.em()) >= MIN_SHARPNESS * mass;
    if (!standsOut(measurement.rgb(), behind)) {
      return new Hiding(
          RemovalRule.LOW_CONTRAST, measurement.colour() + " on " + Colour.ofRgb(behind).hex());
    } else if (!sharp) {
      return new Hiding(RemovalRule.BLURRED, "its ink has no edges");
    }
    return measurement.rounded() == null
        ? new Hiding(RemovalRule.COVERED, "its ink does not reach the screen")
        : new Hiding(RemovalRule.CLIPPED, measurement.rounded());
  }

  /** The word alone, black on white; or a picture as it is shown. */
  Pixels drawn() {
    int[] rgb = new int[area.width * area.height];
    int strongest = 1;
    for (int i = 0; i < rgb.length; i++) {
      int x = area.x + i % area.width;
      int y = area.y + i / area.width;
      rgb[i] = word.word().isPicture() ? with.at(x, y) : ink(x, y);
      strongest = Math.max(strongest, rgb[i]);
    }
    for (int i = 0; i < rgb.length && !word.word().isPicture(); i++) {
      rgb[i] = 0x010101 * (255 - 255 * rgb[i] / strongest);
    }
    return new Pixels(area.width, area.height, rgb);
  }
}
