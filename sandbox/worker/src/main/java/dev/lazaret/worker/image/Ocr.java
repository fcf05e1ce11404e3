package dev.lazaret.worker.image;

import dev.lazaret.wire.Box;
import dev.lazaret.wire.Failure;
import dev.lazaret.wire.Place;
import dev.lazaret.wire.RemovalRule;
import dev.lazaret.worker.Legibility;
import dev.lazaret.worker.ReaderInput;
import dev.lazaret.worker.ReadingBuilder;
import dev.lazaret.worker.UnreadableException;
import dev.lazaret.worker.image.Tesseract.Word;
import dev.lazaret.worker.pdf.layout.Letter;
import java.awt.Rectangle;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;

/** Reads the legible words in the pictures of one document. */
public final class Ocr {
  /** Below this confidence, over a whole line, Tesseract is reading texture or another script. */
  private static final double MIN_LINE_CONFIDENCE = 35;

  /** Text that is upside down or on its side is read with less confidence than this. */
  private static final double UPRIGHT_CONFIDENCE = 55;

  /**
   * What the first reading skipped is mostly drawings and dirt, so the second needs this
   * confidence.
   */
  private static final double LEFTOVER_CONFIDENCE = 80;

  /** A word, positioned in points, and Tesseract's confidence from 0 to 100. */
  public record Found(Letter letter, double confidence) {}

  private final boolean enabled;
  private final OcrBudget budget;
  private final Tesseract tesseract;
  private final ReadingBuilder out;
  private final Set<Place> unread = new HashSet<>();
  private boolean failed;

  public Ocr(ReaderInput input, ReadingBuilder out) {
    enabled = input.job().options().ocr() && Tesseract.installed();
    budget = new OcrBudget(input);
    tesseract = new Tesseract(budget);
    this.out = out;
  }

  public boolean enabled() {
    return enabled;
  }

  public boolean available() {
    return enabled && budget.millisLeft() > 0;
  }

  /** Records that a picture may hold text that was not read. */
  public void reportUnread(Place place) {
    if (enabled) {
      unread.add(place);
      out.remove(RemovalRule.UNREADABLE_PART, place, "", "OCR failed or ran out of time");
    } else {
      out.remove(RemovalRule.NO_OCR, place, "", "OCR is off, or Tesseract is not installed");
    }
  }

  /** Refuses a document of which OCR left nothing to deliver, so that it is not taken as blank. */
  public void finish(int pages) {
    if (!unread.isEmpty() && (unread.size() >= pages || out.nextBlock() == 0)) {
      if (budget.millisLeft() <= 0) {
        throw new UnreadableException(Failure.TIMEOUT);
      }
      if (failed) {
        throw new UnreadableException(Failure.WORKER_CRASHED);
      }
    }
  }

  /**
   * Reads a picture and reports its faint words.
   *
   * @param points the size of a pixel
   * @return nothing if the time ran out or Tesseract failed
   */
  public Optional<List<Found>> read(Pixels picture, double points, Place place) throws IOException {
    try {
      List<Word> words = tesseract.words(picture);
      budget.pageRecognised();
      int turns = seemsTurned(words) ? tesseract.quarterTurns(picture) : 0;
      if (turns != 0) {
        Pixels upright = picture.turned(turns);
        List<Word> again = tesseract.words(upright);
        if (!seemsTurned(again)) {
          return Optional.of(place(withPalePrint(again, upright), upright, turns, points, place));
        }
      }
      return Optional.of(place(withPalePrint(words, picture), picture, 0, points, place));
    } catch (Tesseract.Unfinished e) {
      failed = true;
      return Optional.empty();
    }
  }

  /** Tesseract has one threshold for a picture, and so misses grey print beside black. */
  private List<Word> withPalePrint(List<Word> words, Pixels picture) throws IOException {
    if (words.isEmpty()) {
      return words;
    }
    int line = Math.max(12, (int) (1.2 * median(words, Ocr::size)));
    Pixels rest = picture.without(words.stream().map(Word::box).toList());
    List<Rectangle> patches = InkMask.print(rest, line);
    if (patches.isEmpty()) {
      return words;
    }
    patches.forEach(patch -> patch.grow(patch.width, patch.height));
    var all = new ArrayList<>(words);
    for (List<Word> more : grouped(tesseract.words(rest.only(patches)), Word::line).values()) {
      if (median(more, Word::confidence) >= LEFTOVER_CONFIDENCE) {
        more.forEach(
            word ->
                all.add(
                    new Word(
                        word.text(),
                        word.box(),
                        word.confidence(),
                        "+" + word.paragraph(),
                        "+" + word.line())));
      }
    }
    return all;
  }

  private static boolean seemsTurned(List<Word> words) {
    List<Word> longer = words.stream().filter(word -> word.text().length() > 2).toList();
    return longer.size() >= 3
        && (median(longer, Word::confidence) < UPRIGHT_CONFIDENCE
            || median(longer, word -> word.box().width - word.box().height) < 0);
  }

  private List<Found> place(
      List<Word> words, Pixels picture, int turns, double points, Place place) {
    // The turned picture has its origin in another corner of the page.
    int left = turns == 1 || turns == 2 ? picture.width() : 0;
    int top = turns >= 2 ? picture.height() : 0;
    Map<String, Double> paragraphSizes = new LinkedHashMap<>();
    grouped(words, Word::paragraph)
        .forEach((name, all) -> paragraphSizes.put(name, median(all, Ocr::size)));
    double usual = words.isEmpty() ? 0 : median(words, Ocr::size);
    var found = new ArrayList<Found>();
    for (List<Word> line : grouped(words, Word::line).values()) {
      if (median(line, Word::confidence) < MIN_LINE_CONFIDENCE) {
        continue;
      }
      double size =
          snapped(
              snapped(
                  median(line, Ocr::size),
                  paragraphSizes.getOrDefault(line.get(0).paragraph(), usual)),
              usual);
      double baseline = median(line, word -> word.box().getMaxY() - descent(word) * size);
      var faint = new ArrayList<Letter>();
      for (Word word : line) {
        var letter =
            new Letter(
                word.text(),
                (360 - 90 * turns) % 360,
                (float) ((word.box().x - left) * points),
                (float) ((baseline - top) * points),
                (float) (word.box().width * points),
                (float) (size * points),
                false,
                true,
                found.size(),
                null);
        if (InkMask.of(picture, word.box()).standsOut()) {
          found.add(new Found(letter, word.confidence()));
        } else {
          faint.add(letter);
        }
      }
      faint.stream()
          .map(Letter::box)
          .reduce(Box::union)
          .ifPresent(
              box ->
                  out.remove(
                      RemovalRule.FAINT,
                      place,
                      faint.stream().map(Letter::text).collect(Collectors.joining(" ")),
                      "contrast under " + Legibility.MIN_CONTRAST,
                      box));
    }
    return found;
  }

  /** Sizes are estimates, and small differences must not part paragraphs or make headings. */
  private static double snapped(double size, double usual) {
    return Math.abs(size - usual) < 0.18 * usual ? usual : size;
  }

  /** Returns the font size, from the height of the ink and the letters that reach up or down. */
  private static double size(Word word) {
    boolean low = word.text().matches("[acegm-su-z.,:;]+");
    return Math.max(1, word.box().height) / ((low ? 0.52 : 0.72) + descent(word));
  }

  private static double descent(Word word) {
    return word.text().matches(".*[gjpqy(){}|@].*") ? 0.21 : word.text().contains(",") ? 0.13 : 0;
  }

  private static Map<String, List<Word>> grouped(List<Word> words, Function<Word, String> key) {
    return words.stream()
        .collect(Collectors.groupingBy(key, LinkedHashMap::new, Collectors.toList()));
  }

  private static double median(List<Word> words, ToDoubleFunction<Word> measure) {
    return words.stream().mapToDouble(measure).sorted().toArray()[words.size() / 2];
  }
}
