package dev.lazaret.api;

import dev.lazaret.access.Task;
import dev.lazaret.audit.AuditEvent;
import dev.lazaret.audit.AuditLog;
import dev.lazaret.document.Context;
import dev.lazaret.egress.RequestRateLimit;
import dev.lazaret.http.Problem;
import dev.lazaret.load.Cancellation;
import dev.lazaret.settings.RecentCache;
import io.github.bucket4j.Bucket;
import io.github.bucket4j.ConsumptionProbe;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/** Enforces this node's rate limits and the size of its queue, in a bounded amount of memory. */
final class Throttle implements RequestRateLimit {
  private static final Duration MINUTE = Duration.ofMinutes(1);
  private static final int TRACKED = 50_000;

  /**
   * Resources have a larger limit of their own, since a page without them is only partly judged.
   */
  private static final int RESOURCES_PER_FETCH = 50;

  /** Work that takes a place in the queue. */
  @FunctionalInterface
  interface Work<T> {
    T run() throws IOException;
  }

  private final ServiceSettings settings;
  private final AuditLog audit;
  private final Map<String, Integer> places = new HashMap<>();
  private int inQueue;
  private final RecentCache<Lock> turns = new RecentCache<>(2_000, Duration.ofHours(1));
  private final RecentCache<Bucket> buckets = new RecentCache<>(TRACKED, Duration.ofDays(1));
  private final RecentCache<Boolean> logged = new RecentCache<>(TRACKED, Duration.ofSeconds(1));

  Throttle(ServiceSettings settings, AuditLog audit) {
    this.settings = settings;
    this.audit = audit;
  }

  void request(Task task) {
    take(task, "task", task.root(), settings.taskRate());
    take(task, "overall", "", settings.overallRate());
  }

  void fetch(Task task, String host) {
    take(task, "host", host, settings.hostRate());
  }

  @Override
  public boolean allowsRedirectTo(String host) {
    return consume("host", host, settings.hostRate()).isConsumed();
  }

  @Override
  public boolean allowsResourceFrom(String host) {
    return consume("resources", host, (long) RESOURCES_PER_FETCH * settings.hostRate())
        .isConsumed();
  }

  <T> T queued(Task task, Work<T> work) throws IOException {
    if (!enter(task.root())) {
      throw busy(task);
    }
    try {
      return work.run();
    } finally {
      leave(task.root());
    }
  }

  /** A quarter of a queue is kept from any one task, so that it cannot shut the others out. */
  static int shareOf(int places) {
    return places - places / 4;
  }

  private synchronized boolean enter(String task) {
    if (inQueue >= settings.queue() || places.getOrDefault(task, 0) >= shareOf(settings.queue())) {
      return false;
    }
    inQueue++;
    places.merge(task, 1, Integer::sum);
    return true;
  }

  private synchronized void leave(String task) {
    inQueue--;
    places.computeIfPresent(task, (same, held) -> held == 1 ? null : held - 1);
  }

  /**
   * Queues the work. A task's requests under one key run one at a time, so that a retry finds the
   * first result.
   */
  <T> T queued(Task task, @Nullable String key, Work<T> work) throws IOException {
    if (key == null) {
      return queued(task, work);
    }
    return queued(
        task,
        () -> {
          Lock turn = turns.obtain(task.id() + " " + key, ReentrantLock::new);
          try {
            Cancellation.await(turn::lockInterruptibly);
          } catch (InterruptedException callerGone) {
            throw Problem.busy();
          }
          try {
            Cancellation.collectedLater();
            return work.run();
          } finally {
            turn.unlock();
          }
        });
  }

  Problem busy(Task task) {
    log("request.refused", task.context(), "queue-full");
    return Problem.busy();
  }

  synchronized int inQueue() {
    return inQueue;
  }

  private ConsumptionProbe consume(String limit, String key, long perMinute) {
    return buckets
        .obtain(
            limit + " " + key,
            () ->
                Bucket.builder()
                    .addLimit(rate -> rate.capacity(perMinute).refillGreedy(perMinute, MINUTE))
                    .build())
        .tryConsumeAndReturnRemaining(1);
  }

  private void take(Task task, String limit, String key, int perMinute) {
    ConsumptionProbe probe = consume(limit, key, perMinute);
    if (!probe.isConsumed()) {
      log("request.refused", task.context(), limit + "-rate");
      throw new Problem(
          429,
          "rate-limited",
          "The %s limit of %s requests a minute is reached. Wait as long as Retry-After says."
              .formatted(limit, perMinute),
          Duration.ofNanos(probe.getNanosToWaitForRefill()).plusMillis(1));
    }
  }

  /** Logs at most once a second for each task and cause, so that a flood cannot fill the log. */
  void log(String type, Context caller, String cause) {
    String key = caller.task() + " " + cause;
    if (logged.get(key).isEmpty()) {
      logged.put(key, true);
      audit.append(AuditEvent.of(type, caller, cause));
    }
  }
}
