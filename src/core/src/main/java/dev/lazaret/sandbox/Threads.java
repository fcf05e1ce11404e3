package dev.lazaret.sandbox;

import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadFactory;

/** This package's background threads. None of them keeps the JVM alive. */
final class Threads {
  /** Runs the package's periodic checks. They share one thread, so each must be short. */
  static final ScheduledExecutorService TIMER = timer();

  private Threads() {}

  static ThreadFactory named(String name) {
    return task -> {
      var thread = new Thread(task, name);
      thread.setDaemon(true);
      return thread;
    };
  }

  private static ScheduledExecutorService timer() {
    var timer = new ScheduledThreadPoolExecutor(1, named("sandbox-timer"));
    timer.setRemoveOnCancelPolicy(true);
    return timer;
  }
}
