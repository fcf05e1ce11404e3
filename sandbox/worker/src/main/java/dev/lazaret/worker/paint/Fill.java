package dev.lazaret.worker.paint;

import dev.lazaret.worker.Colour;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The colour that something paints at each point of its own coordinates. */
@FunctionalInterface
interface Fill {
  /** An image that we have not seen. It paints whatever the guess is. */
  Fill UNKNOWN = (x, y) -> null;

  /** Null where the colour is unknown. */
  @Nullable Colour at(double x, double y);

  /** The layers, given from the top one down, painted over each other. */
  static Fill stacked(List<Fill> layers) {
    return (x, y) -> {
      Colour all = Colour.TRANSPARENT;
      for (Fill layer : layers) {
        Colour colour = layer.at(x, y);
        if (colour == null) {
          return null;
        }
        all = all.over(colour);
      }
      return all;
    };
  }

  record Flat(Colour colour) implements Fill {
    @Override
    public Colour at(double x, double y) {
      return colour;
    }
  }
}
