package dev.lazaret.injection;

import dev.lazaret.document.Finding;
import dev.lazaret.wire.Coded;
import java.util.List;

/**
 * A rule as its pack states it, after the operator's adjustments.
 *
 * @param weight from 0 to 1; a rule of 0.5 or more acts alone, and a lighter one only with others
 * @param matches examples that it must match
 * @param passes examples that it must not match
 */
public record InjectionRule(
    String id,
    String description,
    Finding.Kind kind,
    double weight,
    Action action,
    boolean enabled,
    List<String> matches,
    List<String> passes,
    String file,
    int line) {

  /** What a match leads to, ordered from the mildest to the most severe. */
  public enum Action implements Coded {
    OBSERVE,
    FLAG,
    REMOVE,
    QUARANTINE;

    boolean cuts() {
      return this == REMOVE || this == QUARANTINE;
    }
  }

  /** The id up to its first dot. Rules of one family don't add up: the heaviest counts. */
  public String family() {
    int dot = id.indexOf('.');
    return dot < 0 ? id : id.substring(0, dot);
  }
}
