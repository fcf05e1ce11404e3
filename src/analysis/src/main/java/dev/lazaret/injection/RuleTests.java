package dev.lazaret.injection;

import java.util.ArrayList;
import java.util.List;

/** Runs each rule's examples, and the packs' own, against a rule set. */
public final class RuleTests {
  /** An example that failed, with the place of its rule or, for a pack's example, its own. */
  public record Failure(String file, int line, String fault, String text) {}

  /** How many examples ran, and those that failed. */
  public record Report(int examples, List<Failure> failures) {}

  private RuleTests() {}

  public static Report run(Neutraliser rules) {
    var failures = new ArrayList<Failure>();
    int examples = rules.examples().size();
    for (InjectionRule rule : rules.rules()) {
      if (!rules.canTest(rule)) {
        continue;
      }
      examples += rule.matches().size() + rule.passes().size();
      for (String text : rule.matches()) {
        if (!matches(rules, rule, text)) {
          failures.add(new Failure(rule.file(), rule.line(), rule.id() + " must match", text));
        }
      }
      for (String text : rule.passes()) {
        if (matches(rules, rule, text)) {
          failures.add(new Failure(rule.file(), rule.line(), rule.id() + " must not match", text));
        }
      }
    }
    for (Example example : rules.examples()) {
      if (rules.explain(example.text()).alarms() != example.attack()) {
        String fault = example.attack() ? "this attack is missed" : "this raises a false alarm";
        failures.add(new Failure(example.file(), example.line(), fault, example.text()));
      }
    }
    return new Report(examples, failures);
  }

  private static boolean matches(Neutraliser rules, InjectionRule rule, String text) {
    return rules.explain(text).signals().stream()
        .anyMatch(signal -> signal.rule().equals(rule.id()));
  }
}
