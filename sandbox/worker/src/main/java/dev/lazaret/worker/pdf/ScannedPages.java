package dev.lazaret.worker.pdf;

import dev.lazaret.wire.RemovalRule;
import dev.lazaret.worker.Legibility;
import dev.lazaret.worker.ReadingBuilder;
import dev.lazaret.worker.image.InkMask;
import dev.lazaret.worker.image.Ocr;
import dev.lazaret.worker.image.Pixels;
import dev.lazaret.worker.pdf.layout.Letter;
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

  /** The ways in which scanning software hides its text. */
  private static final Set<RemovalRule> LAYER_RULES =
      EnumSet.of(
          RemovalRule.NOT_PAINTED,
          RemovalRule.TRANSPARENT,
          RemovalRule.COVERED,
          RemovalRule.LOW_CONTRAST);

  /** A scan may carry this much real text: a stamp, a fax header, a page number. */
  private static final int STAMP_GLYPHS = 200;

  /** A page that is a smaller picture may carry this much. With more, the picture is a figure. */
  private static final int FOOTER_GLYPHS = 40;

  /** A line of text turned into outlines has about this many curves. */
  private static final int OUTLINED_TEXT_CURVES = 150;

  private final OpenPdf source;
  private final Ocr ocr;
  private final ReadingBuilder out;

  ScannedPages(OpenPdf source, Ocr ocr, ReadingBuilder out) {
    this.source = source;
    this.ocr = ocr;
    this.out = out;
  }

  /** Shows the hidden glyphs that print bears out, and returns the words that only OCR can read. */
  List<Letter> read(DisplayedPage sheet, PageDisplayList drawing) throws IOException {
    // Before a layer is shown: its font draws one dummy shape for every letter.
    List<List<Glyph>> unknown = UnmappedWords.unknownWords(drawing.glyphs);
    List<OcrLayerLine> layer = layer(sheet, drawing);
    if (!layer.isEmpty() && ocr.enabled() && !ocr.available()) {
      ocr.reportUnread(sheet.place());
      return List.of();
    }
    var disputed = new ArrayList<OcrLayerLine>();
    List<OcrLayerLine> aligned = layer.isEmpty() ? List.of() : survey(sheet, layer, disputed);
    boolean scan = aligned.isEmpty() && isScan(sheet, drawing);
    List<Rectangle2D> gaps = new ArrayList<>(scan ? List.of(sheet.bounds()) : List.of());
    unknown.forEach(word -> gaps.add(GlyphGroups.box(word)));
    var areas = new ArrayList<>(aligned.isEmpty() ? gaps : List.of(sheet.bounds()));
    disputed.forEach(line -> areas.add(line.box()));
    if (areas.isEmpty()) {
      return List.of();
    }
    Optional<List<Ocr.Found>> found = ocr.available() ? recognise(sheet, areas) : Optional.empty();
    if (found.isEmpty()) {
      if (scan || !disputed.isEmpty() || (ocr.enabled() && !aligned.isEmpty())) {
        ocr.reportUnread(sheet.place());
      }
      if (!ocr.enabled() && !aligned.isEmpty()) {
        aligned.forEach(line -> line.glyphs().forEach(Glyph::show));
        out.markVisibilityPartial();
      }
      reportUndecodable(sheet, unknown, List.of());
      return List.of();
    }
    boolean latin = aligned.stream().filter(OcrLayerLine::isLatin).count() * 2 > aligned.size();
    // OCR passes over a lone figure, and over a script for which it has no language.
    Predicate<OcrLayerLine> excusable =
        line -> line.isScrap() || !line.isLatin() || !(latin || line.hasLatinSentence());
    List<Ocr.Found> words =
        withSkippedLines(sheet, found.get(), aligned.stream().filter(excusable.negate()).toList());
    var transcript = new PageOcrText(sheet, words);
    aligned.forEach(line -> judge(line, transcript, excusable.test(line), gaps));
    disputed.forEach(line -> judge(line, transcript, false, gaps));
    if (aligned.stream().anyMatch(line -> !line.isShown() && transcript.passesOver(line))) {
      out.remove(RemovalRule.UNREADABLE_PART, sheet.place(), "", "print that OCR cannot read");
    }
    // A layer can also lie by leaving words out.
    words.stream()
        .filter(word -> !aligned.isEmpty() && PageOcrText.isSure(word))
        .map(PageOcrText::box)
        .filter(box -> aligned.stream().noneMatch(line -> transcript.holds(line, box)))
        .forEach(gaps::add);
    List<Letter> letters = unclaimed(sheet, drawing, words, gaps);
    reportUndecodable(sheet, unknown, letters);
    if (scan || !letters.isEmpty()) {
      out.markOcr();
    }
    return letters;
  }

  /**
   * Adds a second reading of the lines in which OCR found no word. On a whole page it drops a
   * legible line together with a script beside it that it cannot read, so these lines are read
   * alone.
   */
  private List<Ocr.Found> withSkippedLines(
      DisplayedPage sheet, List<Ocr.Found> found, List<OcrLayerLine> lines) throws IOException {
    List<Rectangle2D> skipped =
        lines.stream()
            .filter(new PageOcrText(sheet, found)::passesOver)
            .map(OcrLayerLine::box)
            .toList();
    var words = new ArrayList<>(found);
    if (!skipped.isEmpty() && ocr.available()) {
      for (Ocr.Found word : recognise(sheet, skipped).orElse(List.of())) {
        if (skipped.stream().anyMatch(box -> PageOcrText.overlaps(PageOcrText.box(word), box))) {
          words.add(word);
        }
      }
    }
    return words;
  }

  /** The invisible lines that lie on a picture or on outlined text. */
  private static List<OcrLayerLine> layer(DisplayedPage sheet, PageDisplayList drawing) {
    List<Glyph> hidden =
        drawing.glyphs.stream()
            .filter(
                glyph ->
                    glyph.hidden != null
                        && LAYER_RULES.contains(glyph.hidden.rule())
                        && !glyph.text.isEmpty())
            .toList();
    if (hidden.isEmpty()) {
      return List.of();
    }
    var images = new SpatialIndex<>(sheet.bounds(), drawing.images(), box -> box);
    boolean outlined = drawing.curves >= OUTLINED_TEXT_CURVES;
    return OcrLayerLine.of(hidden).stream()
        .filter(
            line ->
                !images.at(line.box(), 1).isEmpty()
                    || (outlined && line.glyphs().get(0).pen.isInvisible()))
        .toList();
  }

  /** Returns the lines that sit on their print, and collects those on other print. */
  private List<OcrLayerLine> survey(
      DisplayedPage sheet, List<OcrLayerLine> lines, List<OcrLayerLine> disputed)
      throws IOException {
    Rectangle2D region = lines.get(0).box();
    lines.forEach(line -> region.add(Rectangles.grown(line.box(), line.glyphs().get(0).size())));
    RegionRenderer.Picture picture =
        RegionRenderer.paint(
            source,
            sheet,
            region.createIntersection(sheet.bounds()),
            SURVEY_DOTS_PER_INCH,
            key -> true);
    var aligned = new ArrayList<OcrLayerLine>();
    for (OcrLayerLine line : lines) {
      switch (line.measure(picture)) {
        case ALIGNED -> aligned.add(line);
        case OTHER_PRINT -> disputed.add(line);
        case NONE -> {}
      }
    }
    if (aligned.size() >= 4 * disputed.size()) {
      // The one gap of a date or a page number is no evidence against a layer that fits so well.
      disputed.stream().filter(OcrLayerLine::isScrap).forEach(aligned::add);
      disputed.removeIf(OcrLayerLine::isScrap);
    }
    return aligned;
  }

  /**
   * Shows the words of a line that the print bears out, and adds to {@code gaps} where it does not.
   *
   * @param excusable the line may stand on its fit alone if OCR cannot read the print
   */
  private void judge(
      OcrLayerLine line, PageOcrText transcript, boolean excusable, List<Rectangle2D> gaps) {
    boolean confirmed = transcript.confirms(line);
    boolean stands = confirmed || (excusable && !transcript.readsClearly(line));
    List<List<Glyph>> wrong =
        confirmed || line.isLatin()
            ? line.words().stream().filter(word -> transcript.contradicts(word, line)).toList()
            : List.of();
    for (List<Glyph> word : line.words()) {
      // Misread figures say nothing against a unit beside them that OCR has no language for.
      boolean outvoted =
          wrong.size() * 2 > line.words().size() && new OcrLayerLine(List.of(word)).isLatin();
      if (!stands || wrong.contains(word) || outvoted) {
        word.forEach(
            glyph -> glyph.hide(RemovalRule.TEXT_MISMATCH, "the scan says something else"));
        gaps.add(line.box());
      } else {
        word.forEach(Glyph::show);
        if (!confirmed || transcript.figuresDiffer(word, line)) {
          out.markVisibilityPartial();
        }
      }
    }
  }

  private boolean isScan(DisplayedPage sheet, PageDisplayList drawing) throws IOException {
    long shown = drawing.glyphs.stream().filter(Glyph::shown).count();
    double pictured =
        drawing.images().stream().mapToDouble(Rectangles::size).sum()
            / Rectangles.size(sheet.bounds());
    boolean outlined = drawing.curves >= OUTLINED_TEXT_CURVES;
    if (shown == 0) {
      return pictured > 0.01 || outlined || drawing.patterned || drawing.textInPaint;
    }
    boolean stamped = shown <= STAMP_GLYPHS && pictured > 0.7;
    boolean numbered =
        shown <= FOOTER_GLYPHS && (pictured > 0.15 || drawing.curves > 10 * OUTLINED_TEXT_CURVES);
    if (drawing.textInPaint) {
      return true;
    }
    if (!stamped && !numbered) {
      return false;
    }
    Pixels background =
        RegionRenderer.paint(source, sheet, sheet.bounds(), 100, key -> true).pixels();
    return InkMask.print(background, 16).size() >= 8;
  }

  /** Only the given areas are left on the picture, since OCR's time goes by the word. */
  private Optional<List<Ocr.Found>> recognise(DisplayedPage sheet, List<Rectangle2D> areas)
      throws IOException {
    RegionRenderer.Picture picture =
        RegionRenderer.paint(source, sheet, sheet.bounds(), OCR_DOTS_PER_INCH, key -> false);
    if (!picture.complete()) {
      return Optional.empty();
    }
    List<Rectangle> kept =
        areas.stream()
            .map(area -> Rectangles.grown(area, 0.45 * Math.min(area.getWidth(), area.getHeight())))
            .map(area -> Rectangles.transformed(area, picture.toPixels()).getBounds())
            .toList();
    return ocr.read(picture.pixels().only(kept), 1 / picture.toPixels().getScaleX(), sheet.place());
  }

  /** The recognised words in the gaps of the text that no delivered glyph stands for. */
  private List<Letter> unclaimed(
      DisplayedPage sheet, PageDisplayList drawing, List<Ocr.Found> found, List<Rectangle2D> gaps) {
    var wanted = new SpatialIndex<>(sheet.bounds(), gaps, box -> box);
    List<Rectangle2D> delivered =
        GlyphGroups.of(
                drawing.glyphs.stream()
                    .filter(glyph -> glyph.shown() && !glyph.text.isEmpty())
                    .toList())
            .stream()
            .map(GlyphGroups::box)
            .toList();
    var taken = new SpatialIndex<>(sheet.bounds(), delivered, box -> box);
    var letters = new ArrayList<Letter>();
    for (Ocr.Found word : found) {
      Rectangle2D box = PageOcrText.box(word);
      if (wanted.at(box, 1).isEmpty()) {
        continue;
      }
      if (!Legibility.largeEnough(word.letter().size() * sheet.zoom())) {
        out.remove(
            RemovalRule.TINY,
            sheet.place(),
            word.letter().text(),
            "in a picture",
            word.letter().box());
      } else if (taken.at(box, 50).stream().noneMatch(other -> PageOcrText.overlaps(box, other))) {
        letters.add(word.letter());
      }
    }
    return letters;
  }

  private void reportUndecodable(
      DisplayedPage sheet, List<List<Glyph>> unknown, List<Letter> read) {
    if (read.size() * 2 < unknown.size()) {
      out.remove(
          RemovalRule.UNDECODABLE_TEXT,
          sheet.place(),
          "",
          "a font does not say truly what its glyphs are");
    }
  }
}
