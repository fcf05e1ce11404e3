package dev.lazaret.worker.office;

import dev.lazaret.wire.Box;
import dev.lazaret.wire.RemovalRule;
import dev.lazaret.worker.Legibility;
import dev.lazaret.worker.Units;
import dev.lazaret.worker.office.OfficeContent.Group;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Shapes stacked on a page, lowest first: what lies behind each text, and what hides it. */
public final class ShapeStack {
  /** Text is tested at a grid of points, which has this many columns. */
  private static final int ACROSS = 9;

  private static final int DOWN = 3;

  /**
   * Positions are estimates, so text is removed only when well under the legible share is in view.
   */
  private static final double MIN_SHARE = Legibility.MIN_SHARE_IN_VIEW / 2;

  /** Text may really be this many points from its estimated place. */
  private static final double SLACK = 8;

  /** Only this many shapes above and below are tested, which bounds the work for a large pile. */
  private static final int MAX_LAYERS = 64;

  private final @Nullable Box page;
  private final List<OfficeShape> shapes;

  /** Stacks shapes on a page of that size or, given null, on a surface without edges. */
  public ShapeStack(@Nullable Box page, List<OfficeShape> shapes) {
    this.page = page;
    this.shapes = shapes;
  }

  /** Returns a shape's content with the background of each piece. Pieces out of view are hidden. */
  public List<OfficeContent> content(int index) {
    OfficeShape shape = shapes.get(index);
    OfficeShape.Body body = shape.body();
    Box box = shape.box();
    if (body.content().isEmpty()) {
      return List.of();
    }
    if (box == null || shape.hiding() != null) {
      return List.of(new Group(body.content(), shape.fill(), shape.hiding()));
    }
    Box area = body.area();
    if (area == null) {
      boolean speck = body.clips() && !Legibility.largeEnough(Math.min(box.width(), box.height()));
      return List.of(placed(body.content(), box, index, speck));
    }
    List<Box> extents =
        body.content().stream().map(item -> TextExtent.of(item, area, body.wraps())).toList();
    double spare =
        area.height() - extents.stream().mapToDouble(extent -> extent.bottom() - area.y()).sum();
    double down = (body.clips() ? Math.max(0, spare) : spare) * body.anchor();
    var content = new ArrayList<OfficeContent>();
    for (int i = 0; i < extents.size(); i++) {
      Box extent = extents.get(i);
      Box at = Units.box(extent.x(), extent.y() + down, extent.width(), extent.height());
      boolean cut =
          body.clips()
              && (at.y() > box.bottom() + SLACK
                  || !Legibility.largeEnough(Math.min(box.width(), box.height())));
      OfficeContent item = body.content().get(i);
      boolean drawn = extent.height() > 0;
      content.add(placed(List.of(item), drawn ? at : box, index, cut));
      down += extent.bottom() - area.y();
    }
    return content;
  }

  private OfficeContent placed(List<OfficeContent> content, Box at, int index, boolean cut) {
    List<OfficeShape> above = shapes.subList(index + 1, shapes.size());
    HiddenReason hiding =
        cut ? new HiddenReason(RemovalRule.CLIPPED, "no room in its box") : obstruction(at, above);
    if (hiding == null
        && content.stream().anyMatch(item -> TextExtent.letters(item) > 0)
        && mayCover(above, at)) {
      content = Stream.concat(content.stream(), Stream.of(new OfficeContent.Doubt())).toList();
    }
    if (content.stream().anyMatch(OfficeContent.Picture.class::isInstance)
        && !isWhollyInView(at, above)) {
      content =
          content.stream()
              .map(
                  item ->
                      item instanceof OfficeContent.Picture picture
                          ? new OfficeContent.Picture(picture.bytes(), null)
                          : item)
              .toList();
    }
    OfficeFill own = shapes.get(index).fill();
    return new Group(content, own.over(ground(at, SLACK, index)), hiding);
  }

  private boolean isWhollyInView(Box at, List<OfficeShape> above) {
    Box inner = Units.box(at.x() + 1, at.y() + 1, at.width() - 2, at.height() - 2);
    return (page == null
            || (inner.x() >= page.x()
                && inner.y() >= page.y()
                && inner.right() <= page.right()
                && inner.bottom() <= page.bottom()))
        && above.stream().noneMatch(shape -> shape.hiding() == null && meets(shape.box(), inner));
  }

  /** Only the box of a turned or irregular shape is known, so it is assumed to paint all of it. */
  private boolean mayCover(List<OfficeShape> above, Box at) {
    List<OfficeShape> filled =
        above.stream()
            .filter(shape -> meets(shape.box(), at))
            .map(
                shape ->
                    new OfficeShape(
                        shape.box(), shape.box(), shape.fill(), shape.body(), shape.hiding()))
            .toList();
    return !filled.isEmpty() && obstruction(at, filled) != null;
  }

  /** Returns why text in that box is out of view under those shapes; null if it is in view. */
  public @Nullable HiddenReason obstruction(Box at, List<OfficeShape> above) {
    List<OfficeShape> covers =
        above.stream()
            .filter(
                shape ->
                    shape.hiding() == null && meets(shape.solid(), at) && shape.fill().isOpaque())
            .limit(MAX_LAYERS)
            .toList();
    int onPage = 0;
    int inView = 0;
    for (Box point : points(at)) {
      if (page == null || meets(page, point)) {
        onPage++;
        inView += covers.stream().anyMatch(cover -> meets(cover.solid(), point)) ? 0 : 1;
      }
    }
    if (onPage < MIN_SHARE * ACROSS * DOWN) {
      return new HiddenReason(
          RemovalRule.OFF_PAGE, "at " + Math.round(at.x()) + ", " + Math.round(at.y()) + " pt");
    }
    return inView < MIN_SHARE * ACROSS * DOWN && !covers.isEmpty()
        ? new HiddenReason(RemovalRule.COVERED, "under an opaque shape at " + covers.get(0).box())
        : null;
  }

  /**
   * Returns what the lowest {@code count} shapes paint in the box, or within {@code slack} below
   * it.
   */
  public OfficeFill ground(Box at, double slack, int count) {
    Box near = Units.box(at.x(), at.y() - SLACK, at.width(), at.height() + SLACK + slack);
    var below = new ArrayDeque<OfficeShape>();
    for (int i = count - 1; i >= 0 && below.size() < MAX_LAYERS; i--) {
      OfficeShape shape = shapes.get(i);
      if (shape.hiding() == null
          && !shape.fill().equals(OfficeFill.NONE)
          && meets(shape.box(), near)) {
        below.push(shape);
      }
    }
    if (below.isEmpty()) {
      return OfficeFill.NONE;
    }
    // Text that one shape holds whole is on that shape, whatever lies just beside it.
    List<Box> points = points(at);
    if (!points.stream().allMatch(point -> meets(below.getLast().solid(), point))) {
      points.addAll(points(near));
      // A thin band may lie between the rows of points.
      for (OfficeShape shape : slack > SLACK ? below : List.<OfficeShape>of()) {
        Box band = Objects.requireNonNull(shape.box());
        points.addAll(
            points(Units.box(at.x(), band.y(), at.width(), band.height()))
                .subList(ACROSS, 2 * ACROSS));
      }
    }
    return points.stream()
        .map(point -> groundAt(point, below))
        .reduce(OfficeFill::or)
        .orElse(OfficeFill.NONE);
  }

  private static OfficeFill groundAt(Box point, Deque<OfficeShape> below) {
    OfficeFill ground = OfficeFill.NONE;
    for (OfficeShape shape : below) {
      if (meets(shape.box(), point)) {
        OfficeFill painted = shape.fill().over(ground);
        ground = meets(shape.solid(), point) ? painted : painted.or(ground);
      }
    }
    return ground;
  }

  private static List<Box> points(Box box) {
    var points = new ArrayList<Box>();
    for (int i = 0; i < ACROSS * DOWN; i++) {
      int row = i / ACROSS;
      points.add(
          Units.box(
              box.x() + box.width() * (i % ACROSS + 0.5) / ACROSS,
              box.y() + box.height() * (row + 0.5) / DOWN,
              0,
              0));
    }
    return points;
  }

  private static boolean meets(@Nullable Box one, Box other) {
    return one != null
        && one.x() <= other.right()
        && other.x() <= one.right()
        && one.y() <= other.bottom()
        && other.y() <= one.bottom();
  }

  /** Returns the content of shapes that stand in a line of text, judged against each other only. */
  public static OfficeContent inline(List<OfficeShape> shapes) {
    var stack = new ShapeStack(null, shapes);
    return OfficeContent.group(
        IntStream.range(0, shapes.size()).mapToObj(stack::content).flatMap(List::stream).toList());
  }
}
