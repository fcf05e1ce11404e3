package dev.lazaret.worker.paint;

import dev.lazaret.worker.Colour;
import dev.lazaret.worker.layout.Figures;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jsoup.nodes.Element;

/** What an SVG {@code filter} leaves of the letters that go into it. */
final class SvgFilter {
  /** Letters that are moved further than this leave the filter's region. */
  private static final double MAX_OFFSET = 200;

  private final List<Element> steps;

  SvgFilter(Element filter) {
    steps = filter.children().stream().filter(step -> step.normalName().startsWith("fe")).toList();
  }

  int size() {
    return steps.size();
  }

  /** Whether every step is one whose effect on letters we can work out. */
  boolean isUnderstood() {
    return steps.stream()
        .allMatch(
            step ->
                step.normalName()
                    .matches("fe(flood|colormatrix|offset|gaussianblur|dropshadow|merge|blend)"));
  }

  /** The colour of letters of this size afterwards. A flood or a smear carries no letters. */
  Colour apply(Colour source, double fontSize) {
    Map<String, Colour> results =
        new HashMap<>(
            Map.of("SourceGraphic", source, "SourceAlpha", Colour.BLACK.withAlpha(source.alpha())));
    Colour last = steps.isEmpty() ? Colour.TRANSPARENT : source;
    for (Element step : steps) {
      Colour in = results.getOrDefault(step.attr("in"), last);
      last =
          switch (step.normalName()) {
            case "feflood", "feimage", "feturbulence" -> Colour.TRANSPARENT;
            case "fecolormatrix" -> matrix(step, in);
            case "feoffset" ->
                largest(step.attr("dx") + " " + step.attr("dy")) > MAX_OFFSET
                    ? Colour.TRANSPARENT
                    : in;
            case "fegaussianblur" ->
                largest(step.attr("stdDeviation")) > Inks.MAX_BLUR * fontSize
                    ? Colour.TRANSPARENT
                    : in;
            case "feblend", "fecomposite" -> in.over(results.getOrDefault(step.attr("in2"), last));
            case "femerge" -> merged(step, results, last);
            default -> in;
          };
      results.put(step.attr("result"), last);
    }
    return last;
  }

  private static double largest(String numbers) {
    return Arrays.stream(Figures.numbers(numbers)).map(Math::abs).max().orElse(0);
  }

  private static Colour merged(Element merge, Map<String, Colour> results, Colour last) {
    Colour all = Colour.TRANSPARENT;
    for (Element node : merge.children()) {
      all = results.getOrDefault(node.attr("in"), last).over(all);
    }
    return all;
  }

  private static Colour matrix(Element step, Colour in) {
    double[] m = Figures.numbers(step.attr("values"));
    if (m.length != 20) {
      return step.attr("type").equals("luminanceToAlpha")
          ? Colour.BLACK.withAlpha(Effects.grey(in))
          : in;
    }
    double[] out = new double[4];
    for (int row = 0; row < out.length; row++) {
      int at = 5 * row;
      out[row] =
          Math.max(
              0,
              Math.min(
                  1,
                  m[at] * in.red()
                      + m[at + 1] * in.green()
                      + m[at + 2] * in.blue()
                      + m[at + 3] * in.alpha()
                      + m[at + 4]));
    }
    return new Colour(out[0], out[1], out[2], Math.max(0, out[3] - Math.max(0, m[19])));
  }
}
