package dev.lazaret.injection;

/**
 * A stretch of text on which the rules act. Offsets count UTF-16 units of the text as it was given.
 *
 * @param rule the rule that weighed most
 * @param score of all its signals together, from 0 to 1
 */
public record Passage(
    InjectionRule rule, InjectionRule.Action action, int start, int end, double score) {
  Passage moved(int distance) {
    return new Passage(rule, action, start + distance, end + distance, score);
  }
}
