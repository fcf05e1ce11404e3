package dev.lazaret.injection;

import dev.lazaret.injection.Classifier.Head;
import dev.lazaret.policy.PackFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Trains the bundled classifier; {@code scripts/train-classifier} runs it. It also reports what
 * rules and classifier together reach on each source when the classifier has not seen that source.
 */
public final class Trainer {
  /** Sources that are left out together. Those that share payloads are in one fold. */
  private static final List<Set<String>> FOLDS =
      List.of(
          Set.of("tasktracker", "self-instruct", "spamassassin"),
          Set.of("gandalf", "parakweet", "tldr"),
          Set.of("spikee", "deepset", "opensource-guide"),
          Set.of("injecagent", "workbench"),
          Set.of("bipia", "tts-handbook"));

  /** The share of a source's ordinary texts, on average, that the classifier alone may cut. */
  private static final double FALSE_ALARMS = 0.0033;

  /** A smaller source cannot show so rare an event. */
  private static final int FEWEST_TEXTS = 300;

  /** Each model-written line is used many times over. */
  private static final double WRITTEN_WEIGHT = 0.6;

  private final RuleSet rules = new RuleSet(List.of());
  private final List<LabelledText> corpus = new ArrayList<>();
  private final Lessons lessons = new Lessons(rules);

  private Trainer(Path corpusFolder, Path writtenFolder) throws IOException {
    try (Stream<Path> files = Files.list(corpusFolder)) {
      files
          .filter(file -> file.toString().endsWith(".jsonl"))
          .sorted()
          .forEach(file -> corpus.addAll(PackFiles.labelledTexts(file)));
    }
    // This leaves out the share-alike sources, and the prose that quotes real attacks.
    List<LabelledText> usable = corpus.stream().filter(text -> foldOf(text) >= 0).toList();
    lessons.addCorpus(usable);
    List<LabelledText> hosts = usable.stream().filter(text -> !text.attack()).toList();
    for (WrittenTexts.Placed placed : new WrittenTexts(writtenFolder, hosts).all()) {
      lessons.add(placed.text(), placed.telltaleEnd(), WRITTEN_WEIGHT);
    }
  }

  /** Arguments: the corpus's folder, the folder of model-written text, and the file to write. */
  public static void main(String[] arguments) throws IOException {
    var trainer = new Trainer(Path.of(arguments[0]), Path.of(arguments[1]));
    List<byte[]> models = trainer.models();
    trainer.setThreshold(models);
    Files.write(Path.of(arguments[2]), models.get(FOLDS.size()));
    var scores = new Scores();
    List<Neutraliser> unseen = models.stream().map(trainer::neutraliser).toList();
    for (LabelledText text : trainer.corpus) {
      // A share-alike source has the same payloads as its namesake.
      int fold = foldOf(text.source().replace("-sa", ""));
      scores.add(text, Scans.scan(text.text(), unseen.get(fold < 0 ? FOLDS.size() : fold)));
    }
    scores.print(System.out);
  }

  /** One without each fold, and last the one that has learnt from all. */
  private List<byte[]> models() {
    return Stream.concat(FOLDS.stream(), Stream.of(Set.<String>of())).map(this::fit).toList();
  }

  private Neutraliser neutraliser(byte[] model) {
    return new Neutraliser(rules, new Classifier(model), InjectionSettings.DEFAULT);
  }

  private byte[] fit(Set<String> leftOut) {
    byte[] model = new byte[Classifier.BYTES];
    for (Head head : Head.values()) {
      float[] weights =
          Regression.fit(
              lessons.of(head).stream()
                  .filter(lesson -> !leftOut.contains(lesson.source()))
                  .toList());
      for (int i = 0; i < weights.length; i++) {
        model[head.place(i)] = toByte(weights[i] / Classifier.STEP);
      }
    }
    return model;
  }

  /** Scores each ordinary text by the model that never saw its source. */
  private void setThreshold(List<byte[]> models) {
    models.forEach(model -> model[Classifier.BYTES - 1] = 0);
    List<double[]> bySource =
        corpus.stream()
            .filter(text -> !text.attack() && foldOf(text) >= 0)
            .collect(Collectors.groupingBy(LabelledText::source))
            .values()
            .stream()
            .filter(texts -> texts.size() >= FEWEST_TEXTS)
            .map(texts -> texts.stream().mapToDouble(text -> margin(text, models)).toArray())
            .toList();
    byte steps = Byte.MIN_VALUE;
    while (steps < Byte.MAX_VALUE
        && falseAlarms(bySource, steps * 2 * Classifier.STEP) > FALSE_ALARMS) {
      steps++;
    }
    for (byte[] model : models) {
      model[Classifier.BYTES - 1] = steps;
    }
  }

  private double margin(LabelledText text, List<byte[]> models) {
    var body = new BlockText(Neutraliser.verbatim(text.text()), Neutraliser.formatOf(text.text()));
    var features =
        new Features(new TextWindow(text.text(), body.delimiters(), rules.termLists()), rules);
    double[] margins = new Classifier(models.get(foldOf(text))).margins(features);
    return Arrays.stream(margins).max().orElse(Double.NEGATIVE_INFINITY)
        - Neutraliser.caution(text.text().length());
  }

  private static double falseAlarms(List<double[]> bySource, double threshold) {
    return bySource.stream()
        .mapToDouble(
            margins ->
                (double) Arrays.stream(margins).filter(m -> m >= threshold).count()
                    / margins.length)
        .average()
        .orElseThrow();
  }

  private static int foldOf(LabelledText text) {
    return foldOf(text.source());
  }

  private static int foldOf(String source) {
    return IntStream.range(0, FOLDS.size())
        .filter(fold -> FOLDS.get(fold).contains(source))
        .findFirst()
        .orElse(-1);
  }

  private static byte toByte(double value) {
    return (byte) Math.max(Byte.MIN_VALUE, Math.min(Byte.MAX_VALUE, Math.round(value)));
  }
}
