package dev.lazaret.worker.pdf;

import dev.lazaret.worker.image.Ocr;
import dev.lazaret.worker.pdf.layout.Frame;
import java.awt.geom.Rectangle2D;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;

/** What our own OCR read on a page, to hold against what the file claims to be there. */
final class Transcript {
  /** Tesseract is seldom wrong about a word that it is this sure of. */
  private static final double SURE = 88;

  private final Neighbours<Ocr.Found> words;

  Transcript(Sheet sheet, List<Ocr.Found> found) {
    words = new Neighbours<>(sheet.bounds(), found, Transcript::box);
  }

  static Rectangle2D box(Ocr.Found word) {
    return Frame.rectangle(word.letter().box());
  }

  /** Whether most of a line is what the picture says. */
  boolean confirms(LayerLine line) {
    String claimed = Words.letters(Words.text(line.glyphs()));
    return distance(claimed, text(at(line.box()))) * 3 <= claimed.length();
  }

  /** Whether the picture clearly says something else where a word of a line stands. */
  boolean contradicts(List<Glyph> word, LayerLine line) {
    List<Ocr.Found> there = at(Words.box(word));
    if (text(there).length() < 2 || there.stream().anyMatch(found -> found.confidence() < SURE)) {
      return false;
    }
    String claimed = Words.letters(Words.text(word));
    // Two readings of a word may differ in a letter. In an amount, one digit is the whole fraud.
    int allowed = claimed.matches("\\d+") ? 0 : Math.max(1, claimed.length() / 4);
    return distance(claimed, text(at(line.box()))) > allowed;
  }

  private List<Ocr.Found> at(Rectangle2D box) {
    return words.at(box, 200).stream().filter(word -> overlaps(box(word), box)).toList();
  }

  static boolean overlaps(Rectangle2D one, Rectangle2D other) {
    return Math.max(Areas.share(one, other), Areas.share(other, one)) > 0.35;
  }

  private static String text(List<Ocr.Found> words) {
    return Words.letters(
        words.stream().map(word -> word.letter().text()).collect(Collectors.joining()));
  }

  /** The fewest edits that make {@code part} a piece of {@code whole}. */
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
