package dev.lazaret.worker.sheet;

import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;

/** The heights of a sheet's rows, or the widths of its columns, in points. */
final class RowOrColumnSizes {
  /** Each index has the size of the nearest entry at or before it. */
  private final NavigableMap<Integer, Double> sizes = new TreeMap<>();

  /** Where each entry of {@link #sizes} starts, and the reverse. Worked out when first needed. */
  private final Map<Integer, Double> starts = new HashMap<>();

  private final NavigableMap<Double, Integer> indexes = new TreeMap<>();

  RowOrColumnSizes(double usual) {
    sizes.put(0, usual);
  }

  void size(int first, int end, double points) {
    if (end == first + 1 && sizeOf(first) == points) {
      return;
    }
    sizes.put(end, sizeOf(end));
    sizes.subMap(first, end).clear();
    sizes.put(first, Math.max(0, points));
    if (!starts.isEmpty()) {
      starts.clear();
      indexes.clear();
    }
  }

  double sizeOf(int index) {
    return entry(index).getValue();
  }

  double start(int index) {
    measure();
    Map.Entry<Integer, Double> entry = entry(index);
    return starts.getOrDefault(entry.getKey(), 0.0) + (index - entry.getKey()) * entry.getValue();
  }

  /** Returns the row or column that holds the position. */
  int indexAt(double position) {
    measure();
    Map.Entry<Double, Integer> entry = indexes.floorEntry(position);
    if (entry == null) {
      return 0;
    }
    double steps = (position - entry.getKey()) / Math.max(0.01, sizeOf(entry.getValue()));
    return (int) Math.min(CellRange.ROWS, entry.getValue() + steps);
  }

  private Map.Entry<Integer, Double> entry(int index) {
    return Objects.requireNonNull(sizes.floorEntry(Math.max(0, index)));
  }

  private void measure() {
    if (!starts.isEmpty()) {
      return;
    }
    double position = 0;
    int previous = 0;
    for (int index : sizes.keySet()) {
      position += (index - previous) * sizeOf(previous);
      starts.put(index, position);
      indexes.put(position, index);
      previous = index;
    }
  }
}
