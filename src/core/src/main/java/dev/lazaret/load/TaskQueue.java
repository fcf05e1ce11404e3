package dev.lazaret.load;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * Orders waiting threads: tasks take turns, and each task's threads keep their order. The caller
 * must synchronize access.
 */
final class TaskQueue {
  private final Map<String, Deque<Thread>> byTask = new LinkedHashMap<>();

  void join(String task) {
    byTask.computeIfAbsent(task, first -> new ArrayDeque<>()).add(Thread.currentThread());
  }

  void leave(String task) {
    Deque<Thread> waiters = byTask.get(task);
    if (waiters != null && waiters.remove(Thread.currentThread()) && waiters.isEmpty()) {
      byTask.remove(task);
    }
  }

  /** Whether nobody is ahead of this thread. */
  boolean isNext() {
    return byTask.isEmpty() || isNextOf(byTask.keySet().iterator().next());
  }

  boolean isNextOf(String task) {
    Deque<Thread> waiters = byTask.get(task);
    return waiters == null || Thread.currentThread().equals(waiters.peek());
  }

  /** Puts a task that was just served behind the others. */
  void served(String task) {
    Deque<Thread> waiters = byTask.remove(task);
    if (waiters != null) {
      byTask.put(task, waiters);
    }
  }
}
