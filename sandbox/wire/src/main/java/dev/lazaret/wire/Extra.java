package dev.lazaret.wire;

import java.util.Optional;
import java.util.stream.Stream;

/** Text that a person can bring into view, and that is left out unless the caller includes it. */
public enum Extra implements Coded {
  NOTES(RemovalRule.NOTES),
  COMMENTS(RemovalRule.COMMENTS),
  ALT_TEXT(RemovalRule.ALT_TEXT),
  COLLAPSED(RemovalRule.COLLAPSED);

  private final RemovalRule rule;

  Extra(RemovalRule rule) {
    this.rule = rule;
  }

  /** Returns the rule under which it is counted when it is left out. */
  public RemovalRule rule() {
    return rule;
  }

  public static Optional<Extra> withCode(String code) {
    return Stream.of(values())
        .filter(kind -> kind.code().equalsIgnoreCase(code.strip()))
        .findFirst();
  }
}
