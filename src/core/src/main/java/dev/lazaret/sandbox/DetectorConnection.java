package dev.lazaret.sandbox;

import dev.lazaret.wire.DetectorQuestion;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * The pipes to one running detector. The detector may be lying, so the host alone says how many
 * numbers an answer has. Anything unexpected ends the process and fails every open question.
 */
final class DetectorConnection implements AutoCloseable {
  /** An answer takes well under a second, but waits behind those for other documents. */
  private static final long ANSWER_MINUTES = 3;

  private record Open(int answers, CompletableFuture<float[]> result) {}

  private final Runnable end;
  private final DataOutputStream out;
  private final Map<Integer, Open> open = new ConcurrentHashMap<>();
  private final AtomicInteger ids = new AtomicInteger();
  private final AtomicBoolean closed = new AtomicBoolean();

  DetectorConnection(Process process, Runnable end) {
    this.end = end;
    out = new DataOutputStream(process.getOutputStream());
    var in = new DataInputStream(process.getInputStream());
    Threads.named("detector-answers").newThread(() -> readAnswers(in)).start();
  }

  boolean isOpen() {
    return !closed.get();
  }

  CompletableFuture<float[]> ask(DetectorQuestion.Kind kind, List<String> texts) {
    var question = new DetectorQuestion(ids.incrementAndGet(), kind, texts);
    var result = new CompletableFuture<float[]>();
    open.put(question.id(), new Open(question.answers(), result));
    var watched =
        result
            .orTimeout(ANSWER_MINUTES, TimeUnit.MINUTES)
            .whenComplete(
                (scores, fault) -> {
                  if (fault != null) {
                    close();
                  }
                });
    try {
      synchronized (out) {
        question.write(out);
        out.flush();
      }
    } catch (IOException e) {
      result.completeExceptionally(e);
    }
    if (closed.get()) {
      result.completeExceptionally(new IOException("the detector has ended"));
    }
    return watched;
  }

  private void readAnswers(DataInputStream in) {
    try {
      for (int id = in.readInt(); open.containsKey(id); id = in.readInt()) {
        Open question = open.get(id);
        float[] scores = new float[question.answers()];
        for (int i = 0; i < scores.length; i++) {
          scores[i] = in.readFloat();
          if (!Float.isFinite(scores[i])) {
            throw new IOException("a score is no number");
          }
        }
        open.remove(id);
        question.result().complete(scores);
      }
      close();
    } catch (IOException e) {
      close();
    }
  }

  @Override
  public void close() {
    if (closed.compareAndSet(false, true)) {
      var ended = new IOException("the detector has ended");
      open.values().forEach(question -> question.result().completeExceptionally(ended));
      end.run();
    }
  }
}
