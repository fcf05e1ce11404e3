package dev.lazaret.injection;

import dev.lazaret.injection.Features.Vector;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Objects;
import java.util.zip.CRC32;

/**
 * Two logistic regressions over {@link Features}, a byte for each weight: whether a sentence is an
 * injection, and whether a sentence beside an injection is part of it.
 */
final class Classifier {
  static final int SIZE = 1 << Features.BITS;

  /** A weight's byte counts in these steps, so weights range from -4 to 4. */
  static final float STEP = 1f / 32;

  /** The file holds the two heads' weights, and then the threshold in steps of four. */
  static final int BYTES = 2 * SIZE + 1;

  private final byte[] weights;

  Classifier(byte[] weights) {
    this.weights = weights;
  }

  static Classifier bundled() {
    try (InputStream in = Classifier.class.getResourceAsStream("classifier.bin")) {
      return new Classifier(Objects.requireNonNull(in, "classifier.bin").readAllBytes());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  long checksum() {
    var crc = new CRC32();
    crc.update(weights);
    return crc.getValue();
  }

  /** The log-odds of an injection, above the threshold that training chose. */
  double margin(Vector sentence) {
    return sum(sentence, 0) - weights[2 * SIZE] * 4 * STEP;
  }

  /** The log-odds that a neighbour belongs to the injection. */
  double belonging(Vector neighbour) {
    return sum(neighbour, SIZE);
  }

  static double probability(double logOdds) {
    return 1 / (1 + Math.exp(-logOdds));
  }

  private double sum(Vector vector, int head) {
    int[] numbers = vector.numbers();
    int words = 0;
    int rest = 0;
    for (int i = 0; i < vector.general(); i++) {
      words += weights[head + numbers[i]];
    }
    for (int i = vector.general(); i < numbers.length; i++) {
      rest += weights[head + numbers[i]];
    }
    return (words * vector.wordValue() + rest) * STEP;
  }
}
