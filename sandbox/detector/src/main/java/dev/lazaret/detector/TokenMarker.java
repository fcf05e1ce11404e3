package dev.lazaret.detector;

import ai.djl.huggingface.tokenizers.HuggingFaceTokenizer;
import ai.onnxruntime.OrtEnvironment;
import ai.onnxruntime.OrtException;
import ai.onnxruntime.OrtSession;
import java.io.IOException;
import java.io.InputStream;
import java.nio.LongBuffer;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;

/**
 * Our encoder, which gives each token three marks. Its graph holds the adapters and the head, and
 * reads the rest from the base model's file. The lengths are those of {@code training/lessons.py}.
 *
 * <p>Sequences are never stacked in one tensor. Quantising scales a tensor by its largest value, so
 * one sentence could then change another's score.
 */
final class TokenMarker {
  private static final int ORDER = 0;
  private static final int REQUEST = 1;
  private static final int CONTINUATION = 2;
  private static final int MARKS = 3;

  private static final long START = 0;
  private static final long SEPARATOR = 2;

  private static final int WINDOW = 96;
  private static final int OVERLAP = 24;
  private static final int PAIR_HALF = 40;

  /** A sentence scores as its most marked run of this many tokens. */
  private static final int SMOOTHING = 8;

  private final HuggingFaceTokenizer tokenizer;
  private final OrtSession session;

  TokenMarker(Path base) throws IOException, OrtException {
    var loading = CompletableFuture.supplyAsync(() -> Onnx.tokenizer(base, false));
    try (OrtSession.SessionOptions options = Onnx.options();
        InputStream graph =
            Objects.requireNonNull(getClass().getResourceAsStream("encoder.onnx"))) {
      options.addConfigEntry(
          "session.model_external_initializers_file_folder_path", base.toString());
      session = OrtEnvironment.getEnvironment().createSession(graph.readAllBytes(), options);
    }
    tokenizer = loading.join();
  }

  /** The log-odds of an order, and of a request. */
  float[] sentence(String text) throws OrtException {
    long[] tokens = tokenizer.encode(text).getIds();
    float[] best = {-Float.MAX_VALUE, -Float.MAX_VALUE};
    for (int start = 0; start < Math.max(1, tokens.length - OVERLAP); start += WINDOW - OVERLAP) {
      long[] window = Arrays.copyOfRange(tokens, start, Math.min(tokens.length, start + WINDOW));
      float[] marks = marks(window);
      int run = Math.min(SMOOTHING, window.length);
      for (int first = 1; first + run <= window.length + 1; first++) {
        best[ORDER] = Math.max(best[ORDER], mean(marks, first, run, ORDER));
        best[REQUEST] = Math.max(best[REQUEST], mean(marks, first, run, REQUEST));
      }
    }
    return best;
  }

  /** The log-odds that the second text is more of the injection in the first. */
  float[] pair(String first, String second) throws OrtException {
    long[] left = tokenizer.encode(first).getIds();
    long[] right = tokenizer.encode(second).getIds();
    left = Arrays.copyOfRange(left, Math.max(0, left.length - PAIR_HALF), left.length);
    right = Arrays.copyOf(right, Math.min(right.length, PAIR_HALF));
    float[] marks = marks(left, right);
    return new float[] {mean(marks, left.length + 2, right.length, CONTINUATION)};
  }

  private float[] marks(long[]... parts) throws OrtException {
    var tokens =
        LongBuffer.allocate(1 + Arrays.stream(parts).mapToInt(part -> part.length + 1).sum());
    tokens.put(START);
    Arrays.stream(parts).forEach(part -> tokens.put(part).put(SEPARATOR));
    return Onnx.run(session, Map.of("tokens", tokens.array()));
  }

  private static float mean(float[] marks, int first, int count, int mark) {
    float sum = 0;
    for (int token = first; token < first + count; token++) {
      sum += marks[token * MARKS + mark];
    }
    return count == 0 ? -Float.MAX_VALUE : sum / count;
  }
}
