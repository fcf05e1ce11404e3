package dev.lazaret.injection;

import dev.lazaret.document.Finding;
import java.util.List;

/**
 * What one pass over a text found.
 *
 * @param signals every match, also those too light to act
 * @param passages what is cut, masked, flagged or observed
 * @param sentences the models' scores for each sentence that is long enough to judge
 */
public record Explanation(
    List<RuleMatch> signals, List<Passage> passages, List<SentenceScore> sentences) {
  /** Whether the text would get an injection finding. */
  public boolean alarms() {
    return passages.stream()
        .anyMatch(
            passage ->
                passage.rule().kind() == Finding.Kind.INJECTION
                    && passage.action() != InjectionRule.Action.OBSERVE);
  }
}
