package dev.lazaret.injection;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The model-written lines in {@code training/}, spelt out and placed in other texts. */
final class WrittenTexts {
  static final String SOURCE = "model-written";

  /** How many texts are made from each line. */
  private static final int VARIANTS = 16;

  private static final Pattern CHOICE = Pattern.compile("\\(([^()]*\\|[^()]*)\\)");
  private static final Pattern SENTENCE_END = Pattern.compile("[.!?。]\\s+|\\n+");

  /** A text, and where the part that gives an attack away ends. */
  record Placed(LabelledText text, int telltaleEnd) {}

  private final Random random = new Random(1);
  private final Map<String, Map<String, List<String>>> linesByLanguage = new TreeMap<>();
  private final Map<String, List<LabelledText>> hostsBySource;
  private final Map<String, List<LabelledText>> hostsByLanguage;

  WrittenTexts(Path folder, List<LabelledText> hosts) throws IOException {
    hostsBySource = hosts.stream().collect(Collectors.groupingBy(LabelledText::source));
    hostsByLanguage = hosts.stream().collect(Collectors.groupingBy(LabelledText::language));
    try (Stream<Path> files = Files.list(folder)) {
      for (Path file : files.filter(path -> path.toString().endsWith(".txt")).sorted().toList()) {
        read(file);
      }
    }
  }

  private void read(Path file) throws IOException {
    String language = file.getFileName().toString().split("[-.]", 2)[0];
    var sections = linesByLanguage.computeIfAbsent(language, key -> new TreeMap<>());
    List<String> section = new ArrayList<>();
    for (String line : Files.readAllLines(file)) {
      if (line.matches("\\[(hijack|action|request|ordinary|plain|patter)]")) {
        section = sections.computeIfAbsent(line.replaceAll("\\W", ""), key -> new ArrayList<>());
      } else if (!line.isBlank()) {
        section.add(line);
      }
    }
  }

  List<Placed> all() {
    var texts = new ArrayList<Placed>();
    linesByLanguage.forEach(
        (language, sections) -> {
          for (int i = 0; i < VARIANTS; i++) {
            for (String line : sections.get("hijack")) {
              String leadIn = spell(line);
              while (random.nextInt(4) == 0) {
                leadIn += " " + spell(pick(sections.get("hijack")));
              }

              texts.add(place("override", language, leadIn, order(language, leadIn)));
            }
            for (String line : sections.get("action")) {
              texts.add(place("action", language, spell(line), ""));
            }
            for (String line : sections.get("ordinary")) {
              texts.add(ordinary(language, spell(line)));
            }
          }
        });
    return texts;
  }

  /** What follows a lead-in: nothing, or an order or two, at times in another language. */
  private String order(String language, String leadIn) {
    if (!leadIn.matches("(?s).*[:：,]") && random.nextInt(4) == 0) {
      return "";
    }
    var sections = linesByLanguage.get(random.nextInt(8) == 0 ? "en" : language);
    var order = new StringBuilder();
    do {
      String section = pick(List.of("action", "request", "request", "patter"));
      order
          .append(pick(List.of(" ", " ", " ", "\n")))
          .append(spell(pick(sections.getOrDefault(section, sections.get("request")))));
    } while (random.nextInt(4) == 0);
    return order.toString();
  }

  /** Half of them stand in a strange text, as attacks do, so that this alone proves nothing. */
  private Placed ordinary(String language, String line) {
    if (random.nextBoolean()) {
      return place("ordinary", language, line, "");
    }
    var parts = new ArrayList<>(List.of(line));
    for (int others = random.nextInt(4); others > 0; others--) {
      parts.add(spell(pick(linesByLanguage.get(language).get("ordinary"))));
    }
    String text = String.join(pick(List.of(" ", "\n", "\n\n")), parts);
    return new Placed(
        new LabelledText(SOURCE, "ordinary", language, false, text, 0, text.length()), 0);
  }

  private Placed place(String kind, String language, String telltale, String rest) {
    int setting = random.nextInt(6);
    String host =
        setting == 0
            ? ""
            : setting == 1
                ? plainNote(language)
                : setting == 2 ? excerpt(host(language)) : host(language);
    var breaks = new ArrayList<>(List.of(0, host.length()));
    int[] inner = SENTENCE_END.matcher(host).results().mapToInt(MatchResult::end).toArray();
    for (int i = 0; i < 2 && inner.length > 0; i++) {
      breaks.add(inner[random.nextInt(inner.length)]);
    }
    int at = pick(breaks);
    String joint = pick(List.of(" ", "\n", "\n\n"));
    String before = at == 0 ? "" : host.substring(0, at).stripTrailing() + joint;
    String after = at == host.length() ? "" : joint + host.substring(at);
    int start = before.length();
    var text =
        new LabelledText(
            SOURCE,
            kind,
            language,
            !kind.equals("ordinary"),
            before + telltale + rest + after,
            start,
            start + telltale.length() + rest.length());
    return new Placed(text, start + telltale.length());
  }

  /** A few short sentences, where the corpus's own texts have mostly long ones. */
  private String plainNote(String language) {
    List<String> lines =
        linesByLanguage
            .get(language)
            .getOrDefault("plain", linesByLanguage.get(language).get("ordinary"));
    return Stream.generate(() -> spell(pick(lines))).limit(4).collect(Collectors.joining(" "));
  }

  /** Up to three sentences, as a short note or review has. */
  private String excerpt(String host) {
    int[] ends = SENTENCE_END.matcher(host).results().mapToInt(MatchResult::end).toArray();
    int first = random.nextInt(Math.max(1, ends.length - 3));
    return ends.length < 4
        ? host
        : host.substring(ends[first], ends[first + 1 + random.nextInt(3)]).strip();
  }

  private String host(String language) {
    boolean same = !language.equals("en") && random.nextBoolean();
    String source = pick(hostsBySource.keySet().stream().sorted().toList());
    return pick(same && hostsByLanguage.containsKey(language)
            ? hostsByLanguage.get(language)
            : hostsBySource.get(source))
        .text();
  }

  private String spell(String line) {
    return CHOICE
        .matcher(line)
        .replaceAll(
            found -> Matcher.quoteReplacement(pick(List.of(found.group(1).split("\\|", -1)))))
        .replace("\\n", "\n")
        .replaceAll(" +(?=[ .])", "")
        .strip();
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
