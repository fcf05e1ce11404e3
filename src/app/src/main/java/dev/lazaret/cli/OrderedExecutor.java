package dev.lazaret.cli;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.ToLongFunction;

/** Works on several items at once, and hands the results over in the items' order. */
final class OrderedExecutor {
  /** How far the work may run ahead of a slow item. */
  private static final int MAX_WAITING = 64;

  /** Results that wait their turn are in memory, so their weight bounds the run-ahead too. */
  private static final long MAX_WAITING_WEIGHT = 24 << 20;

  private record Started<S, R>(S item, long weight, CompletableFuture<R> result) {}

  private OrderedExecutor() {}

  static <S, R> void run(
      List<S> items,
      int threads,
      ToLongFunction<S> weight,
      Function<S, R> work,
      BiConsumer<S, R> deliver) {
    ExecutorService pool = Executors.newFixedThreadPool(threads);
    Deque<Started<S, R>> waiting = new ArrayDeque<>();
    try {
      for (S item : items) {
        long heavy = weight.applyAsLong(item);
        while (!waiting.isEmpty()
            && (waiting.size() == MAX_WAITING
                || heavy + waiting.stream().mapToLong(Started::weight).sum()
                    > MAX_WAITING_WEIGHT)) {
          deliverFirst(waiting, deliver);
        }
        waiting.add(
            new Started<>(
                item, heavy, CompletableFuture.supplyAsync(() -> work.apply(item), pool)));
      }
      while (!waiting.isEmpty()) {
        deliverFirst(waiting, deliver);
      }
    } catch (CompletionException e) {
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    } finally {
      waiting.forEach(started -> started.result().cancel(false));
      pool.shutdown();
    }
  }

  private static <S, R> void deliverFirst(Deque<Started<S, R>> waiting, BiConsumer<S, R> deliver) {
    Started<S, R> first = waiting.remove();
    deliver.accept(first.item(), first.result().join());
  }
}
