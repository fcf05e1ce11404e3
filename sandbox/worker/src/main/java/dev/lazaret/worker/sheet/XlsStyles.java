package dev.lazaret.worker.sheet;

import dev.lazaret.wire.SpanStyle;
import dev.lazaret.worker.Colour;
import dev.lazaret.worker.Units;
import dev.lazaret.worker.office.CellNumberFormat;
import dev.lazaret.worker.office.ColourTransforms;
import dev.lazaret.worker.office.FormattedRun;
import dev.lazaret.worker.office.OfficeFill;
import dev.lazaret.worker.office.Palette;
import dev.lazaret.worker.office.TextAppearance;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.poi.hssf.record.ExtendedFormatRecord;
import org.apache.poi.hssf.record.FontRecord;
import org.apache.poi.hssf.record.UnknownRecord;
import org.apache.poi.hssf.usermodel.HSSFRichTextString;
import org.apache.poi.hssf.usermodel.HSSFWorkbook;
import org.apache.poi.util.LittleEndian;

/** The cell formats, fonts and colours of an Excel 97 to 2003 workbook. */
final class XlsStyles {
  /** The record in which later versions of Excel keep a format's exact colours. */
  private static final int EXTENSION = 0x087d;

  private static final int NORMAL_WEIGHT = 400;
  private static final int FRONT = 4;
  private static final int BACK = 5;
  private static final int TEXT = 13;
  private static final int SYSTEM_BACKGROUND = 65;

  /** The share of the foreground in the first patterns; in the others it is about a third. */
  private static final double[] PATTERNS = {0, 1, 0.5, 0.75, 0.25};

  private record Slot(int format, int property) {}

  private final HSSFWorkbook workbook;
  private final Map<Integer, CellFormatting> looks = new HashMap<>();
  private final Map<Integer, String> codes = new HashMap<>();
  private final Map<Slot, Colour> exact = new HashMap<>();

  XlsStyles(HSSFWorkbook workbook) {
    this.workbook = workbook;
    workbook
        .getInternalWorkbook()
        .getFormats()
        .forEach(format -> codes.put(format.getIndexCode(), format.getFormatString()));
    for (Object record : workbook.getInternalWorkbook().getRecords()) {
      if (record instanceof UnknownRecord unknown && unknown.getSid() == EXTENSION) {
        extend(unknown.serialize());
      }
    }
  }

  /**
   * Reads the properties after 24 bytes of headers. Each has a type, a size, a kind of colour (2
   * for RGB), a tint and a value.
   */
  private void extend(byte[] record) {
    for (int at = 24;
        at + 12 <= record.length;
        at += Math.max(4, LittleEndian.getUShort(record, at + 2))) {
      if (LittleEndian.getUShort(record, at + 2) >= 12
          && LittleEndian.getUShort(record, at + 4) == 2) {
        exact.put(
            new Slot(LittleEndian.getUShort(record, 18), LittleEndian.getUShort(record, at)),
            ColourTransforms.tinted(
                Units.bgr(LittleEndian.getInt(record, at + 8)),
                LittleEndian.getShort(record, at + 6) / 32_767.0));
      }
    }
  }

  CellFormatting look(int index) {
    return looks.computeIfAbsent(
        index,
        key -> {
          ExtendedFormatRecord format = workbook.getInternalWorkbook().getExFormatAt(index);
          TextAppearance ink = ink(format.getFontIndex());
          Colour text = exact.get(new Slot(index, TEXT));
          int pattern = format.getAdtlFillPattern();
          OfficeFill fill =
              pattern == 0
                  ? OfficeFill.NONE
                  : OfficeFill.pattern(
                      exact.getOrDefault(
                          new Slot(index, FRONT), colour(format.getFillForeground())),
                      pattern < PATTERNS.length ? PATTERNS[pattern] : pattern > 16 ? 0.1 : 0.33,
                      exact.getOrDefault(
                          new Slot(index, BACK), colour(format.getFillBackground())));

          return new CellFormatting(
              text == null ? ink : ink.withPaint(OfficeFill.of(text)),
              fill,
              format(format.getFormatIndex()),
              format.getShrinkToFit() && !format.getWrapText());
        });
  }

  TextAppearance ink(int fontIndex) {
    if (fontIndex < 0 || fontIndex > workbook.getNumberOfFonts()) {
      return CellFormatting.PLAIN.ink();
    }
    FontRecord font = workbook.getInternalWorkbook().getFontRecordAt(fontIndex);
    return new TextAppearance(
        OfficeFill.of(colour(font.getColorPaletteIndex())),
        font.getFontHeight() * Units.TWIP,
        1,
        font.getFontName(),
        SpanStyle.of(
            font.getSuperSubScript() == FontRecord.SS_SUB ? -1 : font.getSuperSubScript(),
            font.isStruckout()),
        font.getBoldWeight() > NORMAL_WEIGHT);
  }

  Colour colour(int index) {
    Colour own = Palette.in(workbook.getInternalWorkbook().getCustomPalette(), index);
    if (own != null) {
      return own;
    }
    return index == SYSTEM_BACKGROUND
        ? Colour.WHITE
        : Objects.requireNonNullElse(index < 0 ? null : Palette.usual(index), Colour.BLACK);
  }

  /** Returns a string's runs. The text before its first change of font has that ink. */
  List<FormattedRun> runs(HSSFRichTextString string, TextAppearance first) {
    String text = string.getString();
    var runs = new ArrayList<FormattedRun>(1);
    TextAppearance ink = first;
    int start = 0;
    for (int i = 0; i < string.numFormattingRuns(); i++) {
      int end = Math.max(start, Math.min(text.length(), string.getIndexOfFormattingRun(i)));
      runs.add(FormattedRun.of(text.substring(start, end), ink));
      ink = ink(string.getFontOfFormattingRun(i));
      start = end;
    }
    runs.add(FormattedRun.of(text.substring(start), ink));
    return runs;
  }

  CellNumberFormat format(int index) {
    String code = codes.get(index);
    return code == null ? CellNumberFormat.builtIn(index) : CellNumberFormat.of(code);
  }
}
