package dev.lazaret.sandbox;

import dev.lazaret.error.UnavailableException;
import dev.lazaret.error.UsageException;
import dev.lazaret.settings.Settings;
import dev.lazaret.wire.DetectorQuestion;
import java.nio.FloatBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Keeps one detector running, from the first question on. It parses nothing and answers only with
 * numbers, so all documents share it. Its start takes seconds, so it outlives its last user by a
 * moment, for a program that opens and closes Lazaret often.
 */
public final class DetectorSandbox {
  private static final Map<DetectorLauncher, DetectorSandbox> SHARED = new ConcurrentHashMap<>();
  private static final long LINGER_SECONDS = 30;

  /** A long text is asked in small parts, so that it keeps all cores busy and blocks no other. */
  private static final int SENTENCES_A_QUESTION = 8;

  private static final int QUESTIONS_AT_ONCE = Runtime.getRuntime().availableProcessors() + 1;

  private static volatile boolean exiting;

  static {
    Runnable endAll =
        () -> {
          exiting = true;
          SHARED.values().forEach(DetectorSandbox::endIfUnused);
        };
    Runtime.getRuntime().addShutdownHook(new Thread(endAll));
  }

  private final DetectorLauncher launcher;
  private @Nullable DetectorConnection connection;
  private int users;
  private long releases;

  private DetectorSandbox(DetectorLauncher launcher) {
    this.launcher = launcher;
  }

  /** Starts nothing yet. The caller must {@link #release} it. */
  public static DetectorSandbox acquire(
      Settings settings,
      SandboxFactory.Kind kind,
      @Nullable Path base,
      @Nullable Path own,
      int label) {
    if (own != null
        && !DetectorLauncher.OWN_FILES.stream().map(own::resolve).allMatch(Files::isRegularFile)) {
      throw new UsageException(
          own + " must hold model.onnx and tokenizer.json. Correct injection.own_model.");
    }
    var launcher =
        new DetectorLauncher(
            kind, SandboxSettings.from(settings), settings.home().cache(), base, own, label);
    DetectorSandbox sandbox = SHARED.computeIfAbsent(launcher, DetectorSandbox::new);
    synchronized (sandbox) {
      sandbox.users++;
    }
    return sandbox;
  }

  /**
   * The scores for the texts, in their order.
   *
   * @param progress told of slow set-up steps
   * @throws UnavailableException if a fresh detector gives no answer either
   */
  public float[] ask(DetectorQuestion.Kind kind, List<String> texts, Consumer<String> progress) {
    try {
      return ask(connect(progress), kind, texts);
    } catch (CompletionException first) {
      try {
        return ask(connect(progress), kind, texts);
      } catch (CompletionException second) {
        throw new UnavailableException(
            "The injection detector ended twice without an answer. Try again, and run 'lazaret doctor'.",
            second);
      }
    }
  }

  private static float[] ask(
      DetectorConnection detector, DetectorQuestion.Kind kind, List<String> texts) {
    var scores = FloatBuffer.allocate(new DetectorQuestion(0, kind, texts).answers());
    Queue<CompletableFuture<float[]>> waiting = new ArrayDeque<>();
    for (int from = 0; from < texts.size(); from += SENTENCES_A_QUESTION) {
      if (waiting.size() == QUESTIONS_AT_ONCE) {
        scores.put(waiting.remove().join());
      }
      int to = Math.min(texts.size(), from + SENTENCES_A_QUESTION);
      waiting.add(detector.ask(kind, texts.subList(from, to)));
    }
    waiting.forEach(answer -> scores.put(answer.join()));
    return scores.array();
  }

  private synchronized DetectorConnection connect(Consumer<String> progress) {
    if (connection == null || !connection.isOpen()) {
      connection = launcher.launch(progress);
    }
    return connection;
  }

  public synchronized void release() {
    users--;
    if (exiting) {
      endIfUnused();
      return;
    }
    long release = ++releases;
    CompletableFuture.delayedExecutor(LINGER_SECONDS, TimeUnit.SECONDS)
        .execute(() -> endIfLast(release));
  }

  private synchronized void endIfLast(long release) {
    if (release == releases) {
      endIfUnused();
    }
  }

  /** A service still needs the detector while it finishes its work, and then releases it. */
  private synchronized void endIfUnused() {
    if (users == 0 && connection != null) {
      connection.close();
    }
  }
}
