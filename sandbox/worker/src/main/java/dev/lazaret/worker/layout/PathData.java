package dev.lazaret.worker.layout;

import java.awt.geom.AffineTransform;
import java.awt.geom.Arc2D;
import java.awt.geom.Path2D;
import java.util.regex.Matcher;
import org.jspecify.annotations.Nullable;

/** Reads SVG's path syntax. As in a browser, a path ends where its first error is. */
public final class PathData {
  private static final String COMMANDS = "mlhvcsqtaz";
  private static final int[] ARGUMENTS = {2, 2, 1, 1, 6, 4, 4, 2, 7, 0};

  private final String data;
  private final Matcher number;
  private final Path2D path = new Path2D.Double();
  private int at;
  private double x;
  private double y;
  private double controlX;
  private double controlY;

  private PathData(String data) {
    this.data = data;
    number = Figures.NUMBER.matcher(data);
  }

  public static Path2D parse(String data) {
    var reader = new PathData(data);
    reader.commands();
    return reader.path;
  }

  private void commands() {
    char command = '?';
    while (skipSeparators()) {
      if (Character.isLetter(data.charAt(at))) {
        command = data.charAt(at++);
      }
      char kind = Character.toLowerCase(command);
      int index = COMMANDS.indexOf(kind);
      double[] values = index < 0 ? null : arguments(ARGUMENTS[index], kind == 'a');
      if (values == null || (kind != 'm' && path.getCurrentPoint() == null)) {
        return;
      }
      draw(kind, values, command == kind ? x : 0, command == kind ? y : 0);
      x = path.getCurrentPoint().getX();
      y = path.getCurrentPoint().getY();
      command = command == 'm' ? 'l' : command == 'M' ? 'L' : kind == 'z' ? '?' : command;
    }
  }

  private boolean skipSeparators() {
    while (at < data.length() && (data.charAt(at) <= ' ' || data.charAt(at) == ',')) {
      at++;
    }
    return at < data.length();
  }

  private double @Nullable [] arguments(int count, boolean arc) {
    double[] values = new double[count];
    for (int i = 0; i < count; i++) {
      // An arc's two flags are single digits that need nothing between them.
      if (!skipSeparators()
          || !number.region(at, arc && (i == 3 || i == 4) ? at + 1 : data.length()).lookingAt()) {
        return null;
      }
      values[i] = Double.parseDouble(number.group());
      at = number.end();
    }
    return values;
  }

  private void draw(char kind, double[] v, double dx, double dy) {
    double mirrorX = 2 * x - controlX;
    double mirrorY = 2 * y - controlY;
    switch (kind) {
      case 'm' -> path.moveTo(v[0] + dx, v[1] + dy);
      case 'l' -> path.lineTo(v[0] + dx, v[1] + dy);
      case 'h' -> path.lineTo(v[0] + dx, y);
      case 'v' -> path.lineTo(x, v[0] + dy);
      case 'c' -> path.curveTo(v[0] + dx, v[1] + dy, v[2] + dx, v[3] + dy, v[4] + dx, v[5] + dy);
      case 's' -> path.curveTo(mirrorX, mirrorY, v[0] + dx, v[1] + dy, v[2] + dx, v[3] + dy);
      case 'q' -> path.quadTo(v[0] + dx, v[1] + dy, v[2] + dx, v[3] + dy);
      case 't' -> path.quadTo(mirrorX, mirrorY, v[0] + dx, v[1] + dy);
      case 'a' -> arc(v, v[5] + dx, v[6] + dy);
      default -> path.closePath();
    }
    boolean curved = kind == 'c' || kind == 's' || kind == 'q';
    controlX =
        curved ? v[v.length - 4] + dx : kind == 't' ? mirrorX : path.getCurrentPoint().getX();
    controlY =
        curved ? v[v.length - 3] + dy : kind == 't' ? mirrorY : path.getCurrentPoint().getY();
  }

  /** Draws the arc on a unit circle, in a space that turns the ellipse into one. */
  private void arc(double[] v, double endX, double endY) {
    double turn = Math.toRadians(v[2]);
    double u = ((endX - x) * Math.cos(turn) + (endY - y) * Math.sin(turn)) / Math.abs(v[0]);
    double w = ((endY - y) * Math.cos(turn) - (endX - x) * Math.sin(turn)) / Math.abs(v[1]);
    double chord = Math.hypot(u, w);
    if (chord > 0 && Double.isFinite(chord)) {
      double radius = Math.max(1, chord / 2);
      double rise =
          Math.sqrt(radius * radius - chord * chord / 4) / chord * (v[3] == v[4] ? -1 : 1);
      double centreX = u / 2 - w * rise;
      double centreY = w / 2 + u * rise;
      double sweep = Math.toDegrees(2 * Math.asin(Math.min(1, chord / 2 / radius)));
      var arc = new Arc2D.Double();
      arc.setArcByCenter(
          centreX,
          centreY,
          radius,
          Math.toDegrees(Math.atan2(centreY, -centreX)),
          (v[3] == 0 ? sweep : 360 - sweep) * (v[4] == 0 ? 1 : -1),
          Arc2D.OPEN);
      AffineTransform back = AffineTransform.getTranslateInstance(x, y);
      back.rotate(turn);
      back.scale(Math.abs(v[0]), Math.abs(v[1]));
      path.append(arc.getPathIterator(back), true);
    }
    path.lineTo(endX, endY);
  }
}
