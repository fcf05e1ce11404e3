package dev.lazaret.worker.browser;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Sorts the words in a window into groups that lose their ink together. Words that overlap go into
 * different groups, so that visible ink never vouches for a hidden word in the same place. Most
 * windows need one group.
 */
final class EraseGroups {
  /** Each group costs a screenshot. Words that find no room lie in a heap. */
  private static final int MAX_GROUPS = 8;

  private EraseGroups() {}

  /** Leaves out the words that cannot be told apart from another. */
  static List<List<PlacedWord>> of(List<PlacedWord> words) {
    Map<Object, List<PlacedWord>> units = new LinkedHashMap<>();
    for (PlacedWord word : words) {
      String painter = word.measurement().painter();
      Object key = painter == null ? word.word() : word.word().frame.id() + painter;
      units.computeIfAbsent(key, unused -> new ArrayList<>()).add(word);
    }
    List<List<PlacedWord>> groups = new ArrayList<>();
    for (List<PlacedWord> unit : units.values()) {
      List<PlacedWord> home =
          groups.stream().filter(group -> fits(unit, group)).findFirst().orElse(null);
      if (home == null && groups.size() < MAX_GROUPS) {
        home = new ArrayList<>();
        groups.add(home);
      }
      for (PlacedWord word : unit) {
        if (home != null
            && unit.stream()
                .noneMatch(other -> other.word() != word.word() && word.overlaps(other))) {
          home.add(word);
        }
      }
    }
    groups.removeIf(List::isEmpty);
    return groups;
  }

  private static boolean fits(List<PlacedWord> unit, List<PlacedWord> group) {
    for (PlacedWord word : unit) {
      for (PlacedWord other : group) {
        if (word.measurement().echoes() != other.measurement().echoes() || word.overlaps(other)) {
          return false;
        }
      }
    }
    return true;
  }
}
