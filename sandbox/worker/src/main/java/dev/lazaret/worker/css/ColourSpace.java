package dev.lazaret.worker.css;

import java.util.function.DoubleUnaryOperator;
import org.jspecify.annotations.Nullable;

/** The colour spaces of CSS Color 4, each with its way to and from sRGB. */
enum ColourSpace {
  RGB("r g b", 255, 255, 255),
  HSL("h s l", 360, 100, 100),
  HWB("h w b", 360, 100, 100),
  LAB("l a b", 100, 125, 125),
  LCH("l c h", 100, 150, 360),
  OKLAB("l a b", 1, 0.4, 0.4),
  OKLCH("l c h", 1, 0.4, 360),
  /** Also stands in for the wide gamuts, which share its white and greys. */
  SRGB("r g b", 1, 1, 1),
  LINEAR("r g b", 1, 1, 1),
  XYZ_D65("x y z", 1, 1, 1),
  XYZ_D50("x y z", 1, 1, 1);

  private static final double[][] FROM_D65 = {
    {3.24097, -1.53738, -0.49861}, {-0.96924, 1.87597, 0.04156}, {0.05563, -0.20398, 1.05697}
  };
  private static final double[][] FROM_D50 = {
    {3.13414, -1.61739, -0.49066}, {-0.97880, 1.91625, 0.03344}, {0.07196, -0.22898, 1.40539}
  };
  private static final double[][] OKLAB_TO_CONES = {
    {1, 0.39634, 0.21580}, {1, -0.10556, -0.06385}, {1, -0.08948, -1.29149}
  };
  private static final double[][] FROM_CONES = {
    {4.07674, -3.30771, 0.23097}, {-1.26844, 2.60976, -0.34132}, {-0.00420, -0.70342, 1.70761}
  };
  private static final double[][] LAB_TO_ROOTS = {
    {1 / 116.0, 1 / 500.0, 0}, {1 / 116.0, 0, 0}, {1 / 116.0, 0, -1 / 200.0}
  };
  private static final double[][] D50_WHITE = {{0.96430, 0, 0}, {0, 1, 0}, {0, 0, 0.82510}};
  private static final double LAB_KNEE = 6.0 / 29;

  private final String channels;
  private final double[] wholes;

  ColourSpace(String channels, double... wholes) {
    this.channels = channels;
    this.wholes = wholes;
  }

  static @Nullable ColourSpace named(String name) {
    return switch (name) {
      case "rgb", "rgba" -> RGB;
      case "hsl", "hsla" -> HSL;
      case "hwb" -> HWB;
      case "lab" -> LAB;
      case "lch" -> LCH;
      case "oklab" -> OKLAB;
      case "oklch" -> OKLCH;
      case "srgb", "display-p3", "a98-rgb", "prophoto-rgb", "rec2020" -> SRGB;
      case "srgb-linear", "display-p3-linear" -> LINEAR;
      case "xyz", "xyz-d65" -> XYZ_D65;
      case "xyz-d50" -> XYZ_D50;
      default -> null;
    };
  }

  String channel(int index) {
    return channels.substring(2 * index, 2 * index + 1);
  }

  /** What 100% of a channel stands for. */
  double whole(int index) {
    return wholes[index];
  }

  double[] toSrgb(double[] c) {
    return switch (this) {
      case RGB -> each(c, part -> part / 255);
      case SRGB -> c;
      case HSL -> {
        double light = Colours.unit(c[2] / 100);
        double chroma = 2 * Colours.unit(c[1] / 100) * Math.min(light, 1 - light);
        yield each(pureHue(c[0]), part -> light + chroma * (part - 0.5));
      }
      case HWB -> {
        double total = Math.max(100, c[1] + c[2]);
        yield each(pureHue(c[0]), part -> (part * (total - c[1] - c[2]) + c[1]) / total);
      }
      case LINEAR ->
          each(c, v -> v <= 0.0031308 ? 12.92 * v : 1.055 * Math.pow(v, 1 / 2.4) - 0.055);
      case XYZ_D65 -> LINEAR.toSrgb(times(FROM_D65, c));
      case XYZ_D50 -> LINEAR.toSrgb(times(FROM_D50, c));
      case LAB -> {
        double[] roots = times(LAB_TO_ROOTS, new double[] {Math.min(100, c[0]) + 16, c[1], c[2]});
        double[] xyz = each(roots, v -> v > LAB_KNEE ? v * v * v : (116 * v - 16) / 903.3);
        yield XYZ_D50.toSrgb(times(D50_WHITE, xyz));
      }
      case OKLAB ->
          LINEAR.toSrgb(times(FROM_CONES, each(times(OKLAB_TO_CONES, c), v -> v * v * v)));
      case LCH, OKLCH -> {
        double hue = Math.toRadians(c[2]);
        double chroma = Math.max(0, c[1]);
        double[] lab = {c[0], chroma * Math.cos(hue), chroma * Math.sin(hue)};
        yield (this == LCH ? LAB : OKLAB).toSrgb(lab);
      }
    };
  }

  double[] fromSrgb(double[] c) {
    double max = Math.max(c[0], Math.max(c[1], c[2]));
    double min = Math.min(c[0], Math.min(c[1], c[2]));
    return switch (this) {
      case RGB -> each(c, part -> part * 255);
      case SRGB -> c;
      case HSL -> {
        double saturation = max == min ? 0 : (max - min) / (1 - Math.abs(max + min - 1));
        yield new double[] {hue(c, max, min), saturation * 100, (max + min) * 50};
      }
      case HWB -> new double[] {hue(c, max, min), min * 100, (1 - max) * 100};
      case LINEAR -> each(c, v -> v <= 0.04045 ? v / 12.92 : Math.pow((v + 0.055) / 1.055, 2.4));
      case XYZ_D65 -> solve(FROM_D65, LINEAR.fromSrgb(c));
      case XYZ_D50 -> solve(FROM_D50, LINEAR.fromSrgb(c));
      case LAB -> {
        double[] xyz = solve(D50_WHITE, XYZ_D50.fromSrgb(c));
        double[] lab =
            solve(
                LAB_TO_ROOTS, each(xyz, v -> v > 0.008856 ? Math.cbrt(v) : (903.3 * v + 16) / 116));
        yield new double[] {lab[0] - 16, lab[1], lab[2]};
      }
      case OKLAB -> solve(OKLAB_TO_CONES, each(solve(FROM_CONES, LINEAR.fromSrgb(c)), Math::cbrt));
      case LCH, OKLCH -> {
        double[] lab = (this == LCH ? LAB : OKLAB).fromSrgb(c);
        double hue = Math.toDegrees(Math.atan2(lab[2], lab[1]));
        yield new double[] {lab[0], Math.hypot(lab[1], lab[2]), hue};
      }
    };
  }

  private static double[] pureHue(double degrees) {
    return each(
        new double[] {0, 4, 2},
        shift -> Colours.unit(Math.abs(((degrees / 60 + shift) % 6 + 6) % 6 - 3) - 1));
  }

  private static double hue(double[] c, double max, double min) {
    int top = max == c[0] ? 0 : max == c[1] ? 1 : 2;
    return max == min ? 0 : 60 * (2 * top + (c[(top + 1) % 3] - c[(top + 2) % 3]) / (max - min));
  }

  private static double[] each(double[] c, DoubleUnaryOperator change) {
    return java.util.Arrays.stream(c).map(change).toArray();
  }

  private static double[] times(double[][] matrix, double[] c) {
    return java.util.Arrays.stream(matrix).mapToDouble(row -> dot(row, c)).toArray();
  }

  /** The vector that the matrix turns into {@code c}. */
  private static double[] solve(double[][] m, double[] c) {
    double[][] columns = {cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1])};
    double[] result = new double[3];
    for (int i = 0; i < 3; i++) {
      double[] row = {columns[0][i], columns[1][i], columns[2][i]};
      result[i] = dot(row, c) / dot(m[0], columns[0]);
    }
    return result;
  }

  private static double dot(double[] a, double[] b) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
  }

  private static double[] cross(double[] a, double[] b) {
    return new double[] {
      a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]
    };
  }
}
