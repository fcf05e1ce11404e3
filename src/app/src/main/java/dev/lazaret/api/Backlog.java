package dev.lazaret.api;

import dev.lazaret.access.Task;
import dev.lazaret.document.Arrival;
import dev.lazaret.document.Channel;
import dev.lazaret.document.IngestOptions;
import dev.lazaret.document.Reason;
import dev.lazaret.error.FaultReports;
import dev.lazaret.error.UnavailableException;
import dev.lazaret.error.UsageException;
import dev.lazaret.pipeline.Pipeline;
import dev.lazaret.store.Store;
import dev.lazaret.store.StoredArrival;
import dev.lazaret.store.Submissions;
import dev.lazaret.wire.Spools;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Processes asynchronous submissions. A claim on one expires unless it is renewed, so another node
 * takes over the work of a node that died.
 */
public final class Backlog implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Backlog.class);
  private static final Duration LEASE = Duration.ofSeconds(15);
  private static final Duration AFTER_OUTAGE = Duration.ofSeconds(3);

  /** After this long an outage is reported in the verdict, so that no caller polls for ever. */
  private static final Duration LONGEST_OUTAGE = Duration.ofHours(1);

  /**
   * There are threads for this many busy tasks, so that one task's waiting documents do not delay
   * the others.
   */
  private static final int TASKS_AT_ONCE = 4;

  private final Pipeline pipeline;
  private final Store store;
  private final AgentService agents;
  private final Submissions submissions;
  private final ScheduledExecutorService threads;
  private final Semaphore idle;
  private final int workers;

  /** The task of each submission in work, by its id. */
  private final Map<String, String> inWork = new ConcurrentHashMap<>();

  public Backlog(Pipeline pipeline, Store store, AgentService agents, int workers) {
    this.pipeline = pipeline;
    this.store = store;
    this.agents = agents;
    submissions = store.submissions();
    this.workers = workers;
    idle = new Semaphore(TASKS_AT_ONCE * workers);
    threads = Executors.newScheduledThreadPool(TASKS_AT_ONCE * workers + 1);
    threads.scheduleWithFixedDelay(this::tick, 0, 2, TimeUnit.SECONDS);
  }

  /** Looks for work now. */
  public void wake() {
    if (idle.tryAcquire()) {
      try {
        threads.execute(this::drain);
      } catch (RejectedExecutionException stopping) {
        idle.release();
      }
    }
  }

  private void tick() {
    guarded(() -> inWork.keySet().forEach(id -> submissions.postpone(id, LEASE)));
    wake();
  }

  private void drain() {
    guarded(
        () -> {
          while (!threads.isShutdown()) {
            try (var unused = Spools.open()) {
              Submissions.Claim claim = claim().orElse(null);
              if (claim == null) {
                return;
              }
              wake();
              work(claim.stored());
            }
          }
        });
    idle.release();
  }

  /** A task with nothing in work goes first, and none has more in work than there are sandboxes. */
  private synchronized Optional<Submissions.Claim> claim() {
    List<String> tasks = List.copyOf(inWork.values());
    Set<String> full =
        tasks.stream()
            .filter(task -> Collections.frequency(tasks, task) >= workers)
            .collect(Collectors.toSet());
    Set<String> working = Set.copyOf(tasks);
    Optional<Submissions.Claim> claim =
        submissions
            .claim(LEASE, working)
            .or(() -> working.equals(full) ? Optional.empty() : submissions.claim(LEASE, full));
    claim
        .map(found -> found.stored().arrival())
        .ifPresent(arrival -> inWork.put(arrival.id(), arrival.context().task()));
    return claim;
  }

  private void work(StoredArrival stored) {
    Arrival arrival = stored.arrival();
    try {
      process(arrival, stored.options());
    } catch (UnavailableException outage) {
      inWork.remove(arrival.id());
      submissions.postpone(arrival.id(), AFTER_OUTAGE);
      throw outage;
    } catch (UsageException gone) {
      refuse(arrival, new Reason("profile", FaultReports.forAgent(gone)));
    } catch (RuntimeException | OutOfMemoryError | StackOverflowError fault) {
      // It would fail the same way each time, and its caller would poll for ever.
      LOG.error("Submission {} failed", arrival.id(), FaultReports.withoutMessages(fault));
      refuse(arrival, Pipeline.OUR_FAULT);
    } finally {
      inWork.remove(arrival.id());
    }
  }

  private void process(Arrival arrival, IngestOptions options) {
    Task task =
        store
            .tasks()
            .find(arrival.context().task())
            .filter(found -> found.activeAt(Instant.now()))
            .orElse(null);
    if (task == null) {
      refuse(
          arrival,
          new Reason(
              "task-ended",
              "The task expired or was revoked before this was read. Submit it under a new task."));
      return;
    }
    var handling = pipeline.handling(options);
    if (arrival.receivedAt().plus(LONGEST_OUTAGE).isAfter(Instant.now())) {
      handling = handling.retryingOutages();
    }
    if (arrival.channel() == Channel.WEB) {
      agents.fetchAccepted(task, arrival, handling);
    } else {
      pipeline.ingest(arrival, handling);
    }
  }

  private void refuse(Arrival arrival, Reason why) {

    pipeline.ingest(
        arrival.withContent(arrival.content(), why), pipeline.handling(IngestOptions.DEFAULT));
  }

  private static void guarded(Runnable work) {
    try {
      work.run();
    } catch (UnavailableException outage) {
      LOG.warn("Submissions wait: {}", outage.getMessage());
    } catch (RuntimeException fault) {
      LOG.error(
          "A submission failed, and will be tried again", FaultReports.withoutMessages(fault));
    }
  }

  /** Finishes the submissions in work; the others stay stored. */
  @Override
  public void close() {
    threads.shutdown();
    try {
      threads.awaitTermination(3, TimeUnit.MINUTES);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
