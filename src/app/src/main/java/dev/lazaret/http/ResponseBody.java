package dev.lazaret.http;

import io.vertx.core.Future;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpServerResponse;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;

/** Sends a short body whole, and a long one in chunks at the pace of its reader. */
final class ResponseBody extends OutputStream {
  private static final int CHUNK = 256 << 10;

  /**
   * A reader gets a longer timeout, because the kernel accepts more data only after much of its
   * buffer is read.
   */
  private static final int STALL_FACTOR = 2;

  private final HttpServerResponse response;
  private final Duration timeout;
  private Buffer pending = Buffer.buffer();

  ResponseBody(HttpServerResponse response, Duration timeout) {
    this.timeout = timeout;
    this.response = response;
  }

  @Override
  public void write(int b) throws IOException {
    write(new byte[] {(byte) b}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) throws IOException {
    for (int done = 0; done < length; ) {
      int count = Math.min(length - done, CHUNK - pending.length());
      pending.appendBytes(bytes, offset + done, count);
      done += count;
      if (pending.length() == CHUNK) {
        sendChunk();
      }
    }
  }

  /** Only events are urgent. Writers flush other bodies too, which would lose their length. */
  @Override
  public void flush() throws IOException {
    if (Response.EVENT_STREAM.equals(response.headers().get("Content-Type"))) {
      sendChunk();
    }
  }

  private void sendChunk() throws IOException {
    if (!response.headWritten()) {
      response.setChunked(true);
    }
    await(response.write(pending));
    pending = Buffer.buffer();
  }

  /**
   * Ends the answer. Without this call the client sees it break off, and never takes it as whole.
   */
  void finish() throws IOException {
    await(response.end(pending));
  }

  private void await(Future<Void> sent) throws IOException {
    try {
      sent.toCompletionStage()
          .toCompletableFuture()
          .orTimeout(STALL_FACTOR * timeout.toMillis(), TimeUnit.MILLISECONDS)
          .join();
    } catch (CompletionException e) {
      throw new IOException("The client went away", e);
    }
  }
}
