package dev.lazaret.injection;

import java.util.List;

/** A model of the operator's. It can add a cut and never prevent one, since it may be fooled. */
@FunctionalInterface
public interface SecondOpinion {
  /**
   * For each sentence, the probability of an injection.
   *
   * @throws dev.lazaret.error.UnavailableException if the model does not answer
   */
  List<Double> judge(List<String> sentences);
}
