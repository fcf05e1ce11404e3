package dev.lazaret.store.sql;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Conditions that must all hold, with their parameters. */
public final class Where {
  private final StringJoiner text = new StringJoiner(" AND ", "(", ")").setEmptyValue("(1 = 1)");
  private final List<Object> values = new ArrayList<>();

  public Where and(String condition, Object... parameters) {
    text.add("(" + condition + ")");
    Collections.addAll(values, parameters);
    return this;
  }

  public Where and(Where other) {
    return and(other.text(), other.values());
  }

  /** Adds a condition with one parameter, unless that is absent. */
  public Where ifGiven(String condition, @Nullable Object parameter) {
    return parameter == null ? this : and(condition, parameter);
  }

  /** Requires one of the choices, unless there are none. */
  public Where amongAny(String column, Collection<?> choices) {
    String marks = String.join(", ", Collections.nCopies(choices.size(), "?"));
    return choices.isEmpty() ? this : and(column + " IN (" + marks + ")", choices.toArray());
  }

  /** Requires a column to match a pattern made with {@link #literal}. */
  public Where like(String column, String pattern) {
    return and(column + " LIKE ? ESCAPE '!'", pattern);
  }

  /** Escapes text so that a LIKE pattern matches it literally. */
  public static String literal(String text) {
    return text.replace("!", "!!").replace("%", "!%").replace("_", "!_");
  }

  /** Holds when one of the alternatives does. There must be at least one. */
  public static Where any(List<Where> alternatives) {
    var either = new StringJoiner(" OR ", "(", ")");
    List<Object> all = new ArrayList<>();
    for (Where alternative : alternatives) {
      either.add(alternative.text());
      all.addAll(alternative.values);
    }
    return new Where().and(either.toString(), all.toArray());
  }

  public String text() {
    return text.toString();
  }

  public Object[] values() {
    return values.toArray();
  }
}
