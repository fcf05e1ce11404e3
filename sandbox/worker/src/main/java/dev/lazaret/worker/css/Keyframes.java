package dev.lazaret.worker.css;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** An animation, and what it leaves on the screen once a reader has had time to look. */
record Keyframes(NavigableMap<Double, List<Declaration>> frames) {
  /** Nobody waits longer than this for text to appear. */
  private static final double PATIENCE_SECONDS = 10;

  static Keyframes parse(String name, List<Term> content) {
    NavigableMap<Double, List<Declaration>> frames = new TreeMap<>();
    for (Statement frame : Statement.ofSheet(content)) {
      List<Term> block = frame.block();
      for (Term stop : Term.solid(frame.prelude())) {
        double offset = stop.is("from") ? 0 : stop.is("to") ? 1 : Calc.number(stop);
        if (block != null && offset >= 0 && offset <= 1) {
          Statement.declarations(block, "@keyframes " + name, false).stream()
              .filter(declaration -> !declaration.important)
              .forEach(frames.computeIfAbsent(offset, key -> new ArrayList<>())::add);
        }
      }
    }
    return new Keyframes(frames);
  }

  /** The declarations that a style's animations put in place of its own. */
  static List<Declaration> atRest(Style style, Map<String, Keyframes> known) {
    List<Declaration> result = new ArrayList<>();
    List<List<Term>> names = Term.split(style.get(Property.ANIMATION_NAME), ',');
    for (int i = 0; i < names.size(); i++) {
      Keyframes animation = known.get(names.get(i).get(0).text());
      if (animation != null) {
        result.addAll(animation.atRest(style, i));
      }
    }
    return result;
  }

  private List<Declaration> atRest(Style style, int index) {
    double duration = Calc.seconds(item(style, Property.ANIMATION_DURATION, index));
    Term count = item(style, Property.ANIMATION_ITERATION_COUNT, index);
    double rounds = count.is("infinite") ? Double.POSITIVE_INFINITY : Calc.number(count);
    String fill = item(style, Property.ANIMATION_FILL_MODE, index).keyword();
    String direction = item(style, Property.ANIMATION_DIRECTION, index).keyword();
    boolean paused = item(style, Property.ANIMATION_PLAY_STATE, index).is("paused");
    double time =
        (paused ? 0 : PATIENCE_SECONDS)
            - Calc.seconds(item(style, Property.ANIMATION_DELAY, index));
    if (time < 0) {
      return fill.matches("backwards|both") ? at(direction.endsWith("reverse") ? 1 : 0) : List.of();
    }
    boolean finished = !(duration > 0) || time >= duration * rounds;
    if (finished && !fill.matches("forwards|both")) {
      return List.of();
    } else if (!finished && !paused && rounds > 1 && duration < 6 * PATIENCE_SECONDS) {
      return atBestMoment();
    }
    double progress = finished ? (Double.isInfinite(rounds) ? 1 : rounds) : time / duration;
    double round = finished ? Math.max(0, Math.ceil(progress) - 1) : Math.floor(progress);
    boolean backwards =
        direction.endsWith("reverse") != (direction.startsWith("alt") && round % 2 == 1);
    return at(backwards ? 1 - (progress - round) : progress - round);
  }

  /** For each property the nearest frame; a missing end stands for the element's own value. */
  private List<Declaration> at(double offset) {
    double end = Math.rint(offset);
    return frames.entrySet().stream()
        .sorted(Comparator.comparingDouble(frame -> -Math.abs(frame.getKey() - offset)))
        .flatMap(
            frame ->
                frame.getValue().stream()
                    .filter(
                        one ->
                            Math.abs(frame.getKey() - offset) <= Math.abs(end - offset)
                                || sets(end, one.name)))
        .toList();
  }

  private boolean sets(double offset, String name) {
    return frames.getOrDefault(offset, List.of()).stream().anyMatch(one -> one.name.equals(name));
  }

  /** A loop, such as a slide show's, hides only with what holds all the way round. */
  private List<Declaration> atBestMoment() {
    List<Declaration> result = new ArrayList<>();
    frames.values().stream()
        .flatMap(List::stream)
        .collect(java.util.stream.Collectors.groupingBy(declaration -> declaration.name))
        .forEach(
            (name, all) -> {
              Declaration best =
                  all.stream().max(Comparator.comparingDouble(Keyframes::showing)).orElseThrow();
              boolean constant = all.stream().allMatch(one -> one.value.equals(best.value));
              boolean throughout = sets(0, name) && sets(1, name);
              if (showing(best) >= 0.5 || (throughout && (constant || name.equals("opacity")))) {
                result.add(best);
              } else if (!constant && name.matches("(-webkit-)?transform|left|top|translate")) {
                result.addAll(Statement.declarations(Syntax.parse(name + ":initial"), "", false));
              }
            });
    return result;
  }

  private static double showing(Declaration declaration) {
    if (declaration.value.size() != 1) {
      return 0;
    }
    Term value = declaration.value.get(0);
    return declaration.name.equals("opacity") ? value.number() : value.is("visible") ? 1 : 0;
  }

  private static Term item(Style style, Property property, int index) {
    List<List<Term>> items = Term.split(style.get(property), ',');
    return items.get(index % items.size()).get(0);
  }
}
