package dev.lazaret.access;

import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What a task can still spend. A part is absent where there is no limit. */
public record Budget(@Nullable Long requests, @Nullable Long bytes) {
  /** What is left of the tightest budget among a task and its ancestors. */
  static Budget leftOf(List<Task> lineage) {
    return new Budget(least(lineage, Task::requestsLeft), least(lineage, Task::bytesLeft));
  }

  private static @Nullable Long least(List<Task> tasks, Function<Task, @Nullable Long> left) {
    return tasks.stream().map(left).filter(Objects::nonNull).min(Long::compare).orElse(null);
  }
}
