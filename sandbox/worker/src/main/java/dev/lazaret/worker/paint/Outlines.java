package dev.lazaret.worker.paint;

import dev.lazaret.worker.css.Property;
import dev.lazaret.worker.css.Style;
import dev.lazaret.worker.css.Term;
import dev.lazaret.worker.layout.PathData;
import java.awt.Shape;
import java.awt.geom.Ellipse2D;
import java.awt.geom.Path2D;
import java.awt.geom.Point2D;
import java.awt.geom.Rectangle2D;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The shapes that {@code clip} and {@code clip-path} cut a box to, in its own coordinates. */
final class Outlines {
  private Outlines() {}

  static Rectangle2D clip(Style style, Rectangle2D box) {
    List<Term> sides = style.first(Property.CLIP).arguments();
    double[] edge = {0, box.getWidth(), box.getHeight(), 0};
    for (int i = 0; i < edge.length; i++) {
      edge[i] = sides.get(i).is("auto") ? edge[i] : style.length(sides.get(i), 0);
    }
    return between(edge[3], edge[0], edge[1], edge[2]);
  }

  /** Null for a shape that we cannot draw. */
  static @Nullable Shape clipPath(Style style, Rectangle2D box) {
    Term shape =
        style.get(Property.CLIP_PATH).stream()
            .filter(term -> term.type() == Term.Type.FUNCTION)
            .findFirst()
            .orElse(null);
    if (shape == null) {
      return box;
    }
    List<Term> terms =
        shape.arguments().stream()
            .takeWhile(term -> !term.is("round"))
            .filter(term -> !term.is("evenodd") && !term.is("nonzero"))
            .toList();
    Shape outline =
        switch (shape.name()) {
          case "inset", "rect", "xywh" ->
              terms.isEmpty() ? box : rectangle(shape.name(), terms, style, box);
          case "circle", "ellipse" -> ellipse(shape.calls("circle"), terms, style, box);
          case "polygon" -> polygon(terms, style, box);
          case "path" -> PathData.parse(terms.isEmpty() ? "" : terms.get(0).text());
          default -> null;
        };
    return outline == null
        ? null
        : Scene.moved(
            outline, java.awt.geom.AffineTransform.getTranslateInstance(box.getX(), box.getY()));
  }

  private static Rectangle2D between(double left, double top, double right, double bottom) {
    return new Rectangle2D.Double(left, top, Math.max(0, right - left), Math.max(0, bottom - top));
  }

  private static Shape rectangle(String kind, List<Term> terms, Style style, Rectangle2D box) {
    double width = box.getWidth();
    double height = box.getHeight();
    double[] v = new double[4];
    for (int i = 0; i < v.length; i++) {
      Term term = terms.get(i < terms.size() ? i : i == 3 && terms.size() > 1 ? 1 : 0);
      double whole = (i % 2 == 0) == kind.equals("xywh") ? width : height;
      v[i] = term.is("auto") ? (i == 1 || i == 2 ? whole : 0) : style.length(term, whole);
    }
    return switch (kind) {
      case "inset" -> between(v[3], v[0], width - v[1], height - v[2]);
      case "rect" -> between(v[3], v[0], v[1], v[2]);
      default -> between(v[0], v[1], v[0] + v[2], v[1] + v[3]);
    };
  }

  private static Shape ellipse(boolean round, List<Term> terms, Style style, Rectangle2D box) {
    List<Term> radii = terms.stream().takeWhile(term -> !term.is("at")).toList();
    double width = box.getWidth();
    double height = box.getHeight();
    Point2D centre =
        Transforms.point(
            terms.subList(Math.min(terms.size(), radii.size() + 1), terms.size()),
            style,
            width,
            height);
    double across =
        radius(
            radii,
            0,
            style,
            round ? Math.hypot(width, height) / Math.sqrt(2) : width,
            centre.getX(),
            width);
    double down =
        radius(
            radii,
            round ? 0 : 1,
            style,
            round ? Math.hypot(width, height) / Math.sqrt(2) : height,
            centre.getY(),
            height);
    if (round) {
      across =
          radii.stream().anyMatch(term -> term.is("farthest-side"))
              ? Math.max(across, down)
              : Math.min(across, down);
      down = across;
    }
    return new Ellipse2D.Double(centre.getX() - across, centre.getY() - down, 2 * across, 2 * down);
  }

  private static double radius(
      List<Term> radii, int index, Style style, double whole, double centre, double extent) {
    if (index >= radii.size() || radii.get(index).is("closest-side")) {
      return Math.min(Math.abs(centre), Math.abs(extent - centre));
    }
    return radii.get(index).is("farthest-side")
        ? Math.max(centre, extent - centre)
        : style.length(radii.get(index), whole);
  }

  private static Shape polygon(List<Term> terms, Style style, Rectangle2D box) {
    var path = new Path2D.Double();
    for (int i = 0; i + 1 < terms.size(); i += 2) {
      double x = style.length(terms.get(i), box.getWidth());
      double y = style.length(terms.get(i + 1), box.getHeight());
      if (i == 0) {
        path.moveTo(x, y);
      }
      path.lineTo(x, y);
    }
    return path;
  }

  /** What lies in one rectangle and not in another inside it. */
  static Shape ring(Rectangle2D outer, Rectangle2D inner) {
    var ring = new Path2D.Double(Path2D.WIND_EVEN_ODD);
    ring.append(outer, false);
    ring.append(inner.createIntersection(outer), false);
    return ring;
  }

  static Rectangle2D grown(Rectangle2D area, double by, double dx, double dy) {
    return between(
        area.getX() - by + dx,
        area.getY() - by + dy,
        area.getMaxX() + by + dx,
        area.getMaxY() + by + dy);
  }
}
