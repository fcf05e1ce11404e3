package dev.lazaret.console;

import dev.lazaret.access.Actor;
import dev.lazaret.error.Faults;
import dev.lazaret.http.Problem;
import dev.lazaret.injection.Neutraliser;
import dev.lazaret.pipeline.Replay;
import dev.lazaret.pipeline.Station;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.slf4j.LoggerFactory;

/** The replays that operators started on this node. The latest are kept in memory. */
final class Replays implements AutoCloseable {
  /** Each takes a core from live traffic. */
  private static final int MOST_RUNNING = 2;

  private static final int MOST_KEPT = 20;

  /** One replay, and the draft that it vouches for. */
  static final class Run {
    private final String id = UUID.randomUUID().toString();
    private final Draft draft;
    private final String baseline;
    private final Trial trial;
    private final CompletableFuture<Replay.Result> result = new CompletableFuture<>();
    private volatile int done;
    private volatile int total;

    private Run(Draft draft, String baseline, Trial trial) {
      this.draft = draft;
      this.baseline = baseline;
      this.trial = trial;
    }

    Address address(String... below) {
      return Address.of(
          Stream.concat(Stream.of("rules", "replays", id), Stream.of(below)).toArray());
    }

    Address editor() {
      return draft.editor().with("replay", id);
    }

    Draft draft() {
      return draft;
    }

    /** The digest of the rules that were in force when it started. */
    String baseline() {
      return baseline;
    }

    Trial trial() {
      return trial;
    }

    /** Cancelling it stops the replay. */
    CompletableFuture<Replay.Result> result() {
      return result;
    }

    int done() {
      return done;
    }

    int total() {
      return total;
    }

    private void reached(int arrivals, int all) {
      if (result.isCancelled()) {
        throw new CancellationException();
      }
      total = all;
      done = arrivals;
    }
  }

  private final Station station;
  private final List<Run> runs = new ArrayList<>();
  private final ExecutorService threads = Executors.newFixedThreadPool(MOST_RUNNING);

  Replays(Station station) {
    this.station = station;
  }

  /** Absent where too many are running. */
  synchronized Optional<Run> start(
      Draft draft, Neutraliser inForce, Neutraliser rules, Trial trial, int most, Actor operator) {
    if (runs.stream().filter(run -> !run.result.isDone()).count() >= MOST_RUNNING) {
      return Optional.empty();
    }
    if (runs.size() == MOST_KEPT) {
      runs.stream().filter(run -> run.result.isDone()).findFirst().ifPresent(runs::remove);
    }
    var run = new Run(draft, inForce.digest(), trial);
    runs.add(run);
    threads.execute(
        () -> {
          try {
            run.result.complete(
                new Replay(station.pipeline(), station.store())
                    .run(new Replay.Scope(most, null), inForce, rules, operator, run::reached));
          } catch (RuntimeException | OutOfMemoryError | StackOverflowError fault) {
            if (run.result.completeExceptionally(fault)) {
              LoggerFactory.getLogger(Replays.class)
                  .error("A replay failed", Faults.withoutMessages(fault));
            }
          }
        });
    return Optional.of(run);
  }

  synchronized Run get(String id) {
    return runs.stream()
        .filter(run -> run.id.equals(id))
        .findFirst()
        .orElseThrow(
            () ->
                new Problem(
                    404,
                    "no-such-replay",
                    "This replay is gone: the service restarted, or another node ran it. Start it again from the editor."));
  }

  @Override
  public synchronized void close() {
    runs.forEach(run -> run.result.cancel(false));
    threads.shutdown();
    try {
      threads.awaitTermination(1, TimeUnit.MINUTES);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
