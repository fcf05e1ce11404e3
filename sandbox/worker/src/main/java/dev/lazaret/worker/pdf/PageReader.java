package dev.lazaret.worker.pdf;

import dev.lazaret.wire.Extra;
import dev.lazaret.wire.RemovalRule;
import dev.lazaret.worker.ReadingBuilder;
import dev.lazaret.worker.image.Ocr;
import dev.lazaret.worker.pdf.layout.Letter;
import dev.lazaret.worker.pdf.layout.PageLayoutAnalysis;
import dev.lazaret.worker.pdf.layout.RotatedCoordinates;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads the pages of one file: what is drawn, what of it can be seen, and how that reads. */
final class PageReader {
  private final OpenPdf pdf;
  private final ReadingBuilder out;
  private final ScannedPages scans;
  private final PageLayoutAnalysis layout = new PageLayoutAnalysis();

  PageReader(OpenPdf pdf, Ocr ocr, ReadingBuilder out) {
    scans = new ScannedPages(pdf, ocr, out);
    this.pdf = pdf;
    this.out = out;
  }

  void read(DisplayedPage page) throws IOException {
    var annotations = new Annotations(pdf, page);
    PageDisplayList displayList = PageScanner.scan(pdf, page, annotations.all());
    List<Glyph> doubtful = GeometryCheck.run(pdf, page, displayList);
    if (!doubtful.isEmpty() && !PixelCheck.run(pdf, page, displayList, doubtful)) {
      out.markVisibilityPartial();
    }
    displayList.substitutes.forEach(substitute -> nameSymbol(substitute, displayList, page));
    List<ChoiceButtons.Choice> choices =
        ChoiceButtons.read(pdf, page, annotations.all(), displayList);
    List<Letter> recognised = scans.read(page, displayList);
    Overprints.resolve(page, displayList.glyphs);
    var letters = new ArrayList<Letter>();
    for (Glyph glyph : displayList.glyphs) {
      if (glyph.shown() && !glyph.repeat && !glyph.text.isBlank()) {
        letters.add(GlyphGroups.letter(glyph, annotations.linkAt(glyph.box)));
      }
    }
    letters.addAll(recognised);
    reportHidden(page, displayList);
    var marked = new ArrayList<>(StrikeLines.mark(pdf, page, displayList.thinLines, letters));
    choices.forEach(choice -> marked.add(ChoiceButtons.letter(choice, letters)));
    layout.add(
        marked,
        displayList.rulings,
        displayList.shades(),
        RotatedCoordinates.box(page.bounds()),
        page.place());
    reportSubstitutes(page, displayList);
    annotations.report(out);
    PdfActiveContent.actionsOf(page.page().getCOSObject(), page.place(), out);
    if (displayList.damaged || RepairDetector.hasBrokenContent(page.page())) {
      out.remove(RemovalRule.UNREADABLE_PART, page.place(), "", "damaged page content");
    }
  }

  /** Delivers the text, of which headers and hyphens can be judged only with all pages known. */
  void finish() {
    out.addToPages(layout.blocks((place, fault) -> out.lost(place, fault.toString(), fault)));
  }

  /** ActualText is believed only about an emoji or a ligature that its font cannot name. */
  private void nameSymbol(
      PageDisplayList.Substitute substitute, PageDisplayList displayList, DisplayedPage page) {
    if (!substitute.description() && substitute.to() == substitute.from() + 1) {
      Glyph glyph = displayList.glyphs.get(substitute.from());
      if (glyph.text.matches("\\p{Co}*") && GlyphText.isOneSign(substitute.text())) {
        if (glyph.face.keepsToName(glyph.sign, substitute.text())) {
          glyph.text = substitute.text();
        } else {
          out.remove(RemovalRule.TEXT_MISMATCH, page.place(), substitute.text(), "ActualText");
        }
      }
    }
  }

  /** Records one removal for each stretch of glyphs that the same rule hid. */
  private void reportHidden(DisplayedPage page, PageDisplayList displayList) {
    List<Glyph> glyphs = displayList.glyphs.stream().filter(glyph -> !glyph.repeat).toList();
    int start = 0;
    while (start < glyphs.size()) {
      Glyph.Hidden first = reason(glyphs.get(start));
      int end = start + 1;
      while (end < glyphs.size() && continues(first, glyphs.get(end - 1), glyphs.get(end))) {
        end++;
      }
      if (first != null) {
        List<Glyph> run = glyphs.subList(start, end);
        Function<Glyph, String> spelling =
            glyph -> glyph.sign.claim().isEmpty() ? glyph.sign.text() : glyph.sign.claim();
        var box = GlyphGroups.box(run).createIntersection(page.bounds());
        out.remove(
            first.rule(),
            page.place(),
            GlyphGroups.text(run, spelling),
            first.cause(),
            box.getWidth() >= 0 && box.getHeight() >= 0 ? RotatedCoordinates.box(box) : null);
      }
      start = end;
    }
  }

  private static Glyph.@Nullable Hidden reason(Glyph glyph) {
    return !glyph.sign.claim().isEmpty()
            && (glyph.shown() || glyph.sign.kind() == Typeface.Kind.BLANK)
        ? new Glyph.Hidden(RemovalRule.TEXT_MISMATCH, "ToUnicode")
        : glyph.hidden;
  }

  private static boolean continues(Glyph.@Nullable Hidden run, Glyph previous, Glyph glyph) {
    Glyph.Hidden reason = reason(glyph);
    if (run == null) {
      return reason == null;
    }
    boolean near = Math.abs(glyph.box.getY() - previous.box.getY()) < 30 + 2 * glyph.size();
    // A forged map agrees with the page in some letters by chance.
    boolean sameMap =
        run.rule() == RemovalRule.TEXT_MISMATCH
            && reason == null
            && glyph.face.equals(previous.face)
            && !glyph.startsWord;
    return near && (sameMap || (reason != null && reason.rule() == run.rule()));
  }

  private void reportSubstitutes(DisplayedPage page, PageDisplayList displayList) {
    for (PageDisplayList.Substitute substitute : displayList.substitutes) {
      List<Glyph> drawn = displayList.glyphs.subList(substitute.from(), substitute.to());
      if (substitute.description()) {
        out.extra(Extra.ALT_TEXT, page.place(), substitute.text(), "Alt");
      } else if (differs(substitute.text(), GlyphGroups.text(drawn))) {
        out.remove(
            RemovalRule.TEXT_MISMATCH,
            page.place(),
            substitute.text(),
            "ActualText",
            drawn.isEmpty() ? null : RotatedCoordinates.box(GlyphGroups.box(drawn)));
      }
    }
  }

  /** Honest replacement text spells out a ligature, or puts the drawn letters in another order. */
  private static boolean differs(String substitute, String drawn) {
    String claimed = GlyphGroups.letters(substitute);
    String shown = GlyphGroups.letters(drawn);
    boolean reordered =
        Arrays.equals(claimed.chars().sorted().toArray(), shown.chars().sorted().toArray());
    return claimed.length() > 3 && !reordered && !shown.contains(claimed);
  }
}
