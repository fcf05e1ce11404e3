package dev.lazaret.injection;

import com.fasterxml.jackson.databind.JsonNode;
import dev.lazaret.document.Finding;
import dev.lazaret.injection.RuleMatch.Layer;
import dev.lazaret.text.Folding;
import java.time.LocalDate;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The bundled packs with the operator's applied over them. It does not change once built. */
final class RuleSet {
  private final TermLists termLists = new TermLists();
  private final Map<String, CompiledRule> rules = new LinkedHashMap<>();
  private final List<Exemption> exemptions = new ArrayList<>();
  private final List<Example> examples = new ArrayList<>();
  private final List<Pack> packs = new ArrayList<>(Pack.bundled());

  /** The bundled packs are checked by the tests, which spares each start the schema validator. */
  RuleSet(List<Pack> overlays) {
    List<PackTree> bundled = packs.stream().map(PackTree::new).toList();
    bundled.forEach(this::addTerms);
    bundled.forEach(tree -> addRules(tree, false));
    List<PackTree> own = overlays.stream().map(PackTree::new).toList();
    own.forEach(PackTree::checkSchema);
    own.forEach(this::addTerms);
    own.forEach(tree -> addRules(tree, true));
    own.forEach(this::adjust);
    packs.addAll(overlays);
  }

  TermLists termLists() {
    return termLists;
  }

  List<CompiledRule> rules() {
    return List.copyOf(rules.values());
  }

  CompiledRule named(String id) {
    return Objects.requireNonNull(rules.get(id), id);
  }

  List<Exemption> exemptions() {
    return List.copyOf(exemptions);
  }

  List<Example> examples() {
    return List.copyOf(examples);
  }

  /** A digest of all that decides a result: the packs' texts and what names the models. */
  String digest(String models) {
    String texts = packs.stream().map(pack -> "\0" + pack.text()).collect(Collectors.joining());
    return "sha256:" + PassageDigests.sha256(models + texts);
  }

  private void addTerms(PackTree tree) {
    for (var language : tree.root().path("terms").properties()) {
      for (var list : language.getValue().properties()) {
        int number = termLists.define(list.getKey());
        each(
            tree,
            list.getValue(),
            terms -> {
              termLists.add(number, language.getKey(), terms);
              return terms;
            });
      }
    }
  }

  private void addRules(PackTree tree, boolean check) {
    var ids = new HashSet<String>();
    for (JsonNode node : tree.root().path("rules")) {
      CompiledRule rule = compile(tree, node, check);
      if (!ids.add(rule.rule().id())) {
        throw tree.fault(node, "the id '" + rule.rule().id() + "' is used twice");
      }
      rules.put(rule.rule().id(), rule);
    }
    for (var group : tree.root().path("examples").properties()) {
      boolean attack = group.getKey().equals("attacks");
      for (JsonNode text : group.getValue()) {
        examples.add(new Example(text.asText(), attack, tree.file(), tree.line(text)));
      }
    }
  }

  private CompiledRule compile(PackTree tree, JsonNode node, boolean check) {
    var rule =
        new InjectionRule(
            node.path("id").asText(),
            node.path("description").asText(),
            Finding.Kind.valueOf(node.path("kind").asText("injection").toUpperCase(Locale.ROOT)),
            node.path("weight").asDouble(),
            action(node, InjectionRule.Action.REMOVE),
            true,
            each(tree, node.path("examples").path("match"), text -> text),
            each(tree, node.path("examples").path("pass"), text -> text),
            tree.file(),
            tree.line(node));
    if (!node.has("phrases") && !node.has("patterns") && !node.has("classifier")) {
      throw tree.fault(node, "the rule needs 'phrases' or 'patterns'");
    }
    if (rule.kind() == Finding.Kind.SECRET && (node.has("phrases") || node.has("unless"))) {
      throw tree.fault(node, "a rule for secrets takes only 'patterns'");
    }
    requireKeptRequest(tree, node, rule.kind(), rule.action());
    List<String> needs =
        each(
            tree,
            node.path("needs"),
            text ->
                (rule.kind() == Finding.Kind.SECRET ? text : Folding.canonicalLetters(text))
                    .toLowerCase(Locale.ROOT));
    return new CompiledRule(
        rule,
        each(tree, node.path("phrases"), text -> PhraseParser.parse(text, termLists)),
        each(tree, node.path("unless"), text -> PhraseParser.parse(text, termLists)),
        each(tree, node.path("patterns"), text -> pattern(text, rule, needs, node, check)),
        node.path("leads_in").asBoolean(),
        switch (node.path("classifier").asText()) {
          case "true" -> Layer.CLASSIFIER;
          case "own-model" -> Layer.OWN_MODEL;
          case "endpoint" -> Layer.ENDPOINT;
          default -> null;
        });
  }

  private static void requireKeptRequest(
      PackTree tree, JsonNode node, Finding.Kind kind, InjectionRule.Action action) {
    if (kind == Finding.Kind.REQUEST && action.cuts()) {
      throw tree.fault(
          node,
          "a request stays in the text, so its action is 'flag' or 'observe'. To withhold such documents, add 'request' to verdicts.withhold in the settings");
    }
  }

  private static GuardedPattern pattern(
      String text, InjectionRule rule, List<String> needs, JsonNode node, boolean check) {
    // The folded text is in lower case, where a capital in a pattern could never match.
    boolean anyCase = check && rule.kind() == Finding.Kind.INJECTION;
    String expression = anyCase ? "(?i)" + Folding.canonicalLetters(text) : text;
    var pattern = new GuardedPattern(expression, needs, node.path("lead").asInt(-1));
    if (check) {
      pattern.check();
    }
    return pattern;
  }

  private void adjust(PackTree tree) {
    for (JsonNode node : tree.root().path("adjust")) {
      CompiledRule target = named(tree, node);
      InjectionRule old = target.rule();
      requireKeptRequest(tree, node, old.kind(), action(node, old.action()));
      rules.put(
          old.id(),
          target.with(
              new InjectionRule(
                  old.id(),
                  old.description(),
                  old.kind(),
                  node.path("weight").asDouble(old.weight()),
                  action(node, old.action()),
                  node.path("enabled").asBoolean(old.enabled()),
                  old.matches(),
                  old.passes(),
                  old.file(),
                  old.line())));
    }
    for (JsonNode node : tree.root().path("exceptions")) {
      if (Stream.of("host", "sender", "text", "text_sha256").filter(node::has).count() != 1) {
        throw tree.fault(
            node, "an exception names one of 'host', 'sender' and 'text' (or 'text_sha256')");
      }
      try {
        exemptions.add(
            new Exemption(
                named(tree, node).rule().id(),
                node.path("host").textValue(),
                node.path("sender").textValue(),
                node.path("text").textValue(),
                node.has("text")
                    ? PassageDigests.of(node.path("text").asText())
                    : node.path("text_sha256").textValue(),
                node.path("reason").asText(),
                LocalDate.parse(node.path("expires").asText())));
      } catch (DateTimeParseException e) {
        throw tree.fault(node.path("expires"), "'expires' must be a date such as 2027-03-31");
      }
    }
  }

  private CompiledRule named(PackTree tree, JsonNode node) {
    JsonNode id = node.path("rule");
    CompiledRule rule = rules.get(id.asText());
    if (rule == null) {
      throw tree.fault(id, "there is no rule '" + id.asText() + "'; see `lazaret rules list`");
    }
    return rule;
  }

  private static InjectionRule.Action action(JsonNode node, InjectionRule.Action fallback) {
    return InjectionRule.Action.valueOf(
        node.path("action").asText(fallback.name()).toUpperCase(Locale.ROOT));
  }

  /** Converts one string, or each of a list; a refusal gets that string's line. */
  private static <T> List<T> each(PackTree tree, JsonNode node, Function<String, T> convert) {
    var converted = new ArrayList<T>();
    for (JsonNode item : node.isTextual() ? List.of(node) : node) {
      try {
        converted.add(convert.apply(item.asText()));
      } catch (IllegalArgumentException e) {
        throw tree.fault(item, String.valueOf(e.getMessage()));
      }
    }
    return List.copyOf(converted);
  }
}
