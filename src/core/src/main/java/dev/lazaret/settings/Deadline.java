package dev.lazaret.settings;

import java.io.Closeable;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.slf4j.LoggerFactory;

/**
 * Closes a connection or a process when its time is up, however slowly the other side keeps it
 * alive.
 */
public final class Deadline implements AutoCloseable {
  private final CompletableFuture<Boolean> expiry = new CompletableFuture<>();

  private Deadline() {}

  public static Deadline closing(Closeable connection, Duration after) {
    var deadline = new Deadline();
    deadline
        .expiry
        .completeOnTimeout(true, after.toMillis(), TimeUnit.MILLISECONDS)
        .thenAccept(
            expired -> {
              try {
                if (expired) {
                  connection.close();
                }
              } catch (IOException e) {
                LoggerFactory.getLogger(Deadline.class)
                    .warn("Cannot close an overdue connection", e);
              }
            });
    return deadline;
  }

  @Override
  public void close() {
    expiry.complete(false);
  }
}
