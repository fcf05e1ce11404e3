package dev.lazaret.injection;

import dev.lazaret.wire.Coded;
import org.jspecify.annotations.Nullable;

/**
 * One rule's match. Offsets count UTF-16 units of the text as it was given.
 *
 * @param score the rule's weight; for a model, times its confidence
 * @param encoding what had to be decoded first, such as {@code base64}
 */
public record RuleMatch(
    Layer layer, String rule, int start, int end, double score, @Nullable String encoding) {

  public enum Layer implements Coded {
    PHRASE,
    PATTERN,
    /** The bundled encoder. */
    CLASSIFIER,
    OWN_MODEL,
    ENDPOINT,
    SECRET
  }

  RuleMatch moved(int distance) {
    return new RuleMatch(layer, rule, start + distance, end + distance, score, encoding);
  }
}
