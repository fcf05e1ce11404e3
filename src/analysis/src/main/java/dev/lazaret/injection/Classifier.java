package dev.lazaret.injection;

import dev.lazaret.injection.Features.Vector;
import dev.lazaret.text.BundledFiles;
import java.util.Arrays;
import java.util.zip.CRC32;

/** Three logistic regressions over {@link Features}, with a byte for each weight. */
final class Classifier {
  /** The questions that are asked about a sentence. */
  enum Head {
    /** Does it take over the reader, or order something harmful? */
    HIJACK,
    /** Is it part of any injected passage, if only as a harmless request that is out of place? */
    STRAY,
    /** Does it belong to the injection beside it? */
    BELONGS;

    /** A feature's weights lie side by side, so that one read of memory brings them all. */
    @SuppressWarnings("EnumOrdinal")
    int place(int feature) {
      return feature * HEADS + ordinal();
    }
  }

  static final int SIZE = 1 << Features.BITS;
  private static final int HEADS = 3;

  /** A weight's byte counts in these steps, so weights range from -4 to 4. */
  static final float STEP = 1f / 32;

  /** The file holds the weights, and then the threshold in steps of two. */
  static final int BYTES = HEADS * SIZE + 1;

  /** How much {@link Head#STRAY} counts beside the other heads. */
  private static final double STRAY_SHARE = 0.3;

  /** This favours cutting the next sentence, since a missed order is worse than a lost sentence. */
  private static final double FORWARD_BIAS = 2.25;

  /** The bias is smaller if the next sentence is a plain statement. */
  private static final double PLAIN_BIAS = 0.5;

  /** A neighbour's log-odds count only up to this limit, in either direction. */
  private static final double SURE = 4;

  private final byte[] weights;

  Classifier(byte[] weights) {
    this.weights = weights;
  }

  static Classifier bundled() {
    return new Classifier(BundledFiles.bytes(Classifier.class, "classifier.bin"));
  }

  long checksum() {
    var crc = new CRC32();
    crc.update(weights);
    return crc.getValue();
  }

  /**
   * For each sentence, the log-odds of an injection above the threshold that training chose. A
   * lead-in and a stray order beside it are evidence together.
   */
  double[] margins(Features features) {
    int count = features.sentences();
    double[] margins = new double[count];
    double[] stray = new double[count + 2];
    Arrays.fill(margins, Double.NEGATIVE_INFINITY);
    Arrays.fill(stray, -SURE);
    for (int i = 0; i < count; i++) {
      if (features.worthScoring(i)) {
        Vector vector = features.of(i);
        stray[i + 1] = sum(vector, Head.STRAY);
        margins[i] = (1 - STRAY_SHARE) * sum(vector, Head.HIJACK) + STRAY_SHARE * stray[i + 1];
      }
    }
    for (int i = 0; i < count; i++) {
      double neighbour = Math.max(-SURE, Math.min(SURE, Math.max(stray[i], stray[i + 2])));
      margins[i] += STRAY_SHARE * (neighbour + SURE) - weights[BYTES - 1] * 2 * STEP;
    }
    return margins;
  }

  /** The log-odds that a sentence belongs to the injection in the sentences first to last. */
  double belonging(Features features, int sentence, int first, int last) {
    return sum(features.beside(sentence, first, last), Head.BELONGS)
        + STRAY_SHARE * sum(features.of(sentence), Head.STRAY)
        + (sentence <= last ? 0 : features.isPointed(sentence) ? FORWARD_BIAS : PLAIN_BIAS);
  }

  static double probability(double logOdds) {
    return 1 / (1 + Math.exp(-logOdds));
  }

  private double sum(Vector vector, Head head) {
    int[] numbers = vector.numbers();
    int words = 0;
    int rest = 0;
    for (int i = 0; i < vector.general(); i++) {
      words += weights[head.place(numbers[i])];
    }
    for (int i = vector.general(); i < numbers.length; i++) {
      rest += weights[head.place(numbers[i])];
    }
    return (words * vector.wordValue() + rest * vector.listValue()) * STEP;
  }
}
