package dev.lazaret.http;

import dev.lazaret.load.Cancellation;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpConnection;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.net.impl.ConnectionBase;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.Set;

/**
 * Closes a connection that keeps the server waiting: idle, or with half a header. While a request
 * is in work there is no limit. Use it on the event loop alone.
 */
final class ClientConnection {
  /** A sender must deliver this many bytes of a body within each timeout period. */
  static final int PROGRESS_BYTES = 10_000;

  /** The longest that one body may take: enough for 50 MB at half a megabit a second. */
  static final Duration WHOLE_BODY = Duration.ofMinutes(15);

  private final Vertx vertx;
  private final HttpConnection connection;
  private final Duration timeout;
  private final Set<Cancellation> inWork = new HashSet<>();
  private long timer = -1;
  private long discarded;
  private boolean closed;

  ClientConnection(Vertx vertx, HttpConnection connection, Duration timeout) {
    this.vertx = vertx;
    this.connection = connection;
    this.timeout = timeout;
    restartTimer();
  }

  /** Vert.x's own close first waits for the client to read what is pending. */
  static void drop(HttpConnection connection) {
    ((ConnectionBase) connection).channelHandlerContext().close();
  }

  void begin(Cancellation work) {
    inWork.add(work);
    restartTimer();
  }

  void end(Cancellation work) {
    inWork.remove(work);
    restartTimer();
  }

  /** Discards the rest of a refused upload, since many clients read no answer until it is sent. */
  void answered(HttpServerRequest request) {
    restartTimer();
    if (!request.isEnded()) {
      Instant cutOff = Instant.now().plus(WHOLE_BODY);
      request
          .handler(
              chunk -> {
                discarded += chunk.length();
                if (discarded >= PROGRESS_BYTES && Instant.now().isBefore(cutOff)) {
                  discarded = 0;
                  restartTimer();
                }
              })
          .resume();
    }
  }

  void closed() {
    closed = true;
    restartTimer();
    inWork.forEach(Cancellation::cancel);
  }

  private void restartTimer() {
    vertx.cancelTimer(timer);
    if (!closed && inWork.isEmpty()) {
      timer = vertx.setTimer(timeout.toMillis(), late -> drop(connection));
    }
  }
}
