package dev.lazaret.worker.paint;

import dev.lazaret.worker.css.Calc;
import dev.lazaret.worker.css.Property;
import dev.lazaret.worker.css.Style;
import dev.lazaret.worker.css.Term;
import dev.lazaret.worker.layout.CssBox;
import dev.lazaret.worker.layout.Display;
import dev.lazaret.worker.layout.Figures;
import dev.lazaret.worker.layout.PathData;
import java.awt.geom.AffineTransform;
import java.awt.geom.NoninvertibleTransformException;
import java.awt.geom.Point2D;
import java.awt.geom.Rectangle2D;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;

/** Works out a box's transform. One in three dimensions is flattened onto the screen. */
final class Transforms {
  static final Property[] PROPERTIES = {
    Property.TRANSFORM, Property.SCALE, Property.TRANSLATE, Property.ROTATE, Property.ZOOM
  };

  private final Style style;
  private final Rectangle2D bounds;
  private final AffineTransform matrix = new AffineTransform();
  private double perspective;
  private double depth;
  private boolean turnedOver;

  private Transforms(CssBox box) {
    style = box.style;
    bounds = box.bounds();
    perspective =
        box.parent == null ? Double.NaN : box.parent.style.length(Property.PERSPECTIVE, 0);
  }

  /** From a box's own coordinates to its parent's. */
  static AffineTransform of(CssBox box) {
    boolean graphic = box.display == Display.GRAPHIC || box.tag().equals("foreignobject");
    AffineTransform place =
        graphic && !box.style.sets(Property.TRANSFORM)
            ? Figures.transform(box.attribute("transform"))
            : new AffineTransform();
    place.translate(box.x, box.y);
    Term path = box.style.first(Property.OFFSET_PATH);
    if (path.calls("path") && !path.arguments().isEmpty()) {
      Rectangle2D course = PathData.parse(path.arguments().get(0).text()).getBounds2D();
      place.translate(
          nearest(course.getX(), course.getMaxX()), nearest(course.getY(), course.getMaxY()));
    }
    if (box.isTransformed()) {
      Point2D origin =
          graphic
              ? new Point2D.Double()
              : point(box.style.get(Property.TRANSFORM_ORIGIN), box.style, box.width, box.height);
      place.translate(origin.getX(), origin.getY());
      place.concatenate(new Transforms(box).flattened());
      place.translate(-origin.getX(), -origin.getY());
    }
    if (box.style.sets(Property.BACKFACE_VISIBILITY) && facesAway(box)) {
      place.scale(0, 0);
    }
    return place;
  }

  /** Whether the box shows its back, by its own turns and those of the space that it shares. */
  private static boolean facesAway(CssBox box) {
    var own = new Transforms(box);
    if (box.isTransformed()) {
      own.flattened();
    }
    return own.turnedOver
        != (box.parent != null
            && box.parent.style.sets(Property.TRANSFORM_STYLE)
            && facesAway(box.parent));
  }

  /** Where along its motion path a box rests is not worked out: it moves as little as it can. */
  private static double nearest(double from, double to) {
    return Math.max(from, Math.min(to, 0));
  }

  /** The way back, or null if the transform squashes everything flat. */
  static @Nullable AffineTransform inverse(AffineTransform matrix) {
    try {
      return matrix.createInverse();
    } catch (NoninvertibleTransformException flat) {
      return null;
    }
  }

  /** A position such as "right 10px top" in an area of this size; the middle where it is silent. */
  static Point2D point(List<Term> terms, Style style, double width, double height) {
    double[] place = {width / 2, height / 2};
    double[] whole = {width, height};
    int axis = 0;
    for (int i = 0; i < terms.size(); i++) {
      String side = terms.get(i).keyword();
      axis =
          side.equals("top") || side.equals("bottom")
              ? 1
              : side.equals("left") || side.equals("right") ? 0 : axis;
      boolean far = side.equals("right") || side.equals("bottom");
      if (side.isEmpty() && i < 2) {
        place[axis] = style.length(terms.get(i), whole[axis]);
      } else if (!side.isEmpty() && !side.equals("center")) {
        boolean offset =
            terms.size() > 2 && i + 1 < terms.size() && terms.get(i + 1).keyword().isEmpty();
        double inset = offset ? style.length(terms.get(++i), whole[axis]) : 0;
        place[axis] = far ? whole[axis] - inset : inset;
      }
      axis = 1 - axis;
    }
    return new Point2D.Double(place[0], place[1]);
  }

  private AffineTransform flattened() {
    if (style.sets(Property.TRANSLATE)) {
      apply("translate", style.get(Property.TRANSLATE));
    }
    if (style.sets(Property.ROTATE)) {
      List<Term> terms = style.get(Property.ROTATE);
      String axis = terms.stream().map(Term::keyword).collect(Collectors.joining());
      apply(
          terms.size() == 4 ? "rotate3d" : "rotate" + axis,
          terms.stream().filter(term -> term.keyword().isEmpty()).toList());
    }
    if (style.sets(Property.SCALE)) {
      apply("scale", style.get(Property.SCALE));
    }
    if (style.sets(Property.TRANSFORM)) {
      style.get(Property.TRANSFORM).forEach(step -> apply(step.name(), step.arguments()));
    }
    double nearness =
        Double.isNaN(perspective)
            ? 1
            : Math.max(1, perspective) / (Math.max(1, perspective) - depth);
    boolean unseen = nearness < 0 || Double.isInfinite(nearness);
    matrix.preConcatenate(
        AffineTransform.getScaleInstance(unseen ? 0 : nearness, unseen ? 0 : nearness));
    return matrix;
  }

  private void apply(String name, List<Term> terms) {
    if (terms.isEmpty()) {
      return;
    }
    double[] v = terms.stream().mapToDouble(Calc::number).toArray();
    double angle = Math.toRadians(Calc.degrees(terms.get(terms.size() - 1)));
    switch (name) {
      case "translate", "translate3d" -> {
        matrix.translate(
            style.length(terms.get(0), bounds.getWidth()),
            v.length > 1 ? style.length(terms.get(1), bounds.getHeight()) : 0);
        depth += v.length > 2 ? style.length(terms.get(2), 0) : 0;
      }
      case "translatex" -> matrix.translate(style.length(terms.get(0), bounds.getWidth()), 0);
      case "translatey" -> matrix.translate(0, style.length(terms.get(0), bounds.getHeight()));
      case "translatez" -> depth += style.length(terms.get(0), 0);
      case "perspective" -> perspective = style.length(terms.get(0), 0);
      case "scale", "scale3d" ->
          matrix.scale(v.length > 2 && v[2] == 0 ? 0 : v[0], v[Math.min(1, v.length - 1)]);
      case "scalex" -> matrix.scale(v[0], 1);
      case "scaley" -> matrix.scale(1, v[0]);
      case "scalez" -> matrix.scale(v[0] == 0 ? 0 : 1, 1);
      case "skew" ->
          matrix.shear(
              Math.tan(Math.toRadians(Calc.degrees(terms.get(0)))),
              v.length > 1 ? Math.tan(angle) : 0);
      case "skewx" -> matrix.shear(Math.tan(angle), 0);
      case "skewy" -> matrix.shear(0, Math.tan(angle));
      case "rotate", "rotatez" -> matrix.rotate(angle);
      case "rotatex" -> turn(1, 0, 0, angle);
      case "rotatey" -> turn(0, 1, 0, angle);
      case "rotate3d" -> turn(v[0], v[1], v[2], angle);
      case "matrix" -> matrix.concatenate(new AffineTransform(v));
      case "matrix3d" -> {
        double scale = v[15] > 0 && v[10] != 0 ? 1 / v[15] : 0;
        matrix.concatenate(
            new AffineTransform(
                DoubleStream.of(v[0], v[1], v[4], v[5], v[12], v[13])
                    .map(part -> part * scale)
                    .toArray()));
        turnedOver ^= v[10] < 0;
      }
      default -> {}
    }
  }

  private void turn(double axisX, double axisY, double axisZ, double angle) {
    double length = Math.sqrt(axisX * axisX + axisY * axisY + axisZ * axisZ);
    if (length > 0) {
      double x = axisX / length;
      double y = axisY / length;
      double sine = Math.sin(angle) * axisZ / length;
      double cosine = Math.cos(angle);
      double rest = 1 - cosine;
      var flat =
          new AffineTransform(
              cosine + x * x * rest,
              x * y * rest + sine,
              x * y * rest - sine,
              cosine + y * y * rest,
              0,
              0);
      turnedOver ^= flat.getDeterminant() < 0;
      matrix.concatenate(flat);
    }
  }
}
