package dev.lazaret.worker.sheet;

import dev.lazaret.worker.ReaderFaults;
import dev.lazaret.worker.office.CellNumberFormat;
import dev.lazaret.worker.office.OfficeFill;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import org.apache.poi.hssf.model.HSSFFormulaParser;
import org.apache.poi.hssf.record.UnknownRecord;
import org.apache.poi.hssf.usermodel.HSSFSheet;
import org.apache.poi.hssf.usermodel.HSSFWorkbook;
import org.apache.poi.poifs.filesystem.POIFSFileSystem;
import org.apache.poi.ss.SpreadsheetVersion;
import org.apache.poi.ss.formula.SharedFormula;
import org.apache.poi.ss.formula.ptg.Ptg;
import org.apache.poi.util.LittleEndian;
import org.apache.poi.util.LittleEndianByteArrayInputStream;
import org.jspecify.annotations.Nullable;

/**
 * The conditional formats of an xls sheet. POI refuses a whole workbook over a rule with a number
 * format or of a newer type, so their records are kept from it and read here.
 */
final class XlsConditions {
  private static final int RANGES = 0x01b0;
  private static final int RULE = 0x01b1;
  private static final int NEWER_RANGES = 0x0879;
  private static final int NEWER_RULE = 0x087a;

  /** Adding this to a record's number gives a number that POI does not know, and so skips. */
  private static final int MASK = 0x6000;

  private static final int ENCRYPTION = 0x002f;
  private static final int RECORD_HEADER = 4;
  private static final int NEWER_HEADER = 12;
  private static final int COMPARISON = 1;
  private static final int EXPRESSION = 2;
  private static final int COLOUR_SCALE = 3;
  private static final int NO_BACKGROUND = 1 << 18;
  private static final int HAS_FORMAT = 1 << 25;
  private static final int HAS_FONT = 1 << 26;
  private static final int HAS_ALIGNMENT = 1 << 27;
  private static final int HAS_BORDER = 1 << 28;
  private static final int HAS_PATTERN = 1 << 29;
  private static final int FONT_SIZE = 118;
  private static final int FONT_COLOUR = 80;
  private static final int FONT_FLAGS = 68;
  private static final int FONT_FLAGS_UNSET = 88;
  private static final int STRUCK = 0x80;
  private static final List<String> OPERATORS =
      List.of(
          "between",
          "notBetween",
          "equal",
          "notEqual",
          "greaterThan",
          "lessThan",
          "greaterThanOrEqual",
          "lessThanOrEqual");

  private final HSSFSheet source;
  private final XlsStyles styles;

  XlsConditions(HSSFSheet source, XlsStyles styles) {
    this.source = source;
    this.styles = styles;
  }

  /**
   * Opens the workbook, with its conditional formats left as unknown records unless it is
   * encrypted.
   */
  static HSSFWorkbook open(POIFSFileSystem files) throws IOException {
    byte[] stream;
    try (InputStream in =
        files.createDocumentInputStream(HSSFWorkbook.getWorkbookDirEntryName(files.getRoot()))) {
      stream = in.readAllBytes();
    }
    int at = 0;
    while (at + RECORD_HEADER <= stream.length
        && LittleEndian.getUShort(stream, at) != ENCRYPTION) {
      int type = LittleEndian.getUShort(stream, at);
      if (type == RANGES || type == RULE || type == NEWER_RANGES || type == NEWER_RULE) {
        LittleEndian.putUShort(stream, at, type + MASK);
      }
      at += RECORD_HEADER + LittleEndian.getUShort(stream, at + 2);
    }
    try (var masked = new POIFSFileSystem()) {
      masked.createDocument(new ByteArrayInputStream(stream), "Workbook");
      return new HSSFWorkbook(masked, false);
    }
  }

  /** Adds the rules to the sheet, and says whether those are all that it has. */
  boolean addTo(Worksheet sheet) {
    var areas = new ArrayList<CellRange>();
    for (Object record : source.getSheet().getRecords()) {
      if (!(record instanceof UnknownRecord unknown)) {
        continue;
      }
      int type = unknown.getSid() - MASK;
      if (type == RANGES || type == NEWER_RANGES) {
        // A count of rules, flags and the bounds of all ranges come first.
        ByteBuffer data = data(unknown, (type == RANGES ? 0 : NEWER_HEADER) + 12);
        areas.clear();
        for (int count = data.getChar(); count > 0; count--) {
          int top = data.getChar();
          int bottom = data.getChar();
          areas.add(new CellRange(top, data.getChar(), bottom, data.getChar()));
        }
      } else if (type == RULE || type == NEWER_RULE) {
        areas.forEach(
            area ->
                sheet.conditions.add(
                    new Worksheet.Over<>(
                        area,
                        rule(
                            data(unknown, type == RULE ? 0 : NEWER_HEADER),
                            type == NEWER_RULE,
                            area))));
      }
    }
    return source.getSheet().getConditionalFormattingTable().size() == 0;
  }

  private static ByteBuffer data(UnknownRecord record, int skipped) {
    return ByteBuffer.wrap(record.serialize())
        .order(ByteOrder.LITTLE_ENDIAN)
        .position(RECORD_HEADER + skipped);
  }

  /** Returns a rule for that area. Of a cell's rules, the first that holds wins. */
  private ConditionalFormat rule(ByteBuffer data, boolean newer, CellRange area) {
    int kind = data.get();
    int operator = data.get() - 1;
    int firstSize = data.getChar();
    int secondSize = data.getChar();
    int lookSize = newer ? data.getInt() : data.remaining() - firstSize - secondSize;
    int formulas = data.position() + (lookSize == 0 ? 2 : lookSize);
    String first = formula(data, formulas, firstSize, area);
    String test =
        kind == COMPARISON && operator >= 0 && operator < OPERATORS.size()
            ? ConditionalFormat.comparison(
                OPERATORS.get(operator),
                first,
                formula(data, formulas + firstSize, secondSize, area))
            : kind == EXPRESSION ? first : "";
    if (lookSize == 0) {
      return new ConditionalFormat(
          Formula.parse("ISNUMBER(_)", 0, 0),
          0,
          false,
          null,
          kind == COLOUR_SCALE ? OfficeFill.UNKNOWN : null,
          null,
          false);
    }
    return look(Formula.parse(test, area.top(), area.left()), data);
  }

  private ConditionalFormat look(@Nullable Formula test, ByteBuffer data) {
    int parts = data.getInt();
    boolean ownCode = (data.getChar() & 1) != 0;
    CellNumberFormat format =
        (parts & HAS_FORMAT) == 0
            ? null
            : ownCode ? code(data) : styles.format(data.getChar() >> 8);
    int font = (parts & HAS_FONT) == 0 ? -1 : data.getInt(data.position() + FONT_COLOUR);
    // A second set of flags marks the first as not set by this rule.
    boolean struck =
        (parts & HAS_FONT) != 0
            && (data.getInt(data.position() + FONT_FLAGS)
                    & ~data.getInt(data.position() + FONT_FLAGS_UNSET)
                    & STRUCK)
                != 0;
    int pattern =
        data.position()
            + ((parts & HAS_FONT) == 0 ? 0 : FONT_SIZE)
            + 8 * Integer.bitCount(parts & (HAS_ALIGNMENT | HAS_BORDER));
    boolean filled = (parts & (HAS_PATTERN | NO_BACKGROUND)) == HAS_PATTERN;
    return new ConditionalFormat(
        test,
        0,
        true,
        font < 0 ? null : OfficeFill.of(styles.colour(font)),
        filled ? OfficeFill.of(styles.colour(data.getChar(pattern + 2) >> 7 & 0x7f)) : null,
        format,
        struck);
  }

  private static CellNumberFormat code(ByteBuffer data) {
    int end = data.position() + data.getChar();
    int length = data.getChar();
    boolean wide = (data.get() & 1) != 0;
    var code =
        new String(
            data.array(),
            data.position(),
            wide ? 2 * length : length,
            wide ? StandardCharsets.UTF_16LE : StandardCharsets.ISO_8859_1);
    data.position(end);
    return CellNumberFormat.of(code);
  }

  private String formula(ByteBuffer data, int start, int size, CellRange area) {
    if (size == 0) {
      return "";
    }
    try {
      Ptg[] tokens =
          Ptg.readTokens(size, new LittleEndianByteArrayInputStream(data.array(), start));
      return HSSFFormulaParser.toFormulaString(
          source.getWorkbook(),
          new SharedFormula(SpreadsheetVersion.EXCEL97)
              .convertSharedFormulas(tokens, area.top(), area.left()));
    } catch (RuntimeException unknownToken) {
      ReaderFaults.rethrowIfOurs(unknownToken);
      // Such a rule counts as one that cannot be evaluated.
      return "";
    }
  }
}
