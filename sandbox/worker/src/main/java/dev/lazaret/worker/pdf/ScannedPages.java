package dev.lazaret.worker.pdf;

import dev.lazaret.wire.RemovalRule;
import dev.lazaret.worker.Legibility;
import dev.lazaret.worker.ReadingBuilder;
import dev.lazaret.worker.image.InkMask;
import dev.lazaret.worker.image.Ocr;
import dev.lazaret.worker.image.Pixels;
import dev.lazaret.worker.pdf.layout.Letter;
import dev.lazaret.worker.pdf.layout.RotatedCoordinates;
import java.awt.Rectangle;
import java.awt.geom.Rectangle2D;
import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** Reads what a page shows only as pixels: scans, their text layers, and glyphs without meaning. */
final class ScannedPages {
  private static final double SURVEY_DOTS_PER_INCH = 140;
  private static final double OCR_DOTS_PER_INCH = 250;

  /** Scanning software hides its text layer in these ways. */
  private static final Set<RemovalRule> LAYER_RULES =
      EnumSet.of(
          RemovalRule.NOT_PAINTED,
          RemovalRule.TRANSPARENT,
          RemovalRule.COVERED,
          RemovalRule.LOW_CONTRAST);

  /** A scan may carry this much real text: a stamp, a fax header, a page number. */
  private static final int STAMP_GLYPHS = 200;

  /** A page with a smaller picture is a scan if it has at most this many glyphs. */
  private static final int FOOTER_GLYPHS = 40;

  /** A line of text turned into outlines has about this many curves. */
  private static final int OUTLINED_TEXT_CURVES = 150;

  private final OpenPdf pdf;
  private final Ocr ocr;
  private final PicturesOfText pictures;
  private final ReadingBuilder out;

  ScannedPages(OpenPdf pdf, Ocr ocr, ReadingBuilder out) {
    this.pdf = pdf;
    this.ocr = ocr;
    pictures = new PicturesOfText(pdf, ocr);
    this.out = out;
  }

  /** Shows the hidden glyphs that match the print, and returns the words that only OCR can read. */
  List<Letter> read(DisplayedPage page, PageDisplayList displayList) throws IOException {
    // This must run before a layer is shown, since its font draws one dummy shape for every letter.
    List<List<Glyph>> unknown = UnmappedWords.unknownWords(displayList.glyphs);
    List<OcrLayerLine> layer = layer(page, displayList);
    if (!layer.isEmpty() && ocr.enabled() && !ocr.available()) {
      ocr.reportUnread(page.place());
      return List.of();
    }
    var disputed = new ArrayList<OcrLayerLine>();
    List<OcrLayerLine> aligned = layer.isEmpty() ? List.of() : survey(page, layer, disputed);
    boolean scan = aligned.isEmpty() && isScan(page, displayList);
    List<Rectangle2D> gaps = new ArrayList<>(scan ? List.of(page.bounds()) : List.of());
    unknown.forEach(word -> gaps.add(GlyphGroups.box(word)));
    var areas = new ArrayList<>(aligned.isEmpty() ? gaps : List.of(page.bounds()));
    disputed.forEach(line -> areas.add(line.box()));
    List<Rectangle2D> pasted =
        scan || !aligned.isEmpty() ? List.of() : pictures.find(page, displayList);
    if (areas.isEmpty()) {
      return pasted.isEmpty() ? List.of() : readPictures(page, displayList, pasted);
    }
    areas.addAll(pasted);
    gaps.addAll(pasted);
    Optional<List<Ocr.Found>> found =
        ocr.available()
            ? recognise(page, areas, List.of(), scan || !pasted.isEmpty())
            : Optional.empty();
    if (found.isEmpty()) {
      if (scan
          || !pasted.isEmpty()
          || !disputed.isEmpty()
          || (ocr.enabled() && !aligned.isEmpty())) {
        ocr.reportUnread(page.place());
      }
      if (!ocr.enabled() && !aligned.isEmpty()) {
        aligned.forEach(line -> line.glyphs().forEach(Glyph::show));
        out.markVisibilityPartial();
      }
      reportUndecodable(page, unknown, List.of());
      return List.of();
    }
    boolean latin = aligned.stream().filter(OcrLayerLine::isLatin).count() * 2 > aligned.size();
    // OCR passes over a lone figure, and over a script for which it has no language.
    Predicate<OcrLayerLine> excusable =
        line -> line.isScrap() || !line.isLatin() || !(latin || line.hasLatinSentence());
    List<Ocr.Found> words =
        withSkippedLines(page, found.get(), aligned.stream().filter(excusable.negate()).toList());
    var ocrText = new PageOcrText(page, words);
    aligned.forEach(line -> judge(line, ocrText, excusable.test(line), gaps));
    disputed.forEach(line -> judge(line, ocrText, false, gaps));
    if (aligned.stream().anyMatch(line -> !line.isShown() && ocrText.passesOver(line))) {
      out.remove(RemovalRule.UNREADABLE_PART, page.place(), "", "print that OCR cannot read");
    }
    // A layer can also mislead by leaving words out, so the words that it lacks are added.
    words.stream()
        .filter(word -> !aligned.isEmpty() && PageOcrText.isSure(word))
        .map(PageOcrText::box)
        .filter(box -> aligned.stream().noneMatch(line -> ocrText.holds(line, box)))
        .forEach(gaps::add);
    List<Letter> letters = unclaimed(page, displayList, words, gaps);
    reportUndecodable(
        page,
        unknown,
        letters.stream()
            .filter(
                letter ->
                    pasted.stream()
                        .noneMatch(RotatedCoordinates.rectangle(letter.box())::intersects))
            .toList());
    if (scan || !letters.isEmpty()) {
      out.markOcr();
    }
    return letters;
  }

  /** Reads pictures beside ordinary text. That text is painted out, which saves OCR its time. */
  private List<Letter> readPictures(
      DisplayedPage page, PageDisplayList displayList, List<Rectangle2D> pasted)
      throws IOException {
    Optional<List<Ocr.Found>> found =
        ocr.available() ? recognise(page, pasted, delivered(displayList), true) : Optional.empty();
    if (found.isEmpty()) {
      ocr.reportUnread(page.place());
      return List.of();
    }
    out.markOcr();
    return unclaimed(page, displayList, found.get(), pasted);
  }

  /**
   * Adds a second reading of the lines in which OCR found no word. On a whole page it drops a
   * legible line together with a script beside it that it cannot read, so these lines are read
   * alone.
   */
  private List<Ocr.Found> withSkippedLines(
      DisplayedPage page, List<Ocr.Found> found, List<OcrLayerLine> lines) throws IOException {
    List<Rectangle2D> skipped =
        lines.stream()
            .filter(new PageOcrText(page, found)::passesOver)
            .map(OcrLayerLine::box)
            .toList();
    var words = new ArrayList<>(found);
    if (!skipped.isEmpty() && ocr.available()) {
      for (Ocr.Found word : recognise(page, skipped, List.of(), false).orElse(List.of())) {
        if (skipped.stream().anyMatch(box -> PageOcrText.overlaps(PageOcrText.box(word), box))) {
          words.add(word);
        }
      }
    }
    return words;
  }

  /** Returns the invisible lines that lie on a picture or on outlined text. */
  private static List<OcrLayerLine> layer(DisplayedPage page, PageDisplayList displayList) {
    List<Glyph> hidden =
        displayList.glyphs.stream()
            .filter(
                glyph ->
                    glyph.hidden != null
                        && LAYER_RULES.contains(glyph.hidden.rule())
                        && !glyph.text.isEmpty())
            .toList();
    if (hidden.isEmpty()) {
      return List.of();
    }
    var images = new SpatialIndex<>(page.bounds(), displayList.images(), box -> box);
    boolean outlined = displayList.curves >= OUTLINED_TEXT_CURVES;
    return OcrLayerLine.of(hidden).stream()
        .filter(
            line ->
                !images.at(line.box(), 1).isEmpty()
                    || (outlined && line.glyphs().get(0).pen.isInvisible()))
        .toList();
  }

  /** Returns the lines that sit on their print, and collects those on other print. */
  private List<OcrLayerLine> survey(
      DisplayedPage page, List<OcrLayerLine> lines, List<OcrLayerLine> disputed)
      throws IOException {
    Rectangle2D region = lines.get(0).box();
    lines.forEach(line -> region.add(Rectangles.grown(line.box(), line.glyphs().get(0).size())));
    RegionRenderer.Picture picture =
        RegionRenderer.paint(
            pdf, page, region.createIntersection(page.bounds()), SURVEY_DOTS_PER_INCH, key -> true);
    var aligned = new ArrayList<OcrLayerLine>();
    for (OcrLayerLine line : lines) {
      switch (line.measure(picture)) {
        case ALIGNED -> aligned.add(line);
        case OTHER_PRINT -> disputed.add(line);
        case NONE -> {}
      }
    }
    if (aligned.size() >= 4 * disputed.size()) {
      // If most of the layer fits, a misplaced gap in a date or a page number does not count
      // against it.
      disputed.stream().filter(OcrLayerLine::isScrap).forEach(aligned::add);
      disputed.removeIf(OcrLayerLine::isScrap);
    }
    return aligned;
  }

  /**
   * Shows the words of a line that match the print, and adds the line to {@code gaps} if some do
   * not.
   *
   * @param excusable the line may stand on its fit alone if OCR cannot read the print
   */
  private void judge(
      OcrLayerLine line, PageOcrText ocrText, boolean excusable, List<Rectangle2D> gaps) {
    boolean confirmed = ocrText.confirms(line);
    boolean stands = confirmed || (excusable && !ocrText.readsClearly(line));
    List<List<Glyph>> wrong =
        confirmed || line.isLatin()
            ? line.words().stream().filter(word -> ocrText.contradicts(word, line)).toList()
            : List.of();
    for (List<Glyph> word : line.words()) {
      // Wrong figures do not remove a unit beside them whose script OCR cannot read.
      boolean outvoted =
          wrong.size() * 2 > line.words().size() && new OcrLayerLine(List.of(word)).isLatin();
      if (!stands || wrong.contains(word) || outvoted) {
        word.forEach(
            glyph -> glyph.hide(RemovalRule.TEXT_MISMATCH, "the scan says something else"));
        gaps.add(line.box());
      } else {
        word.forEach(Glyph::show);
        if (!confirmed || ocrText.figuresDiffer(word, line)) {
          out.markVisibilityPartial();
        }
      }
    }
  }

  private boolean isScan(DisplayedPage page, PageDisplayList displayList) throws IOException {
    long shown = displayList.glyphs.stream().filter(Glyph::shown).count();
    double pictured =
        displayList.images().stream().mapToDouble(Rectangles::size).sum()
            / Rectangles.size(page.bounds());
    boolean outlined = displayList.curves >= OUTLINED_TEXT_CURVES;
    if (shown == 0) {
      return pictured > 0.01 || outlined || displayList.patterned || displayList.textInPaint;
    }
    boolean stamped = shown <= STAMP_GLYPHS && pictured > 0.7;
    boolean numbered =
        shown <= FOOTER_GLYPHS
            && (pictured > 0.15 || displayList.curves > 10 * OUTLINED_TEXT_CURVES);
    if (displayList.textInPaint) {
      return true;
    }
    if (!stamped && !numbered) {
      return false;
    }
    Pixels background = RegionRenderer.paint(pdf, page, page.bounds(), 100, key -> true).pixels();
    return InkMask.print(background, 16).size() >= 8;
  }

  /**
   * Runs OCR on the given areas only, since its time grows with the number of words.
   *
   * @param known words that need not be read
   * @param alone whether no text of the file's stands for the print, so that gibberish is a loss
   */
  private Optional<List<Ocr.Found>> recognise(
      DisplayedPage page, List<Rectangle2D> areas, List<Rectangle2D> known, boolean alone)
      throws IOException {
    RegionRenderer.Picture picture =
        RegionRenderer.paint(pdf, page, page.bounds(), OCR_DOTS_PER_INCH, key -> false);
    if (!picture.complete()) {
      return Optional.empty();
    }
    List<Rectangle> kept =
        areas.stream()
            .map(area -> Rectangles.grown(area, 0.45 * Math.min(area.getWidth(), area.getHeight())))
            .map(area -> Rectangles.transformed(area, picture.toPixels()).getBounds())
            .toList();
    Pixels pixels =
        picture
            .pixels()
            .without(
                known.stream()
                    .map(box -> Rectangles.transformed(box, picture.toPixels()).getBounds())
                    .toList())
            .only(kept);
    double points = 1 / picture.toPixels().getScaleX();
    return alone
        ? ocr.readPrint(pixels, points, page.place())
        : ocr.read(pixels, points, page.place());
  }

  private static List<Rectangle2D> delivered(PageDisplayList displayList) {
    return GlyphGroups.of(
            displayList.glyphs.stream()
                .filter(glyph -> glyph.shown() && !glyph.text.isEmpty())
                .toList())
        .stream()
        .map(GlyphGroups::box)
        .toList();
  }

  /** Returns the recognised words in the gaps of the text that no delivered glyph stands for. */
  private List<Letter> unclaimed(
      DisplayedPage page,
      PageDisplayList displayList,
      List<Ocr.Found> found,
      List<Rectangle2D> gaps) {
    var wanted = new SpatialIndex<>(page.bounds(), gaps, box -> box);
    var taken = new SpatialIndex<>(page.bounds(), delivered(displayList), box -> box);
    var letters = new ArrayList<Letter>();
    for (Ocr.Found word : found) {
      Rectangle2D box = PageOcrText.box(word);
      if (wanted.at(box, 1).isEmpty()) {
        continue;
      }
      if (!Legibility.largeEnough(word.letter().size() * page.zoom())) {
        out.remove(
            RemovalRule.TINY,
            page.place(),
            word.letter().text(),
            "in a picture",
            word.letter().box());
      } else if (taken.at(box, 50).stream().noneMatch(other -> PageOcrText.overlaps(box, other))) {
        letters.add(word.letter());
      }
    }
    return letters;
  }

  private void reportUndecodable(DisplayedPage page, List<List<Glyph>> unknown, List<Letter> read) {
    if (read.size() * 2 < unknown.size()) {
      out.remove(
          RemovalRule.UNDECODABLE_TEXT,
          page.place(),
          "",
          "a font does not say truly what its glyphs are");
    }
  }
}
