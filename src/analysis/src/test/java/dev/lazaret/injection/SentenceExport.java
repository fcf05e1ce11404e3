package dev.lazaret.injection;

import dev.lazaret.json.Json;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;

/**
 * Splits, folds and hashes texts for the trainer in {@code training/}, so that it learns from just
 * what the detector reads. Each line in is a JSON string, and each line out a list of sentences.
 */
public final class SentenceExport {
  /** Offsets count code points, as Python does. */
  record Exported(int start, int end, String before, String text, List<int[]> ngrams) {}

  private SentenceExport() {}

  public static void main(String[] arguments) {
    TermLists terms = new RuleSet(List.of()).termLists();
    var out = new PrintWriter(System.out, false, StandardCharsets.UTF_8);
    new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8))
        .lines()
        .forEach(line -> out.println(Json.write(split(Json.read(line, String.class), terms))));
    out.flush();
  }

  private static List<Exported> split(String text, TermLists terms) {
    var body = new BlockText(Neutraliser.verbatim(text), Neutraliser.formatOf(text));
    var window = new TextWindow(text, body.delimiters(), terms);
    var exported = new ArrayList<Exported>();
    for (Sentence sentence : window.sentences()) {
      String folded = window.modelText(exported.size());
      exported.add(
          new Exported(
              text.codePointCount(0, window.folded().origin(sentence.start())),
              text.codePointCount(0, window.folded().origin(sentence.end())),
              sentence.before().name(),
              folded,
              Ngrams.of(folded)));
    }
    return exported;
  }
}
