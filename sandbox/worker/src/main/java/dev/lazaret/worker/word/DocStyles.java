package dev.lazaret.worker.word;

import dev.lazaret.wire.RemovalRule;
import dev.lazaret.wire.SpanStyle;
import dev.lazaret.worker.Colour;
import dev.lazaret.worker.office.FormattedRun;
import dev.lazaret.worker.office.HiddenReason;
import dev.lazaret.worker.office.OfficeFill;
import dev.lazaret.worker.office.TextAppearance;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import org.apache.poi.hwpf.model.CHPX;
import org.apache.poi.hwpf.model.Ffn;
import org.apache.poi.hwpf.model.PAPX;
import org.apache.poi.hwpf.model.PropertyModifier;
import org.apache.poi.hwpf.model.StyleDescription;
import org.apache.poi.hwpf.model.StyleSheet;
import org.apache.poi.hwpf.model.TextPiece;
import org.apache.poi.util.LittleEndian;
import org.jspecify.annotations.Nullable;

/** Works out the effective formatting of a Word 97 file's paragraphs and runs. */
final class DocStyles {
  /** No editor nests styles this deep. The limit also ends loops. */
  private static final int MAX_PARENTS = 100;

  private static final int DEFAULT_RUN_STYLE = 10;

  /** The properties that a quick save can keep in the table of pieces, by their numbers there. */
  private static final Map<Integer, Sprm> IN_PIECES =
      Map.of(0x41, Sprm.DELETED, 0x4d, Sprm.HIGHLIGHT, 0x5c, Sprm.VANISH, 0x62, Sprm.COLOUR_INDEX);

  /** Properties that hold up to a position. */
  record Stretch(int end, Sprms sprms) {}

  record Paragraph(int style, Sprms sprms) {}

  private record Resolved(Sprms paragraph, Sprms run, boolean vanishes) {}

  private final DocFile file;
  private final NavigableMap<Integer, PAPX> paragraphs = new TreeMap<>();
  private final NavigableMap<Integer, CHPX> runs = new TreeMap<>();
  private final NavigableMap<Integer, Sprms> pieces = new TreeMap<>(Map.of(0, Sprms.NONE));
  private final Map<Integer, Resolved> styles = new HashMap<>();

  DocStyles(DocFile file) {
    this.file = file;
    file.word
        .getParagraphTable()
        .getParagraphs()
        .forEach(each -> paragraphs.put(each.getEnd(), each));
    file.word.getCharacterTable().getTextRuns().stream()
        .filter(each -> each.getEnd() > each.getStart())
        .forEach(each -> runs.put(each.getEnd(), each));
    for (TextPiece piece : file.word.getTextTable().getTextPieces()) {
      PropertyModifier change = piece.getPieceDescriptor().getPrm();
      Sprm sprm = change.isComplex() ? null : IN_PIECES.get((int) change.getIsprm());
      pieces.put(
          piece.getStart(),
          sprm == null
              ? Sprms.NONE
              : Sprms.parse(
                  new byte[] {(byte) sprm.code, (byte) (sprm.code >> 8), (byte) change.getVal()},
                  0));
    }
  }

  /** Returns the paragraph whose mark is at that position. */
  Paragraph paragraph(int mark) {
    Map.Entry<Integer, PAPX> found = paragraphs.higherEntry(mark);
    byte[] bytes = found == null ? new byte[0] : found.getValue().getGrpprl();
    int style = bytes.length < 2 ? 0 : LittleEndian.getUShort(bytes);
    Sprms own = Sprms.parse(bytes, 2);
    for (Sprm link : List.of(Sprm.MORE_PROPERTIES, Sprm.MORE_TABLE_PROPERTIES)) {
      ByteBuffer data = file.data(own.number(link, -1));
      if (data.remaining() > 2) {
        var more = new byte[Math.min(data.getShort() & 0xffff, data.remaining())];
        data.get(more);
        own = own.over(Sprms.parse(more, 0));
      }
    }
    return new Paragraph(style, own.over(style(style, 0).paragraph()));
  }

  /** Returns the direct formatting at that position. */
  Stretch run(int position) {
    Map.Entry<Integer, CHPX> found = runs.higherEntry(position);
    Sprms own = found == null ? Sprms.NONE : Sprms.parse(found.getValue().getGrpprl(), 0);
    int end =
        Math.min(
            found == null ? Integer.MAX_VALUE : found.getKey(),
            Objects.requireNonNullElse(pieces.higherKey(position), Integer.MAX_VALUE));
    return new Stretch(
        end, Objects.requireNonNull(pieces.floorEntry(position)).getValue().over(own));
  }

  String name(int style) {
    StyleDescription description = description(style);
    return description == null ? "" : description.getName();
  }

  private @Nullable StyleDescription description(int style) {
    StyleSheet sheet = file.word.getStyleSheet();
    return style >= 0 && style < sheet.numStyles() ? sheet.getStyleDescription(style) : null;
  }

  private Resolved style(int index, int depth) {
    Resolved known = styles.get(index);
    StyleDescription description = description(index);
    if (known != null || description == null || depth > MAX_PARENTS) {
      return known != null ? known : new Resolved(Sprms.NONE, Sprms.NONE, false);
    }
    Resolved base = style(description.getBaseStyle(), depth + 1);
    Sprms run = Sprms.parse(description.getCHPX(), 0);
    var resolved =
        new Resolved(
            Sprms.parse(description.getPAPX(), 2).over(base.paragraph()),
            run.over(base.run()),
            run.toggled(Sprm.VANISH, base.vanishes()));
    styles.put(index, resolved);
    return resolved;
  }

  /** Returns an empty run in the effective formatting. */
  FormattedRun look(Sprms own, int paragraphStyle) {
    Resolved outer = style(paragraphStyle, 0);
    Resolved inner = style(own.number(Sprm.RUN_STYLE, DEFAULT_RUN_STYLE), 0);
    Sprms all = own.over(inner.run()).over(outer.run());
    Colour highlight = DocColours.indexed(all.number(Sprm.HIGHLIGHT, 0));
    Colour colour =
        all.has(Sprm.COLOUR)
            ? DocColours.direct(all.number(Sprm.COLOUR, 0))
            : DocColours.indexed(all.number(Sprm.COLOUR_INDEX, 0));
    double points =
        all.number(
                all.isOn(Sprm.RIGHT_TO_LEFT) ? Sprm.COMPLEX_SIZE : Sprm.SIZE,
                all.number(Sprm.SIZE, 20))
            / 2.0;
    double scale = all.number(Sprm.LETTER_SCALE, 100) / 100.0;
    double raised = (short) all.number(Sprm.RAISED, 0) / 2.0;
    int shift =
        switch (all.number(Sprm.SCRIPT, 0)) {
          case 1 -> 1;
          case 2 -> -1;
          default -> TextAppearance.shift(raised / points);
        };
    Sprms inStyles = inner.run().over(outer.run());
    boolean struck =
        own.toggled(Sprm.STRIKE, inStyles.isOn(Sprm.STRIKE))
            || own.toggled(Sprm.DOUBLE_STRIKE, inStyles.isOn(Sprm.DOUBLE_STRIKE));
    // The automatic colour adapts to shading, but not to a highlight.
    var ink =
        new TextAppearance(
            colour != null ? OfficeFill.of(colour) : highlight != null ? OfficeFill.BLACK : null,
            points,
            TextAppearance.width(
                points, scale == 0 ? 1 : scale, all.points(Sprm.LETTER_SPACING, 0)),
            font(all.number(Sprm.FONT, -1)),
            SpanStyle.of(shift, struck),
            own.toggled(Sprm.BOLD, inStyles.isOn(Sprm.BOLD)));
    return FormattedRun.of("", ink)
        .on(
            highlight != null
                ? OfficeFill.of(highlight)
                : DocColours.shading(all, Sprm.RUN_SHADING, Sprm.RUN_SHADING_80))
        .hiddenBy(HiddenReason.whenShifted(raised))
        .hiddenIf(
            own.toggled(Sprm.VANISH, inner.vanishes() || outer.vanishes()),
            RemovalRule.HIDDEN_RUN,
            "sprmCFVanish")
        .hiddenIf(all.isOn(Sprm.DELETED), RemovalRule.TRACKED_DELETION, "sprmCFRMarkDel");
  }

  String font(int index) {
    Ffn[] fonts = file.word.getFontTable().getFontNames();
    return index >= 0 && index < fonts.length ? fonts[index].getMainFontName() : "";
  }
}
