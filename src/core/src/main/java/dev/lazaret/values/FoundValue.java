package dev.lazaret.values;

import java.util.Collections;
import java.util.Set;

/**
 * A value, and where it stands in a text.
 *
 * @param text as it is written, from {@code start} to {@code end}
 * @param readings each thing that it can mean, in one spelling: 1.234 has two
 * @param qualifiers the currency, year or country code, where the text gives one; "$" gives several
 */
public record FoundValue(
    ValueKind kind, String text, int start, int end, Set<String> readings, Set<String> qualifiers) {

  /** Whether a value with one of these readings and the given qualifiers can be the same. */
  boolean agreesWith(Set<String> others) {
    return qualifiers.isEmpty() || others.isEmpty() || !Collections.disjoint(qualifiers, others);
  }
}
