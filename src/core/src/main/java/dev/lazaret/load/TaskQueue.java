package dev.lazaret.load;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.Map;

/** Waiting threads, served round robin by task and in order within one. Its owner locks it. */
final class TaskQueue {
  private final Map<String, Deque<Thread>> lines = new LinkedHashMap<>();

  void join(String task) {
    lines.computeIfAbsent(task, first -> new ArrayDeque<>()).add(Thread.currentThread());
  }

  void leave(String task) {
    Deque<Thread> line = lines.get(task);
    if (line != null && line.remove(Thread.currentThread()) && line.isEmpty()) {
      lines.remove(task);
    }
  }

  /** Whether nobody is ahead of this thread. */
  boolean isNext() {
    return lines.isEmpty() || isNextOf(lines.keySet().iterator().next());
  }

  boolean isNextOf(String task) {
    Deque<Thread> line = lines.get(task);
    return line == null || Thread.currentThread().equals(line.peek());
  }

  /** Puts a task that was just served behind the others. */
  void served(String task) {
    Deque<Thread> line = lines.remove(task);
    if (line != null) {
      lines.put(task, line);
    }
  }
}
