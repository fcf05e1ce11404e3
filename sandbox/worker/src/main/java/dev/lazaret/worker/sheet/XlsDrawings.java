package dev.lazaret.worker.sheet;

import dev.lazaret.wire.Box;
import dev.lazaret.wire.Extra;
import dev.lazaret.wire.RemovalRule;
import dev.lazaret.worker.Colour;
import dev.lazaret.worker.Units;
import dev.lazaret.worker.office.ArtShapes;
import dev.lazaret.worker.office.FormattedRun;
import dev.lazaret.worker.office.OfficeContent;
import dev.lazaret.worker.office.OfficeContent.Paragraph;
import dev.lazaret.worker.office.OfficeContent.Setting;
import dev.lazaret.worker.office.OfficeFill;
import dev.lazaret.worker.office.ParagraphRole;
import dev.lazaret.worker.office.PictureColours;
import java.util.ArrayList;
import java.util.List;
import org.apache.poi.ddf.EscherClientAnchorRecord;
import org.apache.poi.ddf.EscherClientDataRecord;
import org.apache.poi.ddf.EscherContainerRecord;
import org.apache.poi.ddf.EscherRecord;
import org.apache.poi.ddf.EscherTextboxRecord;
import org.apache.poi.hssf.record.CommonObjectDataSubRecord;
import org.apache.poi.hssf.record.EscherAggregate;
import org.apache.poi.hssf.record.NoteRecord;
import org.apache.poi.hssf.record.ObjRecord;
import org.apache.poi.hssf.record.TextObjectRecord;
import org.apache.poi.hssf.usermodel.HSSFPictureData;
import org.apache.poi.hssf.usermodel.HSSFSheet;
import org.jspecify.annotations.Nullable;

/** The shapes and comments of an Excel 97 to 2003 sheet. */
final class XlsDrawings implements ArtShapes.Host {
  private final HSSFSheet source;
  private final XlsStyles styles;
  private final Worksheet sheet;
  private final @Nullable EscherAggregate drawing;

  XlsDrawings(HSSFSheet source, XlsStyles styles, Worksheet sheet) {
    this.source = source;
    this.styles = styles;
    this.sheet = sheet;
    drawing = source.getDrawingEscherAggregate();
  }

  void read() {
    if (drawing == null || drawing.getEscherContainer() == null) {
      return;
    }
    var shapes = new SheetShapes(sheet);
    for (EscherContainerRecord member : ArtShapes.members(drawing.getEscherContainer())) {
      CommonObjectDataSubRecord object = object(member);
      NoteRecord note = object == null ? null : drawing.getTailRecords().get(object.getObjectId());
      EscherClientAnchorRecord anchor =
          ArtShapes.head(member).getChildById(EscherClientAnchorRecord.RECORD_ID);
      if (note != null
          && attached(member, EscherTextboxRecord.RECORD_ID) instanceof TextObjectRecord text) {
        sheet.draw(
            CellRange.cell(note.getRow(), note.getColumn()),
            new OfficeContent.Aside(Extra.COMMENTS, text.getStr().getString()));
      } else if (anchor != null) {
        var tiedTo =
            new CellRange(
                anchor.getRow1() & 0xffff,
                anchor.getCol1() & 0xffff,
                anchor.getRow2() & 0xffff,
                anchor.getCol2() & 0xffff);
        boolean chart =
            object != null && object.getObjectType() == CommonObjectDataSubRecord.OBJECT_TYPE_CHART;
        if (chart) {
          sheet.draw(tiedTo, new OfficeContent.Omitted(RemovalRule.EMBEDDED_OBJECT, "", "a chart"));
        }
        new ArtShapes(this)
            .read(member)
            .forEach(shape -> shapes.add(chart ? shape.uncovering() : shape, tiedTo));
      }
    }
    shapes.finish();
  }

  private @Nullable CommonObjectDataSubRecord object(EscherContainerRecord shape) {
    return attached(shape, EscherClientDataRecord.RECORD_ID) instanceof ObjRecord object
            && !object.getSubRecords().isEmpty()
            && object.getSubRecords().get(0) instanceof CommonObjectDataSubRecord common
        ? common
        : null;
  }

  /** Returns the sheet's record that follows the shape's record with that id. */
  private @Nullable Object attached(EscherContainerRecord shape, short id) {
    EscherRecord marker = shape.getChildById(id);
    return drawing == null || marker == null ? null : drawing.getShapeToObjMapping().get(marker);
  }

  @Override
  public @Nullable Box anchor(EscherContainerRecord shape) {
    EscherClientAnchorRecord anchor = shape.getChildById(EscherClientAnchorRecord.RECORD_ID);
    if (anchor == null) {
      return null;
    }
    double x = position(sheet.widths, anchor.getCol1(), anchor.getDx1() / 1024.0);
    double y = position(sheet.heights, anchor.getRow1(), anchor.getDy1() / 256.0);
    return Units.box(
        x,
        y,
        position(sheet.widths, anchor.getCol2(), anchor.getDx2() / 1024.0) - x,
        position(sheet.heights, anchor.getRow2(), anchor.getDy2() / 256.0) - y);
  }

  private static double position(RowOrColumnSizes axis, short index, double share) {
    return axis.start(index & 0xffff) + axis.sizeOf(index & 0xffff) * Units.clamp(share);
  }

  @Override
  public List<OfficeContent> text(EscherContainerRecord shape) {
    if (!(attached(shape, EscherTextboxRecord.RECORD_ID) instanceof TextObjectRecord text)) {
      return List.of();
    }
    var contents = new ArrayList<OfficeContent>();
    var line = new ArrayList<FormattedRun>();
    for (FormattedRun run : styles.runs(text.getStr(), styles.ink(0))) {
      String[] pieces = run.text().split("\n", -1);
      for (int i = 0; i < pieces.length; i++) {
        if (i > 0) {
          contents.add(new Paragraph(ParagraphRole.BODY, List.copyOf(line), Setting.PLAIN));
          line.clear();
        }
        line.add(run.withText(pieces[i]));
      }
    }
    contents.add(new Paragraph(ParagraphRole.BODY, line, Setting.PLAIN));
    return contents;
  }

  @Override
  public boolean clips() {
    return true;
  }

  @Override
  public Colour indexed(int index) {
    // Beyond the palette are the system's colours for windows, buttons and comments, all pale.
    return index > 64 ? Colour.WHITE : styles.colour(index);
  }

  @Override
  public OfficeFill picture(int number) {
    return PictureColours.fill(
        () -> {
          List<HSSFPictureData> all = source.getWorkbook().getAllPictures();
          return number >= 1 && number <= all.size() ? all.get(number - 1).getData() : new byte[0];
        });
  }
}
