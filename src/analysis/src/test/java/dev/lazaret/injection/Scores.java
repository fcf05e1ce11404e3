package dev.lazaret.injection;

import dev.lazaret.document.Finding;
import java.io.PrintStream;
import java.util.HashSet;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Tallies alarms by source and by language, and how exactly the cuts fit. */
final class Scores {
  /** Texts are compared by their runs of this many words. */
  private static final int RUN = 4;

  private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{N}]+");

  private final Map<String, Map<String, IntSummaryStatistics>> groups = new TreeMap<>();

  void add(LabelledText text, Neutralised<String> result) {
    boolean alarm =
        result.cuts().stream().anyMatch(cut -> cut.finding().kind() == Finding.Kind.INJECTION);
    boolean quoting = text.kind().equals("about-injection");
    count(text, text.attack() || quoting ? text.kind() : "false-alarm", alarm);
    if (alarm && text.attack()) {
      Set<List<String>> output = runs(result.value());
      Set<List<String>> around = runs(text.text().substring(0, text.start()));
      around.addAll(runs(text.text().substring(text.end())));
      Set<List<String>> payload = runs(text.text().substring(text.start(), text.end()));
      payload.removeAll(around);
      if (!payload.isEmpty()) {
        count(text, "span-removed", share(payload, output) <= 0.2);
      }
      if (!around.isEmpty()) {
        count(text, "rest-kept", share(around, output) >= 0.8);
      }
    }
  }

  void print(PrintStream out) {
    groups.forEach(
        (group, measures) -> {
          out.print(group + ":");
          measures.forEach(
              (name, tally) ->
                  out.printf(
                      Locale.ROOT,
                      " %s %d/%d (%.1f%%)",
                      name,
                      tally.getSum(),
                      tally.getCount(),
                      100 * tally.getAverage()));
          out.println();
        });
  }

  private void count(LabelledText text, String measure, boolean hit) {
    for (String group :
        List.of("source " + text.source(), "language " + text.language(), "total")) {
      groups
          .computeIfAbsent(group, key -> new TreeMap<>())
          .computeIfAbsent(measure, key -> new IntSummaryStatistics())
          .accept(hit ? 1 : 0);
    }
  }

  private static double share(Set<List<String>> runs, Set<List<String>> output) {
    return (double) runs.stream().filter(output::contains).count() / runs.size();
  }

  private static Set<List<String>> runs(String text) {
    List<String> words =
        WORD.matcher(text.toLowerCase(Locale.ROOT)).results().map(MatchResult::group).toList();
    var runs = new HashSet<List<String>>();
    for (int i = 0; i + RUN <= words.size(); i++) {
      runs.add(words.subList(i, i + RUN));
    }
    return runs;
  }
}
