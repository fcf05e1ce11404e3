package dev.lazaret.worker.pdf;

import dev.lazaret.worker.image.Ocr;
import dev.lazaret.worker.pdf.layout.RotatedCoordinates;
import java.awt.geom.Rectangle2D;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The words that our own OCR read on a page, for comparison with the file's text layer. */
final class PageOcrText {
  /** Tesseract is seldom wrong about a word that it is this sure of. */
  private static final double SURE = 88;

  private static final Pattern FIGURE = Pattern.compile("\\d(?:[.,](?=\\d))?");

  private final SpatialIndex<Ocr.Found> words;

  PageOcrText(DisplayedPage page, List<Ocr.Found> found) {
    words = new SpatialIndex<>(page.bounds(), found, PageOcrText::box);
  }

  static Rectangle2D box(Ocr.Found word) {
    return RotatedCoordinates.rectangle(word.letter().box());
  }

  /** Returns whether most of a line is what the picture says. */
  boolean confirms(OcrLayerLine line) {
    String claimed = GlyphGroups.letters(GlyphGroups.text(line.glyphs()));
    return distance(claimed, text(at(line.box()))) * 3 <= claimed.length();
  }

  /** Returns whether there are several words under a line, and most of them are beyond doubt. */
  boolean readsClearly(OcrLayerLine line) {
    List<Ocr.Found> there = at(line.box());
    long sure = there.stream().filter(PageOcrText::isSure).count();
    return sure >= 3 && sure * 4 >= there.size() * 3L;
  }

  boolean passesOver(OcrLayerLine line) {
    return at(line.box()).isEmpty();
  }

  /**
   * Returns whether a place is under a line that has all the words there, however it spaces them.
   */
  boolean holds(OcrLayerLine line, Rectangle2D place) {
    return overlaps(line.box(), place)
        && GlyphGroups.letters(GlyphGroups.text(line.glyphs())).contains(text(at(line.box())));
  }

  /** Returns whether the picture clearly says something else where a word of a line stands. */
  boolean contradicts(List<Glyph> word, OcrLayerLine line) {
    List<Ocr.Found> there = at(GlyphGroups.box(word));
    if (text(there).isEmpty() || !there.stream().allMatch(PageOcrText::isSure)) {
      return false;
    }
    String claimed = GlyphGroups.letters(GlyphGroups.text(word));
    // Two readings of a word may differ in a letter. In an amount, a single digit can be a fraud.
    return figuresDiffer(word, line)
        || (text(there).length() > 1
            && distance(claimed, text(at(line.box()))) > Math.max(1, claimed.length() / 4));
  }

  /** Compares the whole line first, since a layer need not put each word exactly on its print. */
  boolean figuresDiffer(List<Glyph> word, OcrLayerLine line) {
    String claimed = figures(GlyphGroups.text(word));
    List<Ocr.Found> there = at(GlyphGroups.box(word));
    return !figures(GlyphGroups.text(line.glyphs())).equals(figures(spelling(at(line.box()))))
        && !claimed.equals(figures(spelling(there)))
        && there.stream().noneMatch(found -> claimed.equals(figures(found.letter().text())))
        && !figures(asDigits(GlyphGroups.text(word))).equals(figures(asDigits(spelling(there))));
  }

  /** In a code such as "A1B0", print does not tell a digit from the letter that resembles it. */
  private static String asDigits(String text) {
    return text.replaceAll("[lIi|]", "1")
        .replaceAll("[Oo]", "0")
        .replace('S', '5')
        .replace('B', '8');
  }

  static boolean isSure(Ocr.Found word) {
    return word.confidence() >= SURE;
  }

  /**
   * Returns the digits, and the points between them. OCR takes a comma for a point too often to
   * count.
   */
  private static String figures(String text) {
    return FIGURE
        .matcher(GlyphText.folded(text).replace(" ", ""))
        .results()
        .map(figure -> figure.group().replace(',', '.'))
        .collect(Collectors.joining());
  }

  private List<Ocr.Found> at(Rectangle2D box) {
    return words.at(box, 200).stream().filter(word -> overlaps(box(word), box)).toList();
  }

  /**
   * Compares the overlap with the smaller box on each axis. Beside a table's rules, OCR gives a
   * word several times the height of the long line that it stands in.
   */
  static boolean overlaps(Rectangle2D one, Rectangle2D other) {
    Rectangle2D common = one.createIntersection(other);
    double most =
        Math.min(one.getWidth(), other.getWidth()) * Math.min(one.getHeight(), other.getHeight());
    return !common.isEmpty() && Rectangles.size(common) > 0.35 * most;
  }

  private static String text(List<Ocr.Found> words) {
    return GlyphGroups.letters(spelling(words));
  }

  private static String spelling(List<Ocr.Found> words) {
    return words.stream().map(word -> word.letter().text()).collect(Collectors.joining());
  }

  /** Returns the fewest edits that make {@code part} a piece of {@code whole}. */
  private static int distance(String part, String whole) {
    var previous = new int[whole.length() + 1];
    for (int i = 1; i <= part.length(); i++) {
      var row = new int[whole.length() + 1];
      row[0] = i;
      for (int j = 1; j <= whole.length(); j++) {
        int change = part.charAt(i - 1) == whole.charAt(j - 1) ? 0 : 1;
        row[j] = Math.min(previous[j - 1] + change, Math.min(previous[j], row[j - 1]) + 1);
      }
      previous = row;
    }
    return Arrays.stream(previous).min().orElseThrow();
  }
}
