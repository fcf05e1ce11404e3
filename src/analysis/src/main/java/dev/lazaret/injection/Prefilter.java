package dev.lazaret.injection;

import dev.lazaret.text.BundledFiles;
import java.nio.ByteBuffer;
import java.util.zip.CRC32;

/**
 * The first stage, which chooses the sentences that the encoder reads. It cuts nothing itself.
 *
 * <p>Its file has a byte for each bucket of {@link Ngrams} for orders, the same for requests, and
 * the two thresholds. It ends with the encoder's digest, so its checksum stands for both models.
 */
final class Prefilter {
  /** A weight's byte counts in these steps. */
  private static final double STEP = 1.0 / 16;

  private static final ByteBuffer FILE =
      ByteBuffer.wrap(BundledFiles.bytes(Prefilter.class, "prefilter.bin"));

  private Prefilter() {}

  static long checksum() {
    var crc = new CRC32();
    crc.update(FILE.array());
    return crc.getValue();
  }

  /** The log-odds above the threshold. From 0, the sentence passes. */
  static double margin(String sentence) {
    double best = Double.NEGATIVE_INFINITY;
    for (int[] part : Ngrams.of(sentence)) {
      for (int kind = 0; kind < 2; kind++) {
        int sum = 0;
        for (int bucket : part) {
          sum += FILE.get(kind * Ngrams.BUCKETS + bucket);
        }
        float threshold = FILE.getFloat(2 * Ngrams.BUCKETS + kind * Float.BYTES);
        best = Math.max(best, sum * STEP / Math.sqrt(part.length) - threshold);
      }
    }
    return best;
  }
}
