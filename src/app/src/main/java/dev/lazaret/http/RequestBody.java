package dev.lazaret.http;

import io.vertx.core.Context;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpServerRequest;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;

/** A request's body as a blocking stream. It asks the socket for more only as it is read. */
final class RequestBody extends InputStream {
  private static final int READ_AHEAD = 8;
  private static final Buffer END = Buffer.buffer();
  private static final Buffer BROKEN = Buffer.buffer();

  private final HttpServerRequest request;
  private final Context loop;
  private final BlockingQueue<Buffer> chunks = new LinkedBlockingQueue<>();
  private final Duration timeout;

  // Only the time spent waiting for the sender counts, so a busy server cuts nobody off.
  private long waitedNanos;
  private long waitedAtProgress;
  private long bytesSinceProgress;
  private Buffer chunk = Buffer.buffer();
  private int position;
  private boolean started;

  /** Call on the request's event loop. */
  RequestBody(HttpServerRequest request, Context loop, Duration timeout) {
    this.timeout = timeout;
    this.request = request;
    this.loop = loop;
    request
        .pause()
        .handler(chunks::add)
        .endHandler(end -> chunks.add(END))
        .exceptionHandler(fault -> chunks.add(BROKEN));
  }

  @Override
  public int read() throws IOException {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
  }

  @Override
  public int read(byte[] into, int offset, int length) throws IOException {
    while (length > 0 && position == chunk.length()) {
      if (chunk == END) {
        return -1;
      }
      chunk = next();
      position = 0;
    }
    int count = Math.min(length, chunk.length() - position);
    chunk.getBytes(position, position + count, into, offset);
    position += count;
    return count;
  }

  /**
   * Whether the client still waits for "100 Continue". If so, the connection cannot be used again.
   */
  boolean stillExpected() {
    return !started && expectsContinue();
  }

  private boolean expectsContinue() {
    return "100-continue".equalsIgnoreCase(request.getHeader("Expect"));
  }

  private Buffer next() throws IOException {
    boolean first = !started;
    started = true;
    loop.runOnContext(
        now -> {
          if (first && expectsContinue()) {
            request.response().writeContinue();
          }
          request.fetch(first ? READ_AHEAD : 1);
        });
    try {
      long asked = System.nanoTime();
      Buffer next =
          chunks.poll(timeout.toNanos() - (waitedNanos - waitedAtProgress), TimeUnit.NANOSECONDS);
      waitedNanos += System.nanoTime() - asked;
      if (next == null || next == BROKEN || waitedNanos > ClientConnection.WHOLE_BODY.toNanos()) {
        throw new Problem(
            408, "incomplete-body", "The body broke off or came too slowly. Send it again.");
      }
      bytesSinceProgress += next.length();
      if (bytesSinceProgress >= ClientConnection.PROGRESS_BYTES) {
        bytesSinceProgress = 0;
        waitedAtProgress = waitedNanos;
      }
      return next;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException();
    }
  }
}
