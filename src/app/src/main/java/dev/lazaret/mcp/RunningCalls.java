package dev.lazaret.mcp;

import dev.lazaret.json.Json;
import dev.lazaret.load.Cancellation;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The MCP calls in work, so that each can be cancelled and can report progress. */
final class RunningCalls {
  /** Far below the minute after which clients give up on a silent call. */
  private static final int PROGRESS_SECONDS = 1;

  private static final ScheduledThreadPoolExecutor TIMER =
      new ScheduledThreadPoolExecutor(
          1,
          work -> {
            var thread = new Thread(work, "mcp-progress");
            thread.setDaemon(true);
            return thread;
          });

  static {
    TIMER.setRemoveOnCancelPolicy(true);
  }

  @FunctionalInterface
  interface Work {
    Optional<McpRevisions.Answer> run() throws IOException;
  }

  private final Set<Call> calls = ConcurrentHashMap.newKeySet();

  /** Takes note of a message as it arrives: it may be a call, or may cancel one of the caller's. */
  Call begin(String caller, McpEnvelope message, Consumer<String> notifications) {
    Object cancelled = message.cancels();
    if (cancelled != null) {
      List<Call> meant =
          calls.stream()
              .filter(call -> call.caller.equals(caller) && cancelled.equals(call.message.id()))
              .toList();
      // Two clients with one token can use the same id, and then it is unknown which is meant.
      if (meant.size() == 1) {
        meant.get(0).cancellation.cancel();
      }
    }
    return new Call(caller, message, notifications);
  }

  /** One message, from its arrival to its answer. */
  final class Call {
    private final String caller;
    private final McpEnvelope message;
    private final Consumer<String> notifications;
    private final Cancellation cancellation = new Cancellation();
    private final @Nullable Future<?> progress;
    private int seconds;
    private boolean ended;

    private Call(String caller, McpEnvelope message, Consumer<String> notifications) {
      this.caller = caller;
      this.message = message;
      this.notifications = notifications;
      progress =
          message.progressToken() == null
              ? null
              : TIMER.scheduleWithFixedDelay(
                  this::report, PROGRESS_SECONDS, PROGRESS_SECONDS, TimeUnit.SECONDS);
      if (message.isToolCall()) {
        calls.add(this);
      }
    }

    /** A cancelled call does not start, waits no longer, and has no answer. */
    Optional<McpRevisions.Answer> run(Work work) throws IOException {
      var answer = new AtomicReference<McpRevisions.Answer>();
      try {
        cancellation.run(
            () -> {
              try {
                if (!cancellation.cancelled()) {
                  work.run().ifPresent(answer::set);
                }
              } catch (IOException e) {
                throw new UncheckedIOException(e);
              }
            });
      } catch (UncheckedIOException e) {
        throw new IOException(e);
      } finally {
        end();
      }
      return Optional.ofNullable(answer.get()).filter(any -> !cancellation.cancelled());
    }

    /** How much is left is unknown until a sandbox has finished, so this counts seconds. */
    private synchronized void report() {
      if (!ended && !cancellation.cancelled()) {
        seconds += PROGRESS_SECONDS;
        Map<String, Object> parameters =
            Map.of(
                "progressToken",
                Objects.requireNonNull(message.progressToken()),
                "progress",
                seconds,
                "message",
                "Still working after " + seconds + " s");
        notifications.accept(
            Json.write(
                Map.of(
                    "jsonrpc", "2.0", "method", "notifications/progress", "params", parameters)));
      }
    }

    private synchronized void end() {
      ended = true;
      calls.remove(this);
      if (progress != null) {
        progress.cancel(false);
      }
    }
  }
}
