package dev.lazaret.http;

import io.vertx.core.Context;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpServerRequest;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;

/** A request's body as a blocking stream. It asks the socket for more only as it is read. */
final class RequestBody extends InputStream {
  /** Enough for 50 MB at 2 Mbit/s. */
  private static final Duration WHOLE = Duration.ofMinutes(5);

  private static final Duration SILENCE = Duration.ofSeconds(20);
  private static final int READ_AHEAD = 8;
  private static final Buffer END = Buffer.buffer();
  private static final Buffer BROKEN = Buffer.buffer();

  private final HttpServerRequest request;
  private final Context loop;
  private final BlockingQueue<Buffer> chunks = new LinkedBlockingQueue<>();
  private final Instant deadline = Instant.now().plus(WHOLE);
  private Buffer chunk = Buffer.buffer();
  private int position;
  private boolean started;

  /** Call on the request's event loop. */
  RequestBody(HttpServerRequest request, Context loop) {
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

  private Buffer next() throws IOException {
    boolean first = !started;
    started = true;
    loop.runOnContext(
        now -> {
          if (first && "100-continue".equalsIgnoreCase(request.getHeader("Expect"))) {
            request.response().writeContinue();
          }
          request.fetch(first ? READ_AHEAD : 1);
        });
    try {
      Buffer next = chunks.poll(SILENCE.toMillis(), TimeUnit.MILLISECONDS);
      if (next == null || next == BROKEN || Instant.now().isAfter(deadline)) {
        throw new Problem(
            408, "incomplete-body", "The body broke off or came too slowly. Send it again.");
      }
      return next;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException();
    }
  }
}
