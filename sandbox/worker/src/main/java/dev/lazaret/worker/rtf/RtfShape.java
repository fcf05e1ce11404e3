package dev.lazaret.worker.rtf;

import dev.lazaret.wire.RemovalRule;
import dev.lazaret.worker.Colour;
import dev.lazaret.worker.Units;
import dev.lazaret.worker.rtf.RtfNode.Group;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A drawing or text box: its place and its named properties. */
final class RtfShape {
  /** Less than one small letter fits in a box with a side of this many twips. */
  private static final int MIN_SIDE = 70;

  /** Opacity is a fixed-point number with 16 bits after the point. */
  private static final int OPAQUE = 1 << 16;

  private static final double NEARLY_ALL = 0.95;

  /**
   * A shape over this share of a paragraph decides for all of it, since its extent is estimated.
   */
  private static final double MOST = 0.75;

  /** The types of a rectangle, a rounded one and a text box. */
  private static final Set<Integer> RECTANGLES = Set.of(1, 2, 202);

  private static final int NO_WRAP = 3;

  private final Group group;
  private final Map<String, String> properties = new HashMap<>();

  RtfShape(Group group, Function<Group, String> plainText) {
    this.group = group;
    for (Group property : group.groups().filter(each -> each.name().equals("sp")).toList()) {
      properties.put(
          property.group("sn").map(plainText).orElse(""),
          property.group("sv").map(plainText).orElse(""));
    }
  }

  String text(String property) {
    return properties.getOrDefault(property, "");
  }

  private int number(String property, int otherwise) {
    return text(property).matches("\\d{1,9}") ? Integer.parseInt(text(property)) : otherwise;
  }

  /** Returns the surface that the shape gives to its text. */
  RtfBackground on(RtfBackground behind, RtfHeaderTables page) {

    double opacity =
        number("fFilled", 1) == 0
            ? 0
            : Math.min(1, (double) number("fillOpacity", OPAQUE) / OPAQUE);
    Colour fill = Units.bgr(number("fillColor", 0xffffff)).withAlpha(opacity);
    return new RtfBackground(fill.over(behind.colour()), behind.hiddenBy())
        .alsoHiddenBy(hiddenBy(page));
  }

  /** Returns whether text passes in front of the shape. */
  boolean isBehindText() {
    return group.value("shpfblwtxt", number("fBehindDocument", 0)) != 0;
  }

  boolean isOpaque() {
    return number("fillOpacity", OPAQUE) >= OPAQUE * NEARLY_ALL;
  }

  /**
   * Returns whether this is a filled rectangle that text does not flow around, and that takes in
   * most of the given part of the paragraph that it is anchored to. All is in twips from the
   * paragraph's corner.
   */
  boolean spans(double left, double right, double height) {
    boolean plain =
        RECTANGLES.contains(number("shapeType", 1))
            && number("fFilled", 1) != 0
            && number("fHidden", 0) == 0
            && number("fillType", 0) == 0
            && text("rotation").matches("0?")
            && group.value("shpwr", 0) == NO_WRAP;
    boolean fromParagraph =
        !group.has("shpbypage")
            && !group.has("shpbymargin")
            && number("posrelv", 2) == 2
            && number("posv", 0) == 0
            && number("posh", 0) == 0;
    int origin = group.has("shpbxpage") || number("posrelh", 2) == 1 ? RtfFormatting.MARGIN : 0;
    return plain
        && fromParagraph
        && share(
                    group.value("shpleft", 0) - origin,
                    group.value("shpright", 0) - origin,
                    left,
                    right)
                * share(group.value("shptop", 0), group.value("shpbottom", 0), 0, height)
            > MOST;
  }

  private static double share(double from, double to, double start, double end) {
    return Math.max(0, Math.min(to, end) - Math.max(from, start)) / Math.max(1, end - start);
  }

  private @Nullable RemovalRule hiddenBy(RtfHeaderTables page) {
    if (number("fHidden", 0) != 0) {
      return RemovalRule.HIDDEN_SHAPE;
    }
    if (!group.has("shpright") || !group.has("shpbottom")) {
      return null;
    }
    long left = group.value("shpleft", 0);
    long top = group.value("shptop", 0);
    long right = group.value("shpright", 0);
    long bottom = group.value("shpbottom", 0);
    // A position that is not measured from the page's edge starts somewhere on the page.
    int leftEdge = group.has("shpbxpage") ? 0 : -page.pageWidth / 4;
    int topEdge = group.has("shpbypage") ? 0 : -page.pageHeight;
    if (right <= leftEdge
        || bottom <= topEdge
        || left >= page.pageWidth
        || top >= page.pageHeight) {
      return RemovalRule.OFF_PAGE;
    }
    boolean grows = number("fFitShapeToText", 0) != 0;
    return !grows && Math.min(Math.abs(right - left), Math.abs(bottom - top)) < MIN_SIDE
        ? RemovalRule.CLIPPED
        : null;
  }
}
