package dev.lazaret.store;

import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A part of a list, newest first.
 *
 * @param next the cursor for the following page; absent on the last
 */
public record Page<T>(List<T> items, @Nullable String next) {
  /** No page is longer, whatever was asked for. */
  public static final int MAX_ITEMS = 500;

  <U> Page<U> map(Function<T, U> change) {
    return new Page<>(items.stream().map(change).toList(), next);
  }
}
