package dev.lazaret.intake;

import static dev.lazaret.intake.TimedRoutes.items;
import static dev.lazaret.intake.TimedRoutes.step;

import dev.lazaret.pipeline.Pipeline;
import dev.lazaret.store.Store;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.camel.CamelContext;

/** Polls mailboxes or folders until it is closed. */
public final class Intake implements AutoCloseable {
  private static final Map<String, Object> STEPS =
      Map.of(
          "intake-waiting", items(Poller.class, Poller::waiting),
          "intake-take", step(Poller.Attempt.class, Poller.Attempt::take),
          "intake-ingest", step(Poller.Attempt.class, Poller.Attempt::ingest),
          "intake-settle", step(Poller.Attempt.class, Poller.Attempt::settle),
          "intake-end-round", step(Poller.class, Poller::endRound),
          "intake-keep-lease", step(Poller.class, Poller::keepLease),
          "intake-notice-stall", step(Poller.class, Poller::noticeStall));

  /** A lease is renewed this often, so that it survives two late renewals. */
  private static final int RENEWALS_PER_LEASE = 3;

  private final List<Poller> pollers = new ArrayList<>();
  private final TimedRoutes routes;

  public Intake(
      CamelContext camel, Pipeline pipeline, Store store, Map<PollOptions, PolledSource> sources) {
    // A profile that does not exist stops the start.
    sources.keySet().forEach(polling -> pipeline.handling(polling.options()));
    routes = new TimedRoutes(camel, "intake", STEPS);
    sources.forEach(
        (polling, source) -> {
          var poller = new Poller(pipeline, store, polling, source);
          pollers.add(poller);
          Duration lease = polling.lease();
          routes.start("intake-poll", poller, polling.every());
          routes.start(
              "intake-watch",
              poller,
              lease == null ? polling.every() : lease.dividedBy(RENEWALS_PER_LEASE));
        });
  }

  /** Finishes the documents in flight. */
  @Override
  public void close() {
    pollers.forEach(Poller::stop);
    routes.close();
    pollers.forEach(Poller::release);
  }
}
