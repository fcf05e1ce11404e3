package dev.lazaret.worker.slides;

import dev.lazaret.wire.Box;
import dev.lazaret.wire.Extra;
import dev.lazaret.wire.Place;
import dev.lazaret.wire.RemovalRule;
import dev.lazaret.worker.Colour;
import dev.lazaret.worker.Legibility;
import dev.lazaret.worker.OleFiles;
import dev.lazaret.worker.ReaderInput;
import dev.lazaret.worker.ReadingBuilder;
import dev.lazaret.worker.Units;
import dev.lazaret.worker.office.ArtShapes;
import dev.lazaret.worker.office.OfficeContent;
import dev.lazaret.worker.office.OfficeContent.Aside;
import dev.lazaret.worker.office.OfficeContent.Omitted;
import dev.lazaret.worker.office.OfficeContent.TableCell;
import dev.lazaret.worker.office.OfficeContentWriter;
import dev.lazaret.worker.office.OfficeFill;
import dev.lazaret.worker.office.OfficePictures;
import dev.lazaret.worker.office.OfficeShape;
import dev.lazaret.worker.office.PictureColours;
import java.awt.geom.Rectangle2D;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.IntFunction;
import org.apache.poi.ddf.EscherChildAnchorRecord;
import org.apache.poi.ddf.EscherClientAnchorRecord;
import org.apache.poi.ddf.EscherContainerRecord;
import org.apache.poi.hslf.record.InteractiveInfo;
import org.apache.poi.hslf.record.InteractiveInfoAtom;
import org.apache.poi.hslf.record.RecordContainer;
import org.apache.poi.hslf.record.RecordTypes;
import org.apache.poi.hslf.record.VBAInfoAtom;
import org.apache.poi.hslf.usermodel.HSLFBackground;
import org.apache.poi.hslf.usermodel.HSLFGroupShape;
import org.apache.poi.hslf.usermodel.HSLFMasterSheet;
import org.apache.poi.hslf.usermodel.HSLFObjectShape;
import org.apache.poi.hslf.usermodel.HSLFShape;
import org.apache.poi.hslf.usermodel.HSLFSheet;
import org.apache.poi.hslf.usermodel.HSLFSlide;
import org.apache.poi.hslf.usermodel.HSLFSlideShow;
import org.apache.poi.hslf.usermodel.HSLFTable;
import org.apache.poi.hslf.usermodel.HSLFTextShape;
import org.apache.poi.sl.usermodel.Placeholder;
import org.jspecify.annotations.Nullable;

/** A slide of a PowerPoint 97 to 2003 file, with what it takes from its master. */
public final class PptSlide implements ArtShapes.Host {
  private final HSLFSlide slide;
  private final IntFunction<OfficeFill> pictures;
  private final PptText text;
  private final Map<EscherContainerRecord, HSLFShape> shapes = new IdentityHashMap<>();
  private final Map<Integer, EscherContainerRecord> masterShapes = new HashMap<>();
  private final ArtShapes reader = new ArtShapes(this);

  private PptSlide(HSLFSlide slide, IntFunction<OfficeFill> pictures) {
    this.slide = slide;
    this.pictures = pictures;
    text = new PptText(slide);
  }

  public static void readAll(ReaderInput input, ReadingBuilder out) throws IOException {
    OleFiles.read(input.bytes(), out, files -> readAll(new HSLFSlideShow(files), out));
  }

  private static void readAll(HSLFSlideShow show, ReadingBuilder out) {
    out.checkPages(show.getSlides().size());
    if (show.getDocumentRecord().findFirstOfType(RecordTypes.List.typeID)
            instanceof RecordContainer list
        && list.findFirstOfType(RecordTypes.VBAInfo.typeID) instanceof RecordContainer project
        && project.findFirstOfType(RecordTypes.VBAInfoAtom.typeID) instanceof VBAInfoAtom info
        && info.isHasMacros()) {
      out.remove(RemovalRule.MACRO, "", "VBAInfo");
    }
    var fills = new HashMap<Integer, OfficeFill>();
    show.getPictureData()
        .forEach(picture -> fills.put(picture.getIndex(), PictureColours.fill(picture::getData)));
    Box page = Units.box(0, 0, show.getPageSize().getWidth(), show.getPageSize().getHeight());
    var writer = new OfficeContentWriter(out);
    int number = 0;
    for (HSLFSlide slide : show.getSlides()) {
      new PptSlide(slide, index -> fills.getOrDefault(index, OfficeFill.UNKNOWN))
          .read(page)
          .write(++number, writer);
    }
    if (out.nextBlock() == 0 && !fills.isEmpty()) {
      PictureColours.reportUnread(out);
    } else {
      var unread = new OfficePictures(out);
      show.getPictureData().forEach(picture -> unread.report(picture.getData(), Place.NOWHERE));
    }
  }

  private Slide read(Box page) {
    HSLFSheet master = slide.getMasterSheet();
    List<OfficeShape> inherited = master == null ? List.of() : read(master);
    HSLFBackground backdrop = slide.getBackground();
    OfficeFill background =
        backdrop == null ? OfficeFill.NONE : reader.fill(backdrop.getSpContainer());
    var asides = new ArrayList<OfficeContent>();
    if (slide.getNotes() != null) {
      for (HSLFShape shape : slide.getNotes().getShapes()) {
        if (shape instanceof HSLFTextShape note && !note.getText().equals("*")) {
          asides.add(new Aside(Extra.NOTES, note.getText()));
        }
      }
    }
    slide
        .getComments()
        .forEach(
            comment ->
                asides.add(
                    new Aside(Extra.COMMENTS, Objects.requireNonNullElse(comment.getText(), ""))));
    return new Slide(
        page,
        background.over(OfficeFill.WHITE),
        slide.isHidden(),
        slide.getFollowMasterObjects() ? inherited : List.of(),
        read(slide),
        asides);
  }

  private List<OfficeShape> read(HSLFSheet sheet) {
    List<HSLFShape> members = sheet.getShapes();
    members.forEach(this::index);
    return ArtShapes.members(sheet.getPPDrawing().getDgContainer()).stream()
        .flatMap(member -> reader.read(member).stream())
        .toList();
  }

  private void index(HSLFShape shape) {
    EscherContainerRecord record = ArtShapes.head(shape.getSpContainer());
    shapes.put(record, shape);
    if (shape.getSheet() instanceof HSLFMasterSheet) {
      masterShapes.put(ArtShapes.id(record), record);
    }
    if (shape instanceof HSLFGroupShape group) {
      group.getShapes().forEach(this::index);
    }
  }

  @Override
  public @Nullable Box anchor(EscherContainerRecord record) {
    HSLFShape shape = shapes.get(record);
    boolean placed =
        record.getChildById(EscherClientAnchorRecord.RECORD_ID) != null
            || record.getChildById(EscherChildAnchorRecord.RECORD_ID) != null;
    return shape == null || !placed ? null : box(shape);
  }

  private static Box box(HSLFShape shape) {
    Rectangle2D anchor = shape.getAnchor();
    return Units.box(anchor.getX(), anchor.getY(), anchor.getWidth(), anchor.getHeight());
  }

  @Override
  public List<OfficeContent> text(EscherContainerRecord record) {
    HSLFShape shape = shapes.get(record);
    var flows =
        new ArrayList<OfficeContent>(
            shape instanceof HSLFTextShape holder && !isPrompt(holder)
                ? text.paragraphs(holder)
                : List.of());
    if (shape instanceof HSLFObjectShape) {
      flows.add(new Omitted(RemovalRule.EMBEDDED_OBJECT, "", "an OLE object"));
    }
    InteractiveInfo click =
        shape == null ? null : shape.getClientDataRecord(RecordTypes.InteractiveInfo.typeID);
    int action =
        click == null || click.getInteractiveInfoAtom() == null
            ? 0
            : click.getInteractiveInfoAtom().getAction();
    if (action == InteractiveInfoAtom.ACTION_MACRO
        || action == InteractiveInfoAtom.ACTION_RUNPROGRAM) {
      flows.add(new Omitted(RemovalRule.MACRO, "", "an action that runs a macro or a program"));
    }
    return flows;
  }

  /** Of a master's placeholders only the footer shows on slides. */
  private boolean isPrompt(HSLFShape shape) {
    return shape instanceof HSLFTextShape holder
        && shape.getSheet() instanceof HSLFMasterSheet
        && (holder.isPlaceholder() || holder.getPlaceholderAtom() != null)
        && !(holder.getPlaceholder() == Placeholder.FOOTER
            && slide.getHeadersFooters().isFooterVisible());
  }

  @Override
  public @Nullable OfficeShape adjust(EscherContainerRecord record, OfficeShape shape) {
    HSLFShape source = shapes.get(record);
    if (source == null) {
      return shape;
    }
    if (isPrompt(source)
        || (source instanceof HSLFTextShape holder
            && holder.isPlaceholder()
            && holder.getRawText().isEmpty())) {
      return null;
    }
    // A shape that comes or goes during the show leaves what is under it in view for a while.
    return !(source instanceof HSLFGroupShape)
            && source.getClientDataRecord(RecordTypes.AnimationInfo.typeID) != null
        ? shape.uncovering()
        : shape;
  }

  /** A table is a group of boxes, whose edges give its grid. */
  @Override
  public @Nullable OfficeContent table(EscherContainerRecord group) {
    if (!(shapes.get(group) instanceof HSLFTable table)) {
      return null;
    }
    var rows = new TreeMap<Float, NavigableMap<Float, HSLFShape>>();
    var columns = new TreeSet<Float>();
    var rest = new ArrayList<OfficeContent>();
    for (HSLFShape cell : table.getShapes()) {
      Box box = box(cell);
      boolean placed =
          cell instanceof HSLFTextShape
              && Legibility.largeEnough(Math.min(box.width(), box.height()));
      HSLFShape displaced =
          placed ? rows.computeIfAbsent(box.y(), key -> new TreeMap<>()).put(box.x(), cell) : cell;
      if (displaced != null) {
        rest.addAll(text(displaced.getSpContainer()));
      } else {
        columns.add(box.x());
      }
    }
    List<List<TableCell>> cells =
        rows.values().stream()
            .map(
                row ->
                    row.values().stream()
                        .map(
                            cell -> {
                              Box box = box(cell);
                              var content =
                                  new OfficeContent.Group(
                                      text(cell.getSpContainer()),
                                      reader.fill(cell.getSpContainer()),
                                      null);
                              return new TableCell(
                                  content,
                                  columns.subSet(box.x(), box.right() - 1).size(),
                                  rows.subMap(box.y(), box.bottom() - 1).size());
                            })
                        .toList())
            .toList();
    return OfficeContent.group(
        List.of(
            new OfficeContent.Table(cells, false),
            OfficeContent.hidden(RemovalRule.COVERED, "no room in the table", rest)));
  }

  @Override
  public @Nullable EscherContainerRecord master(int shapeId) {
    return shapeId == 0 ? null : masterShapes.get(shapeId);
  }

  @Override
  public boolean clips() {
    return false;
  }

  @Override
  public OfficeFill picture(int number) {
    return pictures.apply(number);
  }

  @Override
  public @Nullable Colour indexed(int index) {
    return text.schemeColour(index);
  }
}
