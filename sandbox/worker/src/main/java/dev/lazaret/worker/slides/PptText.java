package dev.lazaret.worker.slides;

import dev.lazaret.wire.SpanStyle;
import dev.lazaret.worker.Colour;
import dev.lazaret.worker.SymbolFonts;
import dev.lazaret.worker.Units;
import dev.lazaret.worker.office.FormattedRun;
import dev.lazaret.worker.office.ListCounters;
import dev.lazaret.worker.office.OfficeContent;
import dev.lazaret.worker.office.OfficeFill;
import dev.lazaret.worker.office.ParagraphRole;
import dev.lazaret.worker.office.TextAppearance;
import java.awt.Color;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.apache.poi.common.usermodel.fonts.FontGroup;
import org.apache.poi.hslf.record.ColorSchemeAtom;
import org.apache.poi.hslf.usermodel.HSLFHyperlink;
import org.apache.poi.hslf.usermodel.HSLFSlide;
import org.apache.poi.hslf.usermodel.HSLFTextParagraph;
import org.apache.poi.hslf.usermodel.HSLFTextRun;
import org.apache.poi.hslf.usermodel.HSLFTextShape;
import org.apache.poi.sl.usermodel.AutoNumberingScheme;
import org.apache.poi.sl.usermodel.PaintStyle;
import org.apache.poi.sl.usermodel.Placeholder;
import org.apache.poi.sl.usermodel.TextParagraph;
import org.apache.poi.sl.usermodel.TextShape;
import org.jspecify.annotations.Nullable;

/**
 * The paragraphs of a shape in a PowerPoint 97 to 2003 file. POI follows their styles to the
 * master.
 */
final class PptText {
  private static final int SCHEME_SIZE = 8;
  private static final int TEXT_COLOUR = 1;
  private static final int LINK_COLOUR = 6;

  /**
   * The records that make an asterisk stand for the slide's number, a date, the header or the
   * footer.
   */
  private static final Set<Long> FIELDS = Set.of(4056L, 4087L, 4088L, 4089L, 4090L, 4117L);

  private final HSLFSlide slide;

  PptText(HSLFSlide slide) {
    this.slide = slide;
  }

  @Nullable Colour schemeColour(int index) {
    ColorSchemeAtom scheme = slide.getColorScheme();
    return scheme == null || index >= SCHEME_SIZE ? null : Units.bgr(scheme.getColor(index));
  }

  List<OfficeContent> paragraphs(HSLFTextShape shape) {
    var contents = new ArrayList<OfficeContent>();
    var counters = new ListCounters();
    List<HSLFTextParagraph> paragraphs = shape.getTextParagraphs();
    ParagraphRole role =
        !paragraphs.isEmpty() && TextShape.TextPlaceholder.isTitle(paragraphs.get(0).getRunType())
            ? ParagraphRole.heading(2)
            : ParagraphRole.BODY;
    for (HSLFTextParagraph paragraph : paragraphs) {
      List<FormattedRun> runs =
          paragraph.getTextRuns().stream().map(run -> run(run, shape, role)).toList();
      TextParagraph.TextAlign align = paragraph.getTextAlign();
      double lines = Objects.requireNonNullElse(paragraph.getLineSpacing(), 100.0);
      var plain =
          new OfficeContent.Paragraph(
              role,
              runs,
              new OfficeContent.Setting(
                  align == TextParagraph.TextAlign.CENTER
                      ? 0.5
                      : align == TextParagraph.TextAlign.RIGHT ? 1 : 0,
                  0,
                  0,
                  lines > 0 ? Math.min(1, lines / 100) : 0.8));
      int level = Units.clamp(paragraph.getIndentLevel(), 0, 8);
      AutoNumberingScheme numbering = paragraph.getAutoNumberingScheme();
      if (runs.stream().allMatch(run -> run.text().isBlank()) || !paragraph.isBullet()) {
        contents.add(plain);
      } else if (numbering == null) {
        contents.add(ListCounters.labelled(plain, level, FormattedRun.plain("")));
      } else {
        int number =
            counters.next(
                level, Objects.requireNonNullElse(paragraph.getAutoNumberingStartAt(), 1));
        contents.add(
            ListCounters.labelled(plain, level, runs.get(0).withText(numbering.format(number))));
      }
    }
    return contents;
  }

  private FormattedRun run(HSLFTextRun run, HSLFTextShape shape, ParagraphRole role) {
    String text =
        run.getRawText().replace("\r", "").replace("\u000b", role.heading() > 0 ? " " : "\n");
    if (text.contains("*") && hasFields(shape)) {
      String footer =
          shape.getPlaceholder() == Placeholder.FOOTER
              ? slide.getHeadersFooters().getFooterText()
              : null;
      text = text.replace("*", Objects.requireNonNullElse(footer, ""));
      text = text.matches("[\\s\\p{Punct}]*") ? "" : text;
    }
    PaintStyle.SolidPaint paint = run.getFontColor();
    Color own = paint == null ? null : paint.getSolidColor().getColor();
    HSLFHyperlink link = run.getHyperlink();
    Colour colour =
        link != null
            ? schemeColour(LINK_COLOUR)
            : own == null ? schemeColour(TEXT_COLOUR) : Colour.ofRgb(own.getRGB());
    var ink =
        new TextAppearance(
            colour == null ? OfficeFill.BLACK : OfficeFill.of(colour),
            Objects.requireNonNullElse(run.getFontSize(), 18.0),
            1,
            Objects.requireNonNullElse(run.getFontFamily(), ""),
            SpanStyle.of((short) run.getSuperscript(), run.isStrikethrough()),
            run.isBold());
    text =
        SymbolFonts.withSymbols(
            Objects.requireNonNullElse(run.getFontFamily(FontGroup.SYMBOL), ""), ink.font(), text);
    return FormattedRun.of(text, ink)
        .linkedTo(
            link == null || link.getAddress() == null || !link.getAddress().contains(":")
                ? null
                : link.getAddress());
  }

  private static boolean hasFields(HSLFTextShape shape) {
    return Arrays.stream(shape.getTextParagraphs().get(0).getRecords())
        .anyMatch(record -> FIELDS.contains(record.getRecordType()));
  }
}
