package dev.lazaret.worker.layout;

import dev.lazaret.worker.css.Property;
import dev.lazaret.worker.css.Style;
import java.awt.Shape;
import java.awt.geom.AffineTransform;
import java.awt.geom.PathIterator;
import java.awt.geom.Point2D;
import java.awt.geom.Rectangle2D;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jsoup.nodes.Element;

/** Places the shapes and text of an SVG drawing by their coordinates. */
final class Drawing {
  private final Map<String, Element> byId;

  /** The areas of the text since the last absolute position, which are anchored together. */
  private final List<Rectangle2D> chunk = new ArrayList<>();

  private double anchor;
  private double x;
  private double y;

  private Drawing(Map<String, Element> byId) {
    this.byId = byId;
  }

  static void arrange(CssBox svg, Map<String, Element> byId) {
    new Drawing(byId).viewport(svg, svg.frame().inside(svg.bounds()));
  }

  private void viewport(CssBox box, Rectangle2D area) {
    AffineTransform view = AffineTransform.getTranslateInstance(area.getX(), area.getY());
    double[] stated = Figures.numbers(box.attribute("viewBox"));
    var port = new Rectangle2D.Double(0, 0, area.getWidth(), area.getHeight());
    if (stated.length == 4 && stated[2] >= 0 && stated[3] >= 0) {
      port.setRect(stated[0], stated[1], stated[2], stated[3]);
      String fit = box.attribute("preserveAspectRatio");
      double across = port.isEmpty() ? 0 : area.getWidth() / port.width;
      double down = port.isEmpty() ? 0 : area.getHeight() / port.height;
      if (!fit.contains("none")) {
        across = fit.contains("slice") ? Math.max(across, down) : Math.min(across, down);
        down = across;
      }
      view.translate(
          (area.getWidth() - across * port.width)
              * (fit.contains("xMin") ? 0 : fit.contains("xMax") ? 1 : 0.5),
          (area.getHeight() - down * port.height)
              * (fit.contains("YMin") ? 0 : fit.contains("YMax") ? 1 : 0.5));
      view.scale(across, down);
      view.translate(-port.x, -port.y);
    }
    box.view = view;
    children(box, port);
  }

  private void children(CssBox box, Rectangle2D port) {
    for (Content child : box.children) {
      if (child instanceof TextRun run) {
        run(run);
      } else if (child instanceof CssBox inner && inner.element != null) {
        graphic(inner, inner.element, port);
      }
    }
  }

  private void graphic(CssBox box, Element element, Rectangle2D port) {
    double left = Figures.length(element, "x", box.style, port.getWidth());
    double top = Figures.length(element, "y", box.style, port.getHeight());
    switch (box.tag()) {
      case "svg", "symbol", "foreignobject" -> {
        Element sized =
            box.tag().equals("symbol") && box.parent != null && box.parent.element != null
                ? box.parent.element
                : element;
        boolean foreign = box.display == Display.BLOCK;
        box.x = Sizing.or(left, 0);
        box.y = Sizing.or(top, 0);
        box.width =
            Sizing.or(
                Figures.length(sized, "width", box.style, port.getWidth()),
                foreign ? 0 : port.getWidth());
        box.height =
            Sizing.or(
                Figures.length(sized, "height", box.style, port.getHeight()),
                foreign ? 0 : port.getHeight());
        if (foreign) {
          Layout.box(box, box.width, box.width, box.height, box.height, null);
        } else {
          viewport(box, box.bounds());
        }
      }
      case "text", "tspan", "textpath" -> text(box, element, new Point2D.Double(left, top), port);
      default -> {
        box.outline = Figures.outline(element, box.style, port);
        if (box.tag().equals("use")) {
          box.view = AffineTransform.getTranslateInstance(Sizing.or(left, 0), Sizing.or(top, 0));
        }
        children(box, port);
      }
    }
  }

  private void text(CssBox box, Element element, Point2D place, Rectangle2D port) {
    boolean whole = box.tag().equals("text");
    if (box.tag().equals("textpath")) {
      alongPath(box, element, port);
      return;
    } else if (whole || !Double.isNaN(place.getX())) {
      endChunk();
      anchor =
          box.style.is(Property.TEXT_ANCHOR, "middle")
              ? 0.5
              : box.style.is(Property.TEXT_ANCHOR, "end") ? 1 : 0;
      anchor = box.style.is(Property.DIRECTION, "rtl") ? 1 - anchor : anchor;
    }
    x =
        Sizing.or(place.getX(), whole ? 0 : x)
            + Sizing.or(Figures.length(element, "dx", box.style, port.getWidth()), 0);
    y =
        Sizing.or(place.getY(), whole ? 0 : y)
            + Sizing.or(Figures.length(element, "dy", box.style, port.getHeight()), 0);
    perLetter(element, box.style);
    String baseline = element.attr("dominant-baseline") + element.attr("alignment-baseline");
    y +=
        Glyphs.CAP_HEIGHT
            * box.style.fontSize()
            * (baseline.matches("hanging|.*before-edge")
                ? 1
                : baseline.matches("middle|central") ? 0.5 : 0);
    double start = x;
    int first = chunk.size();
    children(box, port);
    double squeeze =
        Figures.length(element, "textLength", box.style, port.getWidth()) / (x - start);
    if (squeeze >= 0 && Double.isFinite(squeeze) && first <= chunk.size()) {
      chunk
          .subList(first, chunk.size())
          .forEach(
              area ->
                  area.setRect(
                      start + (area.getX() - start) * squeeze,
                      area.getY(),
                      area.getWidth() * squeeze,
                      area.getHeight()));
    }
    if (whole) {
      endChunk();
    }
  }

  /** Lists place letters one by one, and the rest follow the last: the text is judged there. */
  private void perLetter(Element element, Style style) {
    double[] across = Figures.numbers(element.attr("x"));
    double[] down = Figures.numbers(element.attr("y"));
    if (across.length > 1) {
      String letters = element.text();
      x =
          across[across.length - 1]
              - Glyphs.of(style)
                  .width(letters, 0, Math.min(letters.length(), across.length - 1), true);
    }
    y = down.length > 1 ? down[down.length - 1] : y;
    x += Arrays.stream(Figures.numbers(element.attr("dx"))).skip(1).sum();
    y += Arrays.stream(Figures.numbers(element.attr("dy"))).skip(1).sum();
  }

  /** Text on a path is taken to lie across the path's middle. Without a path it is not drawn. */
  private void alongPath(CssBox box, Element element, Rectangle2D port) {
    Element target = byId.get((element.attr("href") + element.attr("xlink:href")).replace("#", ""));
    Shape path = target == null ? null : Figures.outline(target, box.style, port);
    if (path != null) {
      endChunk();
      x = path.getBounds2D().getX();
      y = path.getBounds2D().getCenterY();
      anchor = 0;
      children(box, port);
      double course = length(path);
      double start = path.getBounds2D().getX();
      box.children.forEach(child -> cutAt(child, start + course));
    }
  }

  private static double length(Shape path) {
    double length = 0;
    double[] point = new double[6];
    var last = new Point2D.Double();
    var first = new Point2D.Double();
    for (PathIterator steps = path.getPathIterator(null, 1); !steps.isDone(); steps.next()) {
      int kind = steps.currentSegment(point);
      var next = kind == PathIterator.SEG_CLOSE ? first : new Point2D.Double(point[0], point[1]);
      first = kind == PathIterator.SEG_MOVETO ? next : first;
      length += kind == PathIterator.SEG_MOVETO ? 0 : last.distance(next);
      last = next;
    }
    return length;
  }

  /** Letters past the end of their path are not drawn; text that is mostly there is left out. */
  private static void cutAt(Content content, double end) {
    if (content instanceof TextRun run) {
      run.fragments.removeIf(line -> line.area().getCenterX() > end);
    } else if (content instanceof CssBox box) {
      box.children.forEach(child -> cutAt(child, end));
    }
  }

  private void run(TextRun run) {
    int start = run.text.length() - run.text.stripLeading().length();
    int end = Math.max(start, run.text.stripTrailing().length());
    Glyphs glyphs = Glyphs.of(run.style);
    x += start > 0 && !chunk.isEmpty() ? glyphs.advance(' ') : 0;
    if (end > start) {
      double height = Glyphs.CAP_HEIGHT * run.style.fontSize();
      var area =
          new Rectangle2D.Double(x, y - height, glyphs.width(run.text, start, end, true), height);
      run.fragments.add(new TextRun.Fragment(start, end, area, run.style));
      chunk.add(area);
      x += area.width + (end < run.text.length() ? glyphs.advance(' ') : 0);
    }
  }

  private void endChunk() {
    if (!chunk.isEmpty()) {
      double shift = anchor * (chunk.get(chunk.size() - 1).getMaxX() - chunk.get(0).getX());
      chunk.forEach(
          area ->
              area.setRect(area.getX() - shift, area.getY(), area.getWidth(), area.getHeight()));
      chunk.clear();
    }
  }
}
