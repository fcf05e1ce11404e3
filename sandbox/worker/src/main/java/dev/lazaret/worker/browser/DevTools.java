package dev.lazaret.worker.browser;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.lazaret.wire.Failure;
import dev.lazaret.worker.UnreadableException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.slf4j.LoggerFactory;

/**
 * The DevTools protocol over a pipe. One thread uses it, and handles events while it waits for an
 * answer.
 */
final class DevTools {
  static final ObjectMapper JSON =
      JsonMapper.builder(
              JsonFactory.builder()
                  .streamReadConstraints(
                      StreamReadConstraints.builder().maxStringLength(Integer.MAX_VALUE).build())
                  .build())
          .build();

  /** The browser answered with an error, as it does for a frame or a node that is gone. */
  static final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1L;

    Refusal(String message) {
      super(message);
    }
  }

  private static final byte[] END = {};

  private final OutputStream out;
  private final BlockingQueue<byte[]> inbox = new LinkedBlockingQueue<>();
  private final Map<Integer, JsonNode> answers = new HashMap<>();
  private Consumer<JsonNode> listener = event -> {};
  private int sent;

  DevTools(InputStream in, OutputStream out) {
    this.out = out;
    var reader = new Thread(() -> split(in), "devtools");
    reader.setDaemon(true);
    reader.start();
  }

  /** Messages end in a zero byte. */
  private void split(InputStream in) {
    var message = new ByteArrayOutputStream();
    byte[] chunk = new byte[1 << 16];
    try (in) {
      for (int count = in.read(chunk); count >= 0; count = in.read(chunk)) {
        int start = 0;
        for (int i = 0; i < count; i++) {
          if (chunk[i] == 0) {
            message.write(chunk, start, i - start);
            inbox.add(message.toByteArray());
            message = new ByteArrayOutputStream();
            start = i + 1;
          }
        }
        message.write(chunk, start, count - start);
      }
    } catch (IOException e) {
      LoggerFactory.getLogger(DevTools.class).debug("The pipe was closed", e);
    } finally {
      inbox.add(END);
    }
  }

  /** Replaces the listener, and forgets the answers that nobody waited for. */
  void listen(Consumer<JsonNode> events) {
    listener = events;
    answers.clear();
  }

  /** Sends a command to a tab's session, or to the browser if that is empty. Returns its number. */
  int send(String session, String method, Map<String, ?> parameters) {
    Map<String, Object> command =
        new HashMap<>(Map.of("id", ++sent, "method", method, "params", parameters));
    if (!session.isEmpty()) {
      command.put("sessionId", session);
    }
    try {
      out.write(JSON.writeValueAsBytes(command));
      out.write(0);
      out.flush();
    } catch (IOException e) {
      throw new UnreadableException(Failure.WORKER_CRASHED, e);
    }
    return sent;
  }

  boolean isAnswered(int command) {
    return answers.containsKey(command);
  }

  JsonNode answer(int command) {
    JsonNode answer = Objects.requireNonNull(answers.remove(command));
    if (answer.has("error")) {
      throw new Refusal(answer.path("error").toString());
    }
    return answer.path("result");
  }

  /** Takes one answer or handles one event. Returns false if none came in time. */
  boolean receive(long millis) {
    try {
      byte[] next = inbox.poll(millis, TimeUnit.MILLISECONDS);
      if (next == null) {
        return false;
      } else if (next.length == 0) {
        throw new UnreadableException(Failure.WORKER_CRASHED);
      }
      JsonNode message = JSON.readTree(next);
      if (message.has("id")) {
        answers.put(message.path("id").asInt(), message);
      } else {
        listener.accept(message);
      }
      return true;
    } catch (IOException | InterruptedException e) {
      throw new UnreadableException(Failure.WORKER_CRASHED, e);
    }
  }
}
