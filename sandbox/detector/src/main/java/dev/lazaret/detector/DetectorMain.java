package dev.lazaret.detector;

import ai.onnxruntime.OrtException;
import dev.lazaret.wire.DetectorQuestion;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.FloatBuffer;
import java.nio.file.Path;
import java.util.Objects;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.jspecify.annotations.Nullable;

/**
 * Answers the host's questions on standard input until it closes, as many at once as there are
 * cores. System properties name the files.
 */
public final class DetectorMain {
  private final @Nullable TokenMarker encoder;
  private final @Nullable SequenceClassifier ownModel;
  private final DataOutputStream out =
      new DataOutputStream(new BufferedOutputStream(new FileOutputStream(FileDescriptor.out)));

  private DetectorMain() throws IOException, OrtException {
    String base = System.getProperty("lazaret.base");
    String own = System.getProperty("lazaret.own");
    encoder = base == null ? null : new TokenMarker(Path.of(base));
    ownModel =
        own == null
            ? null
            : new SequenceClassifier(Path.of(own), Integer.getInteger("lazaret.label", 1));
  }

  public static void main(String[] arguments) throws IOException, OrtException {
    // After any fault the host starts a fresh detector.
    Thread.setDefaultUncaughtExceptionHandler(
        (thread, fault) -> {
          Throwable cause = fault;
          while (cause.getCause() != null) {
            cause = cause.getCause();
          }
          System.err.println(cause);
          Runtime.getRuntime().halt(1);
        });
    NativeLibraries.use(Path.of(System.getProperty("lazaret.native")));
    new DetectorMain().serve();
  }

  private void serve() throws IOException {
    out.write(DetectorQuestion.READY);
    out.flush();
    ExecutorService threads =
        Executors.newFixedThreadPool(Runtime.getRuntime().availableProcessors());
    var in = new DataInputStream(System.in);
    try {
      while (true) {
        DetectorQuestion question = DetectorQuestion.read(in);
        threads.execute(() -> answer(question));
      }
    } catch (EOFException hostHasGone) {
      Runtime.getRuntime().halt(0);
    }
  }

  private void answer(DetectorQuestion question) {
    try {
      float[] scores = scores(question);
      synchronized (out) {
        out.writeInt(question.id());
        for (float score : scores) {
          out.writeFloat(score);
        }
        out.flush();
      }
    } catch (IOException | OrtException e) {
      throw new IllegalStateException(e);
    }
  }

  private float[] scores(DetectorQuestion question) throws OrtException {
    if (question.kind() == DetectorQuestion.Kind.PAIR) {
      return Objects.requireNonNull(encoder).pair(question.texts().get(0), question.texts().get(1));
    }
    FloatBuffer scores = FloatBuffer.allocate(question.answers());
    for (String text : question.texts()) {
      if (question.kind() == DetectorQuestion.Kind.SENTENCES) {
        scores.put(Objects.requireNonNull(encoder).sentence(text));
      } else {
        scores.put(Objects.requireNonNull(ownModel).probability(text));
      }
    }
    return scores.array();
  }
}
