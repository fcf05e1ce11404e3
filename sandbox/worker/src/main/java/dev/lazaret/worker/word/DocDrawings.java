package dev.lazaret.worker.word;

import dev.lazaret.wire.Box;
import dev.lazaret.wire.Place;
import dev.lazaret.worker.ReadingBuilder;
import dev.lazaret.worker.Units;
import dev.lazaret.worker.office.ArtProperties;
import dev.lazaret.worker.office.ArtShapes;
import dev.lazaret.worker.office.OfficeContent;
import dev.lazaret.worker.office.OfficeFill;
import dev.lazaret.worker.office.OfficePictures;
import dev.lazaret.worker.office.PictureColours;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.poi.ddf.DefaultEscherRecordFactory;
import org.apache.poi.ddf.EscherBSERecord;
import org.apache.poi.ddf.EscherBlipRecord;
import org.apache.poi.ddf.EscherContainerRecord;
import org.apache.poi.ddf.EscherRecord;
import org.jspecify.annotations.Nullable;

/** The floating shapes and text boxes of a Word 97 file. */
final class DocDrawings implements ArtShapes.Host {
  private static final int TEXT_ID = 0x080;
  private static final int ALIGN_ACROSS = 0x38f;
  private static final int ALIGN_DOWN = 0x391;
  private static final int BEHIND_TEXT = 0x4000;
  private static final int NO_WRAPPING = 3;
  private static final int PICTURE_HEADER = 68;

  private record Member(EscherContainerRecord record, int order) {}

  private final Doc document;
  private final DocFile file;
  private final Map<Integer, Member> members = new HashMap<>();
  private final Map<Integer, ByteBuffer> anchors = new HashMap<>();
  private final List<EscherRecord> pictures = new ArrayList<>();
  private final Map<Integer, DocFile.Entry> boxes = new TreeMap<>();
  private final Map<Integer, DocFile.Entry> marginBoxes = new TreeMap<>();
  private @Nullable EscherContainerRecord backdrop;
  private @Nullable Box box;
  private boolean inMargin;

  DocDrawings(Doc document, DocFile file) {
    this.document = document;
    this.file = file;
    byte[] bytes = file.bytes(DocFile.Index.DRAWINGS);
    var factory = new DefaultEscherRecordFactory();
    // The shared record comes first. Each drawing follows a byte that says whose it is.
    for (int at = 0; at + 8 <= bytes.length; at++) {
      EscherRecord record = factory.createRecord(bytes, at);
      at += record.fillFields(bytes, at, factory);
      if (record instanceof EscherContainerRecord drawing) {
        index(drawing);
      }
    }
    Stream.concat(
            file.entries(DocFile.Index.ANCHORS, DocFile.Section.BODY).stream(),
            file.entries(DocFile.Index.MARGIN_ANCHORS, DocFile.Section.MARGINS).stream())
        .forEach(anchor -> anchors.put(anchor.start(), anchor.data()));
    file.entries(DocFile.Index.BOXES, DocFile.Section.BOXES)
        .forEach(story -> boxes.put(boxes.size() + 1, story));
    file.entries(DocFile.Index.MARGIN_BOXES, DocFile.Section.MARGIN_BOXES)
        .forEach(story -> marginBoxes.put(marginBoxes.size() + 1, story));
  }

  private void index(EscherContainerRecord drawing) {
    ArtShapes.members(drawing)
        .forEach(member -> members.put(ArtShapes.id(member), new Member(member, members.size())));
    for (EscherContainerRecord child : drawing.getChildContainers()) {
      if (child.getRecordId() == EscherContainerRecord.BSTORE_CONTAINER) {
        pictures.addAll(child.getChildRecords());
      } else if (child.getRecordId() == EscherContainerRecord.SP_CONTAINER) {
        backdrop = child;
      }
    }
  }

  /** Returns the page's colour. */
  OfficeFill background() {
    return backdrop == null ? OfficeFill.NONE : new ArtShapes(this).fill(backdrop);
  }

  /** Returns the drawing that is anchored at that position. Each is given once. */
  OfficeContent at(int position) {
    ByteBuffer anchor = anchors.get(position);
    Member member = anchor == null ? null : members.remove(anchor.getInt(0));
    if (anchor == null || member == null) {
      return OfficeContent.group(List.of());
    }
    PageSetup page = document.page;
    int flags = anchor.getShort(20);
    // Each axis is measured from the margin (0), the page (1), or the column or paragraph (2).
    int across = flags >> 1 & 3;
    int down = flags >> 3 & 3;
    double width = ((double) anchor.getInt(12) - anchor.getInt(4)) * Units.TWIP;
    double height = ((double) anchor.getInt(16) - anchor.getInt(8)) * Units.TWIP;
    var properties = new ArtProperties(ArtShapes.head(member.record()));
    double x =
        aligned(
            properties.number(ALIGN_ACROSS, 0),
            anchor.getInt(4),
            page.width() - width,
            across == 1 ? 0 : page.left());
    double y =
        down == 2
            ? anchor.getInt(8) * Units.TWIP
            : aligned(
                properties.number(ALIGN_DOWN, 0),
                anchor.getInt(8),
                page.height() - height,
                down == 1 ? 0 : page.top());
    box = Units.box(x, y, width, height);
    inMargin = position >= file.start(DocFile.Section.MARGINS);
    return page.floating(
        new ArtShapes(this).read(member.record()),
        down != 2,
        (flags & BEHIND_TEXT) != 0 ? member.order() - (1L << 33) : member.order(),
        (flags >> 5 & 15) != NO_WRAPPING);
  }

  private static double aligned(int alignment, int offset, double room, double margin) {
    return switch (alignment) {
      case 0 -> margin + offset * Units.TWIP;
      case 2 -> room / 2;
      case 3, 5 -> room - margin;
      default -> margin;
    };
  }

  List<DocFile.Entry> unusedBoxes() {
    return Stream.concat(boxes.values().stream(), marginBoxes.values().stream()).toList();
  }

  /** Returns a picture that stands in a line, and its alt text, given its data. */
  static List<OfficeContent> inline(ByteBuffer data) {
    if (data.remaining() < PICTURE_HEADER + 8
        || data.getShort(PICTURE_HEADER + 2) != EscherContainerRecord.SP_CONTAINER) {
      return List.of();
    }
    var shape = new EscherContainerRecord();
    var factory = new DefaultEscherRecordFactory();
    int next =
        PICTURE_HEADER
            + shape.fillFields(data.array(), data.arrayOffset() + PICTURE_HEADER, factory);
    var content = new ArrayList<>(new ArtProperties(shape).altText());
    if (data.remaining() > next + 8 && data.getShort(next + 2) == EscherBSERecord.RECORD_ID) {
      var entry = new EscherBSERecord();
      entry.fillFields(data.array(), data.arrayOffset() + next, factory);
      content.add(new OfficeContent.Picture(() -> bytes(entry.getBlipRecord()), null));
    }
    return content;
  }

  @Override
  public @Nullable Box anchor(EscherContainerRecord shape) {
    return box;
  }

  @Override
  public List<OfficeContent> text(EscherContainerRecord shape) {
    // The upper half of the id numbers the story, and the lower half the box in a chain of boxes.
    int id = new ArtProperties(shape).number(TEXT_ID, 0);
    DocFile.Entry story =
        (id & 0xffff) != 0 ? null : (inMargin ? marginBoxes : boxes).remove(id >>> 16);
    return story == null ? List.of() : document.story(story);
  }

  @Override
  public boolean clips() {
    return true;
  }

  @Override
  public OfficeFill picture(int number) {
    if (number < 1
        || number > pictures.size()
        || !(pictures.get(number - 1) instanceof EscherBSERecord entry)) {
      return OfficeFill.NONE;
    }
    return PictureColours.fill(() -> stored(entry));
  }

  /** Reports the floating pictures that hold text. */
  void reportUnreadPictures(ReadingBuilder out) {
    var unread = new OfficePictures(out);
    for (EscherRecord picture : pictures) {
      if (picture instanceof EscherBSERecord entry) {
        unread.report(stored(entry), Place.NOWHERE);
      }
    }
  }

  private byte[] stored(EscherBSERecord entry) {
    EscherRecord picture = entry.getBlipRecord();
    byte[] main = file.word.getMainStream();
    if (picture == null && entry.getOffset() > 0 && entry.getOffset() < main.length - 8) {
      var factory = new DefaultEscherRecordFactory();
      picture = factory.createRecord(main, entry.getOffset());
      picture.fillFields(main, entry.getOffset(), factory);
    }
    return bytes(picture);
  }

  private static byte[] bytes(@Nullable EscherRecord picture) {
    return picture instanceof EscherBlipRecord blip && blip.getPicturedata() != null
        ? blip.getPicturedata()
        : new byte[0];
  }
}
