package dev.lazaret.load;

import dev.lazaret.testing.Eventually;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.assertj.core.api.Assertions;

/** A thread that has come to wait, or has finished. */
record Waiter(Thread thread, CompletableFuture<Void> done) {
  static Waiter start(Runnable work) {
    var thread = new Thread[1];
    var done =
        CompletableFuture.runAsync(
            work,
            task -> {
              thread[0] = new Thread(task);
              thread[0].start();
            });
    Eventually.holds(
        () ->
            Assertions.assertThat(thread[0].getState())
                .isNotIn(Thread.State.RUNNABLE, Thread.State.BLOCKED));
    return new Waiter(thread[0], done);
  }

  void finish() {
    done.orTimeout(1, TimeUnit.MINUTES).join();
  }
}
