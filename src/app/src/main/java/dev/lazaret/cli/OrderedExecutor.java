package dev.lazaret.cli;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.ToLongFunction;

/** Works on several items at once, and hands the results over in the items' order. */
final class OrderedExecutor {
  /** How far the work may run ahead of a slow item. */
  private static final int MAX_WAITING = 64;

  /** Waiting results are held in memory, so their size also limits how far the work runs ahead. */
  private static final long MAX_WAITING_BYTES = 24 << 20;

  private record Started<R>(long size, CompletableFuture<R> result) {}

  private OrderedExecutor() {}

  static <S, R> void run(
      List<S> items,
      int threads,
      ToLongFunction<S> size,
      Function<S, R> work,
      Consumer<R> deliver) {
    ExecutorService pool = Executors.newFixedThreadPool(threads);
    Deque<Started<R>> waiting = new ArrayDeque<>();
    try {
      for (S item : items) {
        long bytes = size.applyAsLong(item);
        while (!waiting.isEmpty()
            && (waiting.size() == MAX_WAITING
                || bytes + waiting.stream().mapToLong(Started::size).sum() > MAX_WAITING_BYTES)) {
          deliver.accept(waiting.remove().result().join());
        }
        waiting.add(
            new Started<>(bytes, CompletableFuture.supplyAsync(() -> work.apply(item), pool)));
      }
      while (!waiting.isEmpty()) {
        deliver.accept(waiting.remove().result().join());
      }
    } catch (CompletionException e) {
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    } finally {
      waiting.forEach(started -> started.result().cancel(false));
      pool.shutdown();
    }
  }
}
