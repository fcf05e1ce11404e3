package dev.lazaret.worker.word;

import dev.lazaret.wire.Box;
import dev.lazaret.wire.RemovalRule;
import dev.lazaret.worker.Units;
import dev.lazaret.worker.office.DrawingShapes;
import dev.lazaret.worker.office.HiddenReason;
import dev.lazaret.worker.office.OfficeContent;
import dev.lazaret.worker.office.OfficeFill;
import dev.lazaret.worker.office.OfficeShape;
import dev.lazaret.worker.office.ShapeStack;
import dev.lazaret.worker.xml.Xml;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A {@code wp:anchor} or {@code wp:inline}: where the drawing stands, and its shapes. */
final class DocxDrawing implements DrawingShapes.Host {
  private final DocxStory story;
  private final Xml anchor;
  private final PageSetup page;

  DocxDrawing(DocxStory story, Xml anchor) {
    this.story = story;
    this.anchor = anchor;
    this.page = story.document.page;
  }

  @Override
  public List<OfficeContent> wordText(Xml content, @Nullable OfficeFill paint) {
    return new DocxStory(story.document, story.part, paint).read(content);
  }

  OfficeContent read() {
    double width = anchor.child("wp:extent").emus("cx");
    double height = anchor.child("wp:extent").emus("cy");
    Xml across = anchor.child("wp:positionH");
    Xml down = anchor.child("wp:positionV");
    boolean fromPage = down.exists() && !down.get("relativeFrom").matches("paragraph|line");
    double x = position(across, width, page.width(), page.left(), page.right());
    double y =
        fromPage ? position(down, height, page.height(), page.top(), page.bottom()) : offset(down);
    Box box = Units.box(x, y, width, height);
    Xml data = anchor.at("a:graphic", "a:graphicData");
    var reader = new DrawingShapes(story.document.styles.theme, story.part, this);
    // The shapes of a canvas are placed from its corner; a lone shape or a group fills the anchor.
    var shapes = new ArrayList<>(reader.read(data, box));
    Xml identity = anchor.child("wp:docPr");
    var content = new ArrayList<>(reader.graphic(data, anchor));
    if (shapes.stream()
        .flatMap(shape -> shape.body().content().stream())
        .noneMatch(OfficeContent.Aside.class::isInstance)) {
      content.addAll(DrawingShapes.altText(identity));
    }
    if (!content.isEmpty()) {
      shapes.add(
          new OfficeShape(
              box,
              null,
              OfficeFill.NONE,
              new OfficeShape.Body(content, null, 0, true, true),
              null));
    }
    HiddenReason hiding =
        HiddenReason.when(
            identity.flag("hidden", false), RemovalRule.HIDDEN_SHAPE, identity.get("name"));
    shapes.replaceAll(shape -> shape.hiddenBy(hiding));
    if (anchor.is("wp:inline")) {
      return ShapeStack.inline(shapes);
    }
    long order = (long) anchor.number("relativeHeight", 0);
    return page.floating(
        shapes,
        fromPage,
        anchor.flag("behindDoc", false) ? order - (1L << 33) : order,
        !anchor.child("wp:wrapNone").exists());
  }

  private static double offset(Xml position) {
    return Units.number(position.child("wp:posOffset").text(), 0) * Units.EMU;
  }

  private static double position(
      Xml position, double size, double pageSize, double before, double after) {
    String from = position.get("relativeFrom");
    boolean fromEdge = from.matches("page|leftMargin|topMargin|insideMargin");
    double start =
        fromEdge
            ? 0
            : from.matches("rightMargin|bottomMargin|outsideMargin") ? pageSize - after : before;
    double end =
        from.equals("page") || start > before ? pageSize : fromEdge ? before : pageSize - after;
    return switch (position.child("wp:align").text().strip()) {
      case "center" -> (start + end - size) / 2;
      case "right", "bottom", "outside" -> end - size;
      default -> start + offset(position);
    };
  }
}
