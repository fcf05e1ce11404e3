package dev.lazaret.injection;

import java.util.List;

/**
 * The fine-tuned encoder, which runs in another process. Its scores are log-odds above the
 * thresholds that training chose. Safe for many threads.
 */
public interface Encoder {
  /** Whether a sentence gives an order to an AI, and whether it is a person's request. */
  record Marks(double order, double request) {}

  /** Whether each of two neighbouring sentences is part of an injection. */
  record Belonging(double first, double second) {}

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

  Belonging readTogether(String first, String second);
}
