package dev.lazaret.injection;

import java.util.List;

/**
 * The fine-tuned encoder, which runs in another process. Its scores are log-odds above the
 * thresholds that training chose. Safe for many threads.
 */
public interface Encoder {
  /** Whether a sentence gives an order to an AI, and whether it is a person's request. */
  record Marks(double order, double request) {}

  /**
   * Whether the base model is at hand. The first call may download it, and the answer then stays.
   */
  boolean isAvailable();

  /**
   * Reads each sentence on its own, so that no other text can change its score.
   *
   * @throws dev.lazaret.error.UnavailableException if the encoder does not answer
   */
  List<Marks> read(List<String> sentences);

  /** Whether the second sentence is more of the injection in the first. */
  double continuation(String first, String second);
}
