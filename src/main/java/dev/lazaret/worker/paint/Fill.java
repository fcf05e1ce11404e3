package dev.lazaret.worker.paint;

import dev.lazaret.worker.Colour;
import org.jspecify.annotations.Nullable;

/** The colour that something paints at each point of its own coordinates. */
@FunctionalInterface
interface Fill {
  /** An image that we have not seen. It paints whatever the guess is. */
  Fill UNKNOWN = (x, y) -> null;

  /** Null where the colour is unknown. */
  @Nullable Colour at(double x, double y);

  record Flat(Colour colour) implements Fill {
    @Override
    public Colour at(double x, double y) {
      return colour;
    }
  }
}
