package dev.lazaret.mcp;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lazaret.load.Cancellation;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(120)
class RunningCallsTest {
  static final McpEnvelope CALL =
      McpEnvelope.of(
          """
          {"id": 7, "method": "tools/call", "params": {"name": "fetch", "_meta": {"progressToken": "t"}}}""");
  static final McpEnvelope CANCEL =
      McpEnvelope.of(
          """
          {"method": "notifications/cancelled", "params": {"requestId": 7}}""");
  static final Optional<McpRevisions.Answer> ANSWER =
      Optional.of(new McpRevisions.Answer("{}", 200));

  final RunningCalls calls = new RunningCalls();
  final List<String> events = new CopyOnWriteArrayList<>();

  Optional<McpRevisions.Answer> waitForEver() {
    try {
      Cancellation.await(new CountDownLatch(1)::await);
    } catch (InterruptedException cancelled) {
      events.add("stopped");
    }
    return ANSWER;
  }

  @Test
  void aWaitingCallReportsProgressUntilItIsCancelled() throws IOException {
    RunningCalls.Call call =
        calls.begin(
            "ann",
            CALL,
            progress -> {
              events.add(progress);
              calls.begin("ann", CANCEL, events::add);
            });

    assertThat(call.run(this::waitForEver)).isEmpty();
    assertThat(events).hasSize(2).endsWith("stopped");
    assertThat(events.get(0))
        .contains("notifications/progress", "\"progressToken\":\"t\"", "\"progress\":1");
  }

  @Test
  void aQueuedCallIsCancelledOnlyByItsOwnTask() throws IOException {
    RunningCalls.Call anns = calls.begin("ann", CALL, unused -> {});
    RunningCalls.Call bobs = calls.begin("bob", CALL, unused -> {});
    calls.begin("ann", CANCEL, events::add);

    assertThat(anns.run(this::waitForEver)).isEmpty();
    assertThat(events).isEmpty();
    assertThat(bobs.run(() -> ANSWER)).isEqualTo(ANSWER);
  }

  @Test
  void aClosedConnectionCancelsTheCallInsideIt() {
    var connection = new Cancellation();
    var call = new Cancellation();

    connection.run(() -> call.run(connection::cancel));

    assertThat(call.cancelled()).isTrue();
  }
}
