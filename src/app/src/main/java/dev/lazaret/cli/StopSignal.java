package dev.lazaret.cli;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;

/** Lets a long-running command finish its work on SIGTERM or Ctrl-C, and then exit with 0. */
final class StopSignal implements AutoCloseable {
  private final CountDownLatch asked = new CountDownLatch(1);
  private final CompletableFuture<Void> finished = new CompletableFuture<>();

  void await() throws InterruptedException {
    Runtime.getRuntime()
        .addShutdownHook(
            new Thread(
                () -> {
                  asked.countDown();
                  finished.join();
                  // The JVM would report the signal, and a supervisor would count that as a
                  // failure.
                  Runtime.getRuntime().halt(ExitStatus.DELIVERED);
                }));
    asked.await();
  }

  /** Lets the process exit. Call it after everything else is closed. */
  @Override
  public void close() {
    finished.complete(null);
  }
}
