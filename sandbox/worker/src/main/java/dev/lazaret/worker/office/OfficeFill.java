package dev.lazaret.worker.office;

import dev.lazaret.worker.Colour;
import dev.lazaret.worker.Units;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The colours that an area may show: one for a plain fill, several for a gradient or a picture. */
public final class OfficeFill {
  public static final OfficeFill NONE = of(Colour.TRANSPARENT);
  public static final OfficeFill WHITE = of(Colour.WHITE);
  public static final OfficeFill BLACK = of(Colour.BLACK);

  /** A fill whose colours are unknown. Any text may show on it, and it is not trusted to cover. */
  public static final OfficeFill UNKNOWN =
      of(List.of(Colour.BLACK.withAlpha(0.8), Colour.WHITE.withAlpha(0.8)));

  /** Black text under a fill this opaque falls below the least legible contrast. */
  private static final double OPAQUE = 0.9;

  /** Beyond this many colours only the extremes matter, and mixing stays cheap. */
  private static final int MAX_COLOURS = 8;

  private final Supplier<List<Colour>> source;
  private @Nullable List<Colour> colours;

  /** A fill that is worked out only if some text depends on it. */
  OfficeFill(Supplier<List<Colour>> source) {
    this.source = source;
  }

  public static OfficeFill of(@Nullable Colour colour) {
    return of(List.of(colour == null ? Colour.TRANSPARENT : colour));
  }

  public static OfficeFill of(List<Colour> colours) {
    return new OfficeFill(() -> colours);
  }

  /** Returns a pattern whose foreground takes that share of the area, as the eye blends it. */
  public static OfficeFill pattern(Colour foreground, double share, @Nullable Colour background) {
    return of(
        foreground.withAlpha(share).over(background == null ? Colour.TRANSPARENT : background));
  }

  public List<Colour> colours() {
    if (colours == null) {
      List<Colour> all = source.get();
      all = all.size() == 1 ? all : all.stream().distinct().toList();
      colours = all.isEmpty() ? NONE.colours() : all.size() > MAX_COLOURS ? extremes(all) : all;
    }
    return colours;
  }

  private static List<Colour> extremes(List<Colour> all) {
    Comparator<Colour> onWhite =
        Comparator.comparingDouble(colour -> colour.over(Colour.WHITE).luminance());
    Comparator<Colour> onBlack =
        Comparator.comparingDouble(colour -> colour.over(Colour.BLACK).luminance());
    return List.of(
        Collections.min(all, onWhite),
        Collections.max(all, onBlack),
        Collections.min(all, Comparator.comparingDouble(Colour::alpha)));
  }

  public boolean isClear() {
    return colours().stream().allMatch(colour -> colour.alpha() == 0);
  }

  public boolean isOpaque() {
    return colours().stream().allMatch(colour -> colour.alpha() >= OPAQUE);
  }

  public OfficeFill over(OfficeFill behind) {
    if (equals(NONE)) {
      return behind;
    }
    return new OfficeFill(
        () -> {
          if (colours().stream().allMatch(colour -> colour.alpha() == 1)) {
            return colours();
          }
          return colours().stream()
              .flatMap(top -> behind.colours().stream().map(top::over))
              .toList();
        });
  }

  /** Returns an area that shows this in some places and the other elsewhere. */
  public OfficeFill or(OfficeFill other) {
    if (equals(other)) {
      return this;
    }
    return new OfficeFill(
        () -> Stream.concat(colours().stream(), other.colours().stream()).toList());
  }

  public OfficeFill faded(double opacity) {
    if (opacity >= 1) {
      return this;
    }
    return new OfficeFill(
        () ->
            colours().stream()
                .map(each -> each.withAlpha(each.alpha() * Units.clamp(opacity)))
                .toList());
  }
}
