package dev.lazaret.worker.html;

import dev.lazaret.wire.Box;
import dev.lazaret.wire.RemovalRule;
import org.jspecify.annotations.Nullable;

/**
 * Something that the page holds and does not show, or that would act if we let it.
 *
 * @param box where it is on the page, if it takes up room
 */
record Omitted(RemovalRule rule, String text, String cause, @Nullable Box box)
    implements BoxContent {
  Omitted(RemovalRule rule, String text, String cause) {
    this(rule, text, cause, null);
  }
}
