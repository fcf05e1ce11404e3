package dev.lazaret.worker.layout;

import dev.lazaret.worker.css.Calc;
import dev.lazaret.worker.css.Style;
import dev.lazaret.worker.css.Syntax;
import dev.lazaret.worker.css.Term;
import java.awt.Shape;
import java.awt.geom.AffineTransform;
import java.awt.geom.Ellipse2D;
import java.awt.geom.Line2D;
import java.awt.geom.Path2D;
import java.awt.geom.Rectangle2D;
import java.util.Arrays;
import java.util.function.ToDoubleFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jsoup.nodes.Element;
import org.jspecify.annotations.Nullable;

/** Reads SVG's shapes, lengths and transforms from attributes. */
public final class Figures {
  static final Pattern NUMBER =
      Pattern.compile("[+-]?(?:\\d++\\.?\\d*+|\\.\\d++)(?:[eE][+-]?\\d{1,2})?");
  private static final Pattern STEP = Pattern.compile("\\G[\\s,]*+(\\w++)\\s*+\\(([^)]*+)\\)");

  private Figures() {}

  public static double[] numbers(String text) {
    return NUMBER
        .matcher(text)
        .results()
        .mapToDouble(found -> Double.parseDouble(found.group()))
        .toArray();
  }

  /** The first length in an attribute, in user units; NaN if there is none. */
  static double length(Element element, String name, Style style, double whole) {
    String value = element.attr(name).strip();
    if (value.isEmpty()) {
      return Double.NaN;
    }
    Term first = Syntax.parse(value).stream().findFirst().orElse(null);
    return first == null ? Double.NaN : Sizing.or(style.length(first, whole), Calc.number(first));
  }

  /** The outline of a shape or an image in a viewport of this size; null for other elements. */
  public static @Nullable Shape outline(Element element, Style style, Rectangle2D port) {
    ToDoubleFunction<String> across =
        name -> Sizing.or(length(element, name, style, port.getWidth()), 0);
    ToDoubleFunction<String> down =
        name -> Sizing.or(length(element, name, style, port.getHeight()), 0);
    return switch (element.normalName()) {
      case "rect", "image", "foreignobject" ->
          new Rectangle2D.Double(
              across.applyAsDouble("x"),
              down.applyAsDouble("y"),
              across.applyAsDouble("width"),
              down.applyAsDouble("height"));
      case "circle", "ellipse" -> {
        double rx = across.applyAsDouble(element.nameIs("circle") ? "r" : "rx");
        double ry = element.nameIs("circle") ? rx : down.applyAsDouble("ry");
        yield new Ellipse2D.Double(
            across.applyAsDouble("cx") - rx, down.applyAsDouble("cy") - ry, 2 * rx, 2 * ry);
      }
      case "line" ->
          new Line2D.Double(
              across.applyAsDouble("x1"),
              down.applyAsDouble("y1"),
              across.applyAsDouble("x2"),
              down.applyAsDouble("y2"));
      case "polygon", "polyline", "path" -> {
        Path2D path =
            PathData.parse(
                element.nameIs("path") ? element.attr("d") : "M" + element.attr("points"));
        path.setWindingRule(
            element.attr("fill-rule").equals("evenodd")
                ? Path2D.WIND_EVEN_ODD
                : Path2D.WIND_NON_ZERO);
        yield path;
      }
      default -> null;
    };
  }

  public static AffineTransform transform(String attribute) {
    var matrix = new AffineTransform();
    Matcher step = STEP.matcher(attribute);
    while (step.find()) {
      double[] given = numbers(step.group(2));
      double[] all = Arrays.copyOf(given, 6);
      switch (given.length == 0 ? "" : step.group(1)) {
        case "translate" -> matrix.translate(all[0], all[1]);
        case "scale" -> matrix.scale(all[0], given.length > 1 ? all[1] : all[0]);
        case "rotate" -> matrix.rotate(Math.toRadians(all[0]), all[1], all[2]);
        case "skewX" -> matrix.shear(Math.tan(Math.toRadians(all[0])), 0);
        case "skewY" -> matrix.shear(0, Math.tan(Math.toRadians(all[0])));
        case "matrix" -> matrix.concatenate(new AffineTransform(all));
        default -> {
          return new AffineTransform();
        }
      }
    }
    return matrix;
  }
}
