package dev.lazaret.injection;

import dev.lazaret.injection.Features.Vector;
import dev.lazaret.injection.Lessons.Lesson;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;

/** Logistic regression by AdaGrad. A lesson of several sentences scores as their soft maximum. */
final class Regression {
  private static final int EPOCHS = 6;
  private static final double RATE = 0.1;
  private static final double DECAY = 0.005;

  /** So often a lesson is read without its words, as one in an unfamiliar language would be. */
  private static final double WORDLESS = 0.45;

  /** So often any other feature is missed, as a term that no list holds would be. */
  private static final double DROPPED = 0.25;

  private final float[] weights = new float[Classifier.SIZE];
  private final float[] squares = new float[Classifier.SIZE];
  private final SplittableRandom random = new SplittableRandom(1);

  private Regression() {}

  static float[] fit(List<Lesson> lessons) {
    var regression = new Regression();
    var order = new ArrayList<>(lessons);
    var shuffler = new Random(1);
    for (int epoch = 0; epoch < EPOCHS; epoch++) {
      Collections.shuffle(order, shuffler);
      order.forEach(regression::learn);
    }
    return regression.weights;
  }

  private void learn(Lesson lesson) {
    boolean wordless = random.nextDouble() < WORDLESS;
    int count = lesson.sentences().size();
    float[][] values = new float[count][];
    double[] odds = new double[count];
    double total = 0;
    for (int s = 0; s < count; s++) {
      Vector vector = lesson.sentences().get(s);
      values[s] = values(vector, wordless);
      double sum = 0;
      for (int i = 0; i < values[s].length; i++) {
        sum += values[s][i] * weights[vector.numbers()[i]];
      }
      odds[s] = Math.exp(Math.max(-30, Math.min(30, sum)));
      total += odds[s];
    }
    double error = (total / (1 + total) - (lesson.positive() ? 1 : 0)) * lesson.weight();
    if (Math.abs(error) > 1e-4) {
      for (int s = 0; s < count; s++) {
        step(lesson.sentences().get(s).numbers(), values[s], error * odds[s] / total);
      }
    }
  }

  private float[] values(Vector vector, boolean wordless) {
    float[] values = new float[vector.numbers().length];
    float list = vector.listValue();
    float word = wordless ? 0 : vector.wordValue();
    for (int i = 0; i < values.length; i++) {
      float value = i < vector.general() ? word : list;
      values[i] = random.nextDouble() < DROPPED ? 0 : (float) (value / (1 - DROPPED));
    }
    return values;
  }

  private void step(int[] numbers, float[] values, double error) {
    for (int i = 0; i < numbers.length; i++) {
      if (values[i] != 0) {
        int feature = numbers[i];
        double gradient = error * values[i] + DECAY * weights[feature];
        squares[feature] += (float) (gradient * gradient);
        weights[feature] -= (float) (RATE * gradient / Math.sqrt(squares[feature] + 0.1));
      }
    }
  }
}
