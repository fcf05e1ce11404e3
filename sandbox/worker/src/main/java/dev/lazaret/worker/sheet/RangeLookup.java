package dev.lazaret.worker.sheet;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Finds the ranges that hold a cell, for cells that come row after row. */
final class RangeLookup<T> {
  private final Deque<T> ahead;
  private final List<T> active = new ArrayList<>();
  private final Function<T, CellRange> area;
  private int row = -1;

  RangeLookup(List<T> items, Function<T, CellRange> area) {
    this.area = area;
    ahead =
        items.stream()
            .sorted(Comparator.comparingInt(item -> area.apply(item).top()))
            .collect(Collectors.toCollection(ArrayDeque::new));
  }

  List<T> at(int cellRow, int column) {
    if (cellRow != row) {
      row = cellRow;
      while (!ahead.isEmpty() && area.apply(ahead.peek()).top() <= row) {
        active.add(ahead.poll());
      }
      active.removeIf(item -> area.apply(item).bottom() < row);
    }
    return active.isEmpty()
        ? List.of()
        : active.stream().filter(item -> area.apply(item).hasColumn(column)).toList();
  }
}
