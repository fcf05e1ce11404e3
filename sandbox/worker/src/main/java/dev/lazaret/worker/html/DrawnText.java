package dev.lazaret.worker.html;

import dev.lazaret.wire.Block;
import dev.lazaret.wire.Place;
import dev.lazaret.wire.RemovalRule;
import dev.lazaret.worker.ReadingBuilder;
import dev.lazaret.worker.browser.Hiding;
import dev.lazaret.worker.browser.PageWord;
import dev.lazaret.worker.browser.Snapshot;
import dev.lazaret.worker.image.Ocr;
import dev.lazaret.worker.image.Pixels;
import java.awt.Graphics2D;
import java.awt.Rectangle;
import java.awt.RenderingHints;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jsoup.nodes.TextNode;

/** Reads by OCR what the tree cannot vouch for: a canvas, and words in a font of the page's own. */
final class DrawnText {
  /** About what Tesseract reads in two seconds. Further words are reported as unread. */
  private static final int MAX_WORDS = 1500;

  private static final int SHEET_WIDTH = 2400;
  private static final int LINE = 44;
  private static final int SPACE = 20;
  private static final int MAX_CANVASES = 4;

  /** Tesseract misreads small digits now and then, but seldom with this confidence. */
  private static final double SURE = 85;

  private final Ocr ocr;
  private final ReadingBuilder out;

  DrawnText(Ocr ocr, ReadingBuilder out) {
    this.ocr = ocr;
    this.out = out;
  }

  /** Hides the words that their font draws as something else. */
  void checkFonts(Snapshot page) {
    Map<String, List<PageWord>> alike = new LinkedHashMap<>();
    for (PageWord word : page.words()) {
      // The installed model reads Latin letters, and needs a few of them.
      if (word.drawn != null && folded(word.text).matches("[a-z\\d]{3,}|\\d+")) {
        alike.computeIfAbsent(word.font + " " + word.text, unused -> new ArrayList<>()).add(word);
      } else if (word.drawn != null && word.letters() > 2) {
        word.inDoubt = true;
      }
    }
    List<List<PageWord>> checked = alike.values().stream().limit(MAX_WORDS).toList();
    if (checked.isEmpty()) {
      return;
    }
    List<Rectangle> slots = slots(checked);
    Optional<List<Ocr.Found>> found = read(sheet(checked, slots));
    if (found.isPresent() && alike.size() > MAX_WORDS) {
      ocr.reportUnread(Place.NOWHERE);
    }
    found.ifPresent(all -> hideMismatches(page, checked, slots, all));
  }

  private static void hideMismatches(
      Snapshot page, List<List<PageWord>> checked, List<Rectangle> slots, List<Ocr.Found> all) {
    Set<PageWord> right = new HashSet<>();
    Set<PageWord> wrong = new HashSet<>();
    for (int i = 0; i < checked.size(); i++) {
      Rectangle slot = slots.get(i);
      List<Ocr.Found> inSlot =
          all.stream()
              .filter(
                  each ->
                      slot.contains(
                          each.letter().x() + each.letter().width() / 2,
                          each.letter().baseline() - 4))
              .toList();
      String drawn =
          folded(inSlot.stream().map(each -> each.letter().text()).collect(Collectors.joining()));
      String written = folded(checked.get(i).get(0).text);
      boolean sure =
          !inSlot.isEmpty() && inSlot.stream().allMatch(each -> each.confidence() >= SURE);
      boolean alike = 2 * commonLetters(written, drawn) > written.length();
      boolean otherNumber =
          written.matches("\\d+") && drawn.matches("\\d+") && !drawn.equals(written);
      if (sure && (otherNumber || (!alike && written.length() > 2 && drawn.length() > 2))) {
        checked.get(i).forEach(word -> mismatch(word, drawn));
      } else if (written.length() > 2) {
        (alike ? right : wrong).addAll(checked.get(i));
      }
    }
    // One doubtful word among right ones is the fault of OCR. Two in a row are the font's.
    page.document()
        .nodeStream(TextNode.class)
        .forEach(text -> hideRuns(page.words(text), right, wrong));
  }

  private static void hideRuns(List<PageWord> words, Set<PageWord> right, Set<PageWord> wrong) {
    int from = 0;
    for (int to = 0; to <= words.size(); to++) {
      if (to == words.size() || right.contains(words.get(to))) {
        List<PageWord> run = words.subList(from, to);
        if (run.stream().filter(wrong::contains).count() >= (run.size() == words.size() ? 1 : 2)) {
          run.stream().filter(PageWord::isSeen).forEach(word -> mismatch(word, "other letters"));
        }
        from = to + 1;
      }
    }
  }

  private static void mismatch(PageWord word, String drawn) {
    word.hiding =
        new Hiding(
            RemovalRule.TEXT_MISMATCH, "its font or filter draws " + drawn + ": " + word.font);
  }

  /** The text of the canvases in view, as paragraphs. */
  List<Block> canvases(Snapshot page) {
    List<Pixels> pictures =
        page.words().stream()
            .filter(PageWord::isPicture)
            .map(word -> word.drawn)
            .filter(Objects::nonNull)
            .filter(picture -> IntStream.of(picture.rgb()).anyMatch(rgb -> rgb != picture.rgb()[0]))
            .toList();
    if (pictures.size() > MAX_CANVASES) {
      ocr.reportUnread(Place.NOWHERE);
    }
    List<Block> blocks = new ArrayList<>();
    for (Pixels picture : pictures.subList(0, Math.min(pictures.size(), MAX_CANVASES))) {
      List<Ocr.Found> words = read(Pixels.onPaper(image(picture), 2)).orElse(List.of());
      if (!words.isEmpty()) {
        out.markOcr();
        blocks.add(
            Block.paragraph(
                words.stream().map(word -> word.letter().text()).collect(Collectors.joining(" ")),
                Place.NOWHERE));
      }
    }
    return blocks;
  }

  private Optional<List<Ocr.Found>> read(Pixels picture) {
    try {
      Optional<List<Ocr.Found>> found =
          ocr.available() ? ocr.read(picture, 1, Place.NOWHERE) : Optional.empty();
      if (found.isEmpty()) {
        ocr.reportUnread(Place.NOWHERE);
      }
      return found;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static List<Rectangle> slots(List<List<PageWord>> words) {
    List<Rectangle> slots = new ArrayList<>();
    int x = SPACE;
    int y = SPACE;
    for (List<PageWord> alike : words) {
      Pixels drawn = Objects.requireNonNull(alike.get(0).drawn);
      int width = Math.min(SHEET_WIDTH - 2 * SPACE, drawn.width() * LINE / drawn.height());
      if (x + width > SHEET_WIDTH - SPACE) {
        x = SPACE;
        y += LINE + SPACE;
      }
      slots.add(new Rectangle(x, y, width, LINE));
      x += width + SPACE;
    }
    return slots;
  }

  private static Pixels sheet(List<List<PageWord>> words, List<Rectangle> slots) {
    var sheet =
        new BufferedImage(
            SHEET_WIDTH, slots.get(slots.size() - 1).y + LINE + SPACE, BufferedImage.TYPE_INT_RGB);
    Graphics2D pen = sheet.createGraphics();
    pen.fillRect(0, 0, sheet.getWidth(), sheet.getHeight());
    pen.setRenderingHint(
        RenderingHints.KEY_INTERPOLATION, RenderingHints.VALUE_INTERPOLATION_BICUBIC);
    for (int i = 0; i < slots.size(); i++) {
      Rectangle slot = slots.get(i);
      pen.drawImage(
          image(Objects.requireNonNull(words.get(i).get(0).drawn)),
          slot.x,
          slot.y,
          slot.width,
          slot.height,
          null);
    }
    pen.dispose();
    return Pixels.of(sheet);
  }

  private static BufferedImage image(Pixels pixels) {
    var image = new BufferedImage(pixels.width(), pixels.height(), BufferedImage.TYPE_INT_RGB);
    image.setRGB(0, 0, pixels.width(), pixels.height(), pixels.rgb(), 0, pixels.width());
    return image;
  }

  private static String folded(String text) {
    return Normalizer.normalize(text, Normalizer.Form.NFKD)
        .toLowerCase(Locale.ROOT)
        .replaceAll("[^\\p{L}\\p{N}]", "");
  }

  /** The length of the longest common subsequence. */
  private static int commonLetters(String one, String other) {
    int[][] best = new int[one.length() + 1][other.length() + 1];
    for (int i = 1; i <= one.length(); i++) {
      for (int j = 1; j <= other.length(); j++) {
        best[i][j] =
            one.charAt(i - 1) == other.charAt(j - 1)
                ? best[i - 1][j - 1] + 1
                : Math.max(best[i - 1][j], best[i][j - 1]);
      }
    }
    return best[one.length()][other.length()];
  }
}
