package dev.lazaret.worker.office;

import dev.lazaret.wire.Box;
import dev.lazaret.wire.RemovalRule;
import dev.lazaret.worker.Colour;
import dev.lazaret.worker.Units;
import dev.lazaret.worker.office.OfficeShape.Body;
import dev.lazaret.worker.office.OfficeShape.Outline;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.apache.poi.ddf.EscherChildAnchorRecord;
import org.apache.poi.ddf.EscherContainerRecord;
import org.apache.poi.ddf.EscherSpRecord;
import org.apache.poi.ddf.EscherSpgrRecord;
import org.jspecify.annotations.Nullable;

/** OfficeArt shapes and groups, which doc, xls and ppt share. */
public final class ArtShapes {
  private static final double FIXED_ONE = 65_536;
  private static final int PICTURE_FRAME = 75;

  /** These types are the rectangle, rounded rectangle, picture, process and text box. */
  private static final Set<Integer> RECTANGLES = Set.of(1, 2, PICTURE_FRAME, 109, 202);

  private static final int ELLIPSE = 3;

  /** Lines, connectors and form controls have no area of their own. */
  private static final Set<Integer> UNFILLED =
      Set.of(19, 20, 32, 33, 34, 35, 36, 37, 38, 39, 40, PICTURE_FRAME, 201);

  /** Supplies what a drawing needs from the document that contains it. */
  public interface Host {
    /** Returns the box of a shape that is in no group. */
    @Nullable Box anchor(EscherContainerRecord shape);

    List<OfficeContent> text(EscherContainerRecord shape);

    /** Returns whether lines that do not fit a shape are cut off. */
    boolean clips();

    /** Returns the picture with that number, from 1. */
    OfficeFill picture(int number);

    /** Returns a colour of the scheme or the palette. */
    default @Nullable Colour indexed(int index) {
      return null;
    }

    default @Nullable EscherContainerRecord master(int shapeId) {
      return null;
    }

    /**
     * Returns the table that a group draws, given the group's own shape; null if it is no table.
     */
    default @Nullable OfficeContent table(EscherContainerRecord group) {
      return null;
    }

    /** Lets the document change a finished shape, or drop it by returning null. */
    default @Nullable OfficeShape adjust(EscherContainerRecord record, OfficeShape shape) {
      return shape;
    }
  }

  private final Host host;

  public ArtShapes(Host host) {
    this.host = host;
  }

  /** Returns the shapes and groups of a drawing, lowest first. */
  public static List<EscherContainerRecord> members(EscherContainerRecord drawing) {
    return drawing.getChildContainers().stream()
        .filter(child -> child.getRecordId() == EscherContainerRecord.SPGR_CONTAINER)
        .flatMap(all -> all.getChildContainers().stream().skip(1))
        .toList();
  }

  /** Returns the record with the properties of a shape or a group. */
  public static EscherContainerRecord head(EscherContainerRecord member) {
    return member.getRecordId() == EscherContainerRecord.SPGR_CONTAINER
            && member.getChildCount() > 0
            && member.getChild(0) instanceof EscherContainerRecord first
        ? first
        : member;
  }

  public static int id(EscherContainerRecord member) {
    EscherSpRecord identity = head(member).getChildById(EscherSpRecord.RECORD_ID);
    return identity == null ? 0 : identity.getShapeId();
  }

  /** Returns a shape, or the shapes of a group, lowest first. */
  public List<OfficeShape> read(EscherContainerRecord member) {
    return read(member, host.anchor(head(member)));
  }

  private List<OfficeShape> read(EscherContainerRecord member, @Nullable Box box) {
    EscherContainerRecord head = head(member);
    ArtProperties properties = properties(head);
    HiddenReason hiding =
        HiddenReason.when(
            properties.flag(ArtProperties.Flag.HIDDEN, false),
            RemovalRule.HIDDEN_SHAPE,
            properties.text(ArtProperties.NAME));
    var shapes = new ArrayList<OfficeShape>();
    OfficeContent table = head.equals(member) ? null : host.table(head);
    if (table != null) {
      shapes.add(new OfficeShape(box, null, OfficeFill.NONE, Body.of(List.of(table)), null));
    } else if (head.equals(member)) {
      shapes.add(shape(member, properties, box));
    } else {
      boolean turned = properties.number(ArtProperties.ROTATION, 0) != 0;
      member.getChildContainers().stream()
          .skip(1)
          .flatMap(child -> read(child, inGroup(head(child), head, box)).stream())
          .forEach(shape -> shapes.add(turned ? shape.uncovering() : shape));
    }
    return shapes.stream()
        .map(shape -> host.adjust(head, shape.hiddenBy(hiding)))
        .filter(Objects::nonNull)
        .toList();
  }

  private @Nullable Box inGroup(
      EscherContainerRecord child, EscherContainerRecord group, @Nullable Box box) {
    EscherChildAnchorRecord anchor = child.getChildById(EscherChildAnchorRecord.RECORD_ID);
    EscherSpgrRecord space = group.getChildById(EscherSpgrRecord.RECORD_ID);
    if (anchor == null || space == null || box == null) {
      return box;
    }
    double across = box.width() / Math.max(1, (double) space.getRectX2() - space.getRectX1());
    double down = box.height() / Math.max(1, (double) space.getRectY2() - space.getRectY1());
    return Units.box(
        box.x() + ((double) anchor.getDx1() - space.getRectX1()) * across,
        box.y() + ((double) anchor.getDy1() - space.getRectY1()) * down,
        Math.abs((double) anchor.getDx2() - anchor.getDx1()) * across,
        Math.abs((double) anchor.getDy2() - anchor.getDy1()) * down);
  }

  private ArtProperties properties(EscherContainerRecord shape) {
    var properties = new ArtProperties(shape);
    EscherContainerRecord master = host.master(properties.number(ArtProperties.MASTER, 0));
    if (master != null) {
      properties.add(master);
    }
    return properties;
  }

  private OfficeShape shape(
      EscherContainerRecord record, ArtProperties properties, @Nullable Box box) {
    int type = type(record);
    OfficeFill fill = fill(record);
    var content = new ArrayList<>(host.text(record));
    String art = properties.text(ArtProperties.WORD_ART);
    if (!art.isEmpty()) {

      OfficeFill line =
          properties.flag(ArtProperties.Flag.OUTLINED, true)
              ? colour(properties.number(ArtProperties.LINE_COLOUR, 0))
              : OfficeFill.NONE;
      content.add(OfficeContent.wordArt(art, fill.or(line), box));
      fill = OfficeFill.NONE;
    }
    content.addAll(properties.altText());
    boolean upright = properties.number(ArtProperties.ROTATION, 0) == 0;
    boolean linked =
        properties.has(ArtProperties.NEXT_BOX)
            && properties.number(ArtProperties.NEXT_BOX, 0) != id(record);
    boolean lined =
        upright && !linked && art.isEmpty() && properties.number(ArtProperties.TEXT_FLOW, 0) == 0;
    // The anchors count top, middle and bottom, and then the same three centred.
    double anchor = Math.floorMod(properties.number(ArtProperties.ANCHOR_TEXT, 0), 3) / 2.0;
    var body =
        new Body(
            content,
            lined ? box : null,
            anchor,
            properties.number(ArtProperties.WRAP_TEXT, 0) != 2,
            host.clips() && !linked && !properties.flag(ArtProperties.Flag.GROWS, false));
    Outline outline =
        RECTANGLES.contains(type) || isDrawnRectangle(type, properties)
            ? Outline.RECTANGLE
            : type == ELLIPSE ? Outline.ELLIPSE : Outline.OTHER;
    return new OfficeShape(box, upright ? outline.solid(box) : null, fill, body, null);
  }

  private static boolean isDrawnRectangle(int type, ArtProperties properties) {
    return (type == 0 || type == 0xfff) && properties.outlinesItsBox();
  }

  private static int type(EscherContainerRecord shape) {
    EscherSpRecord identity = shape.getChildById(EscherSpRecord.RECORD_ID);
    return identity == null ? 0 : identity.getShapeType() & 0xfff;
  }

  public OfficeFill fill(EscherContainerRecord shape) {
    ArtProperties properties = properties(shape);
    OfficeFill picture =
        properties.has(ArtProperties.PICTURE)
            ? host.picture(properties.number(ArtProperties.PICTURE, 0))
            : OfficeFill.NONE;
    if (!properties.flag(ArtProperties.Flag.FILLED, !UNFILLED.contains(type(shape)))) {
      return picture;
    }
    double opacity = properties.number(ArtProperties.FILL_OPACITY, (int) FIXED_ONE) / FIXED_ONE;
    OfficeFill front =
        colour(properties.number(ArtProperties.FILL_COLOUR, 0xffffff)).faded(opacity);
    return picture.over(
        switch (properties.number(ArtProperties.FILL_TYPE, 0)) {
          case 0 -> front;
          case 2, 3 ->
              host.picture(properties.number(ArtProperties.FILL_PICTURE, 0)).faded(opacity);
          case 9 -> OfficeFill.NONE;
          // The other types are patterns and gradients, which have two colours.
          default ->
              front.or(
                  colour(properties.number(ArtProperties.FILL_BACK_COLOUR, 0xffffff))
                      .faded(
                          properties.number(ArtProperties.FILL_BACK_OPACITY, (int) FIXED_ONE)
                              / FIXED_ONE));
        });
  }

  /** The top byte says whether the rest is a system colour, an index or blue, green and red. */
  private OfficeFill colour(int reference) {
    Colour colour =
        (reference & 0x10000000) != 0
            ? null
            : (reference & 0x08000000) != 0 ? host.indexed(reference & 0xff) : Units.bgr(reference);
    return colour == null ? OfficeFill.UNKNOWN : OfficeFill.of(colour);
  }
}
