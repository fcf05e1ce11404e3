package dev.lazaret.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lazaret.api.AgentApi;
import dev.lazaret.load.MemoryBudget;
import dev.lazaret.load.PendingMessage;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/** MCP as lines on standard input and output. Calls in flight are answered after the input ends. */
public final class StandardStreams {
  private static final int CALLS_AT_ONCE = 16;

  /** Each waiting call may hold an open file, so reading pauses when this many wait. */
  private static final int MOST_WAITING = 256;

  /** This is more than the longest string that the JSON parser accepts. */
  private static final int MAX_MESSAGE = 24 << 20;

  private final McpRevisions revisions;
  private final AgentApi api;
  private final RunningCalls calls = new RunningCalls();

  public StandardStreams(McpEndpoint endpoint, AgentApi api) {
    revisions = new McpRevisions(endpoint);
    this.api = api;
  }

  @FunctionalInterface
  private interface Job {
    void run() throws IOException;
  }

  @FunctionalInterface
  private interface Lines {
    void accept(PendingMessage line) throws IOException;
  }

  public void serve(InputStream in, PrintWriter out) throws IOException {
    ExecutorService shortCalls = Executors.newFixedThreadPool(CALLS_AT_ONCE);
    // Long messages wait for memory, and must not take every thread while they do.
    ExecutorService longCalls = Executors.newFixedThreadPool(2);
    var places = new Semaphore(MOST_WAITING);
    Lines queue =
        message -> {
          // A short message is noted here, so that a cancellation never waits behind its call.
          Job job = message.isShort() ? begin(message, out) : () -> answerLong(message, out);
          places.acquireUninterruptibly();
          (message.isShort() ? shortCalls : longCalls)
              .execute(
                  () -> {
                    try (message;
                        var unused = MemoryBudget.HEAP.open()) {
                      job.run();
                    } catch (IOException e) {
                      throw new UncheckedIOException(e);
                    } finally {
                      places.release();
                    }
                  });
        };
    try {
      readLines(in, queue);
      places.tryAcquire(MOST_WAITING, 1, TimeUnit.HOURS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    } finally {
      shortCalls.shutdown();
      longCalls.shutdown();
    }
  }

  private static void readLines(InputStream in, Lines lines) throws IOException {
    byte[] chunk = new byte[1 << 16];
    var line = new PendingMessage();
    for (int count = in.read(chunk); count >= 0; count = in.read(chunk)) {
      int start = 0;
      for (int i = 0; i < count; i++) {
        if (chunk[i] == '\n') {
          line.write(chunk, start, i - start);
          lines.accept(line);
          line = new PendingMessage();
          start = i + 1;
        }
      }
      line.write(chunk, start, count - start);
    }
    lines.accept(line);
  }

  private void answerLong(PendingMessage message, PrintWriter out) throws IOException {
    if (message.size() > Math.min(MAX_MESSAGE, PendingMessage.longest())) {
      out.println(McpEndpoint.tooLarge(message.open()));
    } else {
      begin(message, out).run();
    }
  }

  private Job begin(PendingMessage message, PrintWriter out) throws IOException {
    String line = new String(message.load(), UTF_8);
    if (line.isBlank()) {
      return () -> {};
    }
    McpEnvelope envelope = McpEnvelope.of(line);
    RunningCalls.Call call = calls.begin("", envelope, out::println);
    return () ->
        call.run(() -> revisions.answer(line, envelope, api, ""))
            .ifPresent(answer -> out.println(answer.json()));
  }
}
