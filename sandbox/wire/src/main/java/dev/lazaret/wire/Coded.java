package dev.lazaret.wire;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/** An enum that is written in JSON and on the command line as its lower-case, hyphenated name. */
public interface Coded {
  String name();

  @JsonValue
  default String code() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
