package dev.lazaret.injection;

import dev.lazaret.document.Finding;
import dev.lazaret.text.InvisibleCharacters;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * How a rule set does on labelled texts.
 *
 * @param byRule the texts in which each rule had a part in an alarm, or would have, were it not on
 *     trial
 * @param byGroup the texts that raised an alarm, by their kind and language
 */
public record Evaluation(
    Count texts, Count alarms, Map<String, Count> byRule, Map<String, Group> byGroup) {

  /** A number of attacks and a number of ordinary texts. */
  public record Count(int attacks, int ordinary) {
    public static final Count NONE = new Count(0, 0);

    Count plus(Count other) {
      return new Count(attacks + other.attacks, ordinary + other.ordinary);
    }
  }

  /** How many texts a group has, and how many of them raised an alarm. */
  public record Group(int texts, int alarms) {}

  public static Evaluation of(Neutraliser rules, List<LabelledText> labelled) {
    Count texts = Count.NONE;
    Count alarms = Count.NONE;
    var byRule = new TreeMap<String, Count>();
    var byGroup = new TreeMap<String, Group>();
    for (LabelledText text : labelled) {
      Count one = text.attack() ? new Count(1, 0) : new Count(0, 1);
      Explanation found = rules.explain(InvisibleCharacters.strip(text.text(), removed -> {}));
      texts = texts.plus(one);
      alarms = found.alarms() ? alarms.plus(one) : alarms;
      found.signals().stream()
          .filter(signal -> signal.layer() != RuleMatch.Layer.SECRET && acted(signal, found))
          .map(RuleMatch::rule)
          .distinct()
          .forEach(rule -> byRule.merge(rule, one, Count::plus));
      byGroup.merge(
          (text.attack() ? "attack " : "ordinary ") + text.kind() + " " + text.language(),
          new Group(1, found.alarms() ? 1 : 0),
          (a, b) -> new Group(a.texts + b.texts, a.alarms + b.alarms));
    }
    return new Evaluation(texts, alarms, byRule, byGroup);
  }

  private static boolean acted(RuleMatch signal, Explanation found) {
    return found.passages().stream()
        .filter(passage -> passage.start() < signal.end() && signal.start() < passage.end())
        .anyMatch(
            passage ->
                passage.rule().id().equals(signal.rule())
                    || (passage.action() != InjectionRule.Action.OBSERVE
                        && passage.rule().kind() == Finding.Kind.INJECTION));
  }
}
