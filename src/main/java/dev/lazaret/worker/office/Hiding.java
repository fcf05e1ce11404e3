package dev.lazaret.worker.office;

import dev.lazaret.wire.RemovalRule;
import org.jspecify.annotations.Nullable;

/** Why something is not seen. The cause is for reviewers. */
public record Hiding(RemovalRule rule, String cause) {
  public static @Nullable Hiding when(boolean hidden, RemovalRule rule, String cause) {
    return hidden ? new Hiding(rule, cause) : null;
  }

  public static @Nullable Hiding first(@Nullable Hiding one, @Nullable Hiding other) {
    return one != null ? one : other;
  }
}
