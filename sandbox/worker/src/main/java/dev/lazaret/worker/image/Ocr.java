package dev.lazaret.worker.image;

import dev.lazaret.wire.Box;
import dev.lazaret.wire.Failure;
import dev.lazaret.wire.Job;
import dev.lazaret.wire.Place;
import dev.lazaret.wire.RemovalRule;
import dev.lazaret.worker.Legibility;
import dev.lazaret.worker.ReaderInput;
import dev.lazaret.worker.ReadingBuilder;
import dev.lazaret.worker.UnreadableException;
import dev.lazaret.worker.WorkClock;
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

  /** A reading with less confidence than this may be of text that is turned. */
  private static final double UPRIGHT_CONFIDENCE = 70;

  /** Words that are read with less confidence than this are gibberish. */
  private static final double GIBBERISH_CONFIDENCE = 55;

  /** A few words have this many strokes. A photograph has none that stand in a line. */
  private static final int PRINT_STROKES = 20;

  /**
   * What the first reading skipped is mostly drawings and dirt, so the second needs this
   * confidence.
   */
  private static final double LEFTOVER_CONFIDENCE = 80;

  /** A word, positioned in points, and Tesseract's confidence from 0 to 100. */
  public record Found(Letter letter, double confidence) {}

  /** The words of a picture after the quarter turns clockwise that read best. */
  private record Upright(List<Word> words, Pixels picture, int turns) {}

  private final boolean enabled;
  private final OcrBudget budget;
  private final Tesseract tesseract;
  private final ReadingBuilder out;
  private final Set<Place> unread = new HashSet<>();
  private boolean failed;

  public Ocr(ReaderInput input, ReadingBuilder out) {
    this(input.job(), input.clock(), out);
  }

  public Ocr(ReadingBuilder out) {
    this(out.job(), out.clock(), out);
  }

  private Ocr(Job job, WorkClock clock, ReadingBuilder out) {
    enabled = job.options().ocr() && Tesseract.installed();
    budget = new OcrBudget(job, clock);
    tesseract = new Tesseract(budget);
    this.out = out;
  }

  public boolean enabled() {
    return enabled;
  }

  public boolean available() {
    return enabled && hasTime();
  }

  public boolean hasTime() {
    return budget.millisLeft() > 0;
  }

  /** Records that a picture may hold text that was not read. */
  public void reportUnread(Place place) {
    if (enabled) {
      unread.add(place);
      if (hasTime()) {
        out.remove(RemovalRule.UNREADABLE_PART, place, "", "OCR failed");
      } else {
        out.remove(RemovalRule.OCR_TIMEOUT, place, "", "limits.time");
      }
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
    return recognise(picture)
        .map(upright -> place(upright.words(), upright.picture(), upright.turns(), points, place));
  }

  /**
   * Reads a picture whose words are to be delivered. Gibberish is left out, and print that could
   * not be read is reported.
   */
  public Optional<List<Found>> readPrint(Pixels picture, double points, Place place)
      throws IOException {
    return recognise(picture)
        .map(
            upright ->
                place(legible(upright, place), upright.picture(), upright.turns(), points, place));
  }

  private List<Word> legible(Upright reading, Place place) {
    List<Word> words = reading.words();
    boolean gibberish = confidence(words) < GIBBERISH_CONFIDENCE;
    var kept = new ArrayList<Word>();
    int doubtful = 0;
    for (List<Word> line : grouped(words, Word::line).values()) {
      double confidence = median(line, Word::confidence);
      if (!gibberish || confidence >= LEFTOVER_CONFIDENCE) {
        kept.addAll(line);
      }
      doubtful += confidence < GIBBERISH_CONFIDENCE ? letters(line) : 0;
    }
    // A signature or a stamp on a page that is otherwise read is no loss.
    if ((gibberish || doubtful >= Math.max(20, letters(words) / 8))
        && Math.max(
                TextLines.strokes(reading.picture(), 0), TextLines.strokes(reading.picture(), 1))
            >= PRINT_STROKES) {
      out.remove(RemovalRule.UNREAD_PICTURE, place, "", "OCR cannot make out the words");
    }
    return kept;
  }

  private Optional<Upright> recognise(Pixels picture) throws IOException {
    try {
      var best = new Upright(tesseract.words(picture), picture, 0);
      budget.pageRecognised();
      for (int turns : isUpright(best.words()) ? List.<Integer>of() : turnsToTry(best)) {
        Pixels turned = picture.turned(turns);
        List<Word> again = tesseract.words(turned);
        double toBeat = isSideways(best.words()) ? 0 : confidence(best.words()) + 10;
        if (!isSideways(again) && confidence(again) > Math.max(GIBBERISH_CONFIDENCE, toBeat)) {
          best = new Upright(again, turned, turns);
        }
        if (isUpright(best.words())) {
          break;
        }
      }
      return Optional.of(
          new Upright(withPalePrint(best.words(), best.picture()), best.picture(), best.turns()));
    } catch (Tesseract.Unfinished e) {
      failed = true;
      return Optional.empty();
    }
  }

  /** Tesseract has one threshold for a picture, and so misses grey print beside black. */
  private List<Word> withPalePrint(List<Word> words, Pixels picture) throws IOException {
    int line = words.isEmpty() ? 12 : Math.max(12, (int) (1.2 * median(words, Ocr::size)));
    Pixels rest = picture.without(words.stream().map(Word::box).toList());
    var all = new ArrayList<>(words);
    List<Rectangle> patches = words.isEmpty() ? List.of() : InkMask.print(rest, line);
    if (!patches.isEmpty()) {
      patches.forEach(patch -> patch.grow(patch.width, patch.height));
      all.addAll(leftovers(rest.only(patches), "+"));
    }
    // Faint words are read only to be reported, since each word is judged in the picture as it is.
    List<Rectangle> faint =
        TextLines.faint(rest).stream()
            .map(TextLines.Line::box)
            .filter(box -> all.stream().noneMatch(word -> word.box().intersects(box)))
            .toList();
    if (!faint.isEmpty()) {
      all.addAll(leftovers(rest.darkened(faint), "-"));
    }
    return all;
  }

  private List<Word> leftovers(Pixels picture, String prefix) throws IOException {
    return grouped(tesseract.words(picture), Word::line).values().stream()
        .filter(line -> median(line, Word::confidence) >= LEFTOVER_CONFIDENCE)
        .flatMap(List::stream)
        .map(
            word ->
                new Word(
                    word.text(),
                    word.box(),
                    word.confidence(),
                    prefix + word.paragraph(),
                    prefix + word.line()))
        .toList();
  }

  /** Tesseract's own detection of the orientation is slow, and often wrong about a few lines. */
  private static List<Integer> turnsToTry(Upright first) {
    int level = TextLines.strokes(first.picture(), 0);
    int upright = TextLines.strokes(first.picture(), 1);
    if (isSideways(first.words()) || upright > Math.max(level, PRINT_STROKES)) {
      return List.of(1, 3);
    }
    return level >= PRINT_STROKES / 2 || longer(first.words()).size() >= 3 ? List.of(2) : List.of();
  }

  private static boolean isUpright(List<Word> words) {
    return confidence(words) >= UPRIGHT_CONFIDENCE && !isSideways(words);
  }

  private static boolean isSideways(List<Word> words) {
    List<Word> longer = longer(words);
    return longer.size() >= 3 && median(longer, word -> word.box().width - word.box().height) < 0;
  }

  /** Short words count only where there are no others, since any speck may pass for one. */
  private static double confidence(List<Word> words) {
    List<Word> longer = longer(words);
    return words.isEmpty() ? 0 : median(longer.isEmpty() ? words : longer, Word::confidence);
  }

  private static List<Word> longer(List<Word> words) {
    return words.stream().filter(word -> word.text().length() > 2).toList();
  }

  private static int letters(List<Word> words) {
    return words.stream().mapToInt(word -> word.text().length()).sum();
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
