package dev.lazaret.intake;

import dev.lazaret.document.Arrival;
import dev.lazaret.document.Document;
import dev.lazaret.document.Reason;
import dev.lazaret.pipeline.Pipeline;
import dev.lazaret.pipeline.Station;
import dev.lazaret.wire.Spools;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/** The steps of {@code routes/intake.yaml}, for one inlet. No step throws. */
final class Poller {
  private final Station station;
  private final Polling polling;
  private final Inlet inlet;
  private final Setbacks setbacks;
  private final Health health;
  private volatile boolean stopping;
  private volatile boolean ours;
  private boolean troubled;
  private boolean cutShort;

  Poller(Station station, Polling polling, Inlet inlet) {
    this.station = station;
    this.polling = polling;
    this.inlet = inlet;
    setbacks = new Setbacks(polling.stalledAfter());
    health = new Health(polling, station.store().audit());
  }

  Iterator<Parcel> waiting() {
    troubled = false;
    cutShort = false;
    keepLease();
    try {
      if (!goesOn()) {
        inlet.rest();
        return Collections.emptyIterator();
      }
      return setbacks.inTurn(inlet.waiting(this::note), Inlet.Item::id).stream()
          .takeWhile(item -> goesOn())
          .map(Parcel::new)
          .iterator();
    } catch (RuntimeException e) {
      note(Trouble.from(e));
      return Collections.emptyIterator();
    }
  }

  private boolean goesOn() {
    return ours && !stopping && !cutShort;
  }

  private void note(Trouble trouble) {
    troubled = true;
    health.failed(trouble);
  }

  /** One item on its way. After a step fails, the later ones find nothing to do. */
  final class Parcel {
    private final Inlet.Item item;
    private @Nullable Arrival arrival;
    private @Nullable Document document;

    private Parcel(Inlet.Item item) {
      this.item = item;
    }

    void take() {
      try {
        arrival = goesOn() ? item.take().orElse(null) : null;
      } catch (RuntimeException e) {
        setBack(Trouble.from(e));
      }
    }

    void ingest() {
      try (var unused = Spools.open()) {
        if (arrival != null) {
          document = record(arrival);
          setbacks.succeeded(item.id());
        }
      } catch (RuntimeException e) {
        setBack(Trouble.from(e));
      } finally {
        if (arrival != null) {
          arrival.content().discard();
        }
      }
    }

    void settle() {
      try {
        if (document != null) {
          item.settle(document);
          health.moved();
        }
      } catch (RuntimeException e) {
        note(Trouble.from(e));
        cutShort = true;
      }
    }

    private void setBack(Trouble trouble) {
      if (trouble.isThrottling()) {
        setbacks.postpone(item.id());
      }
      try {
        if (!trouble.isThrottling() && setbacks.failed(item.id(), Instant.now())) {
          document =
              record(
                  item.refused(
                      new Reason(
                          "intake-failed",
                          "It failed again and again while others came through, and is left where it is. "
                              + trouble.getMessage())));
          setbacks.forget(item.id());
          return;
        }
      } catch (RuntimeException e) {
        note(Trouble.from(e));
      }
      note(trouble);
      cutShort = !trouble.isOfOneItem();
    }
  }

  private Document record(Arrival arrival) {
    Pipeline pipeline = station.pipeline();
    return pipeline.ingest(arrival, pipeline.handling(polling.options()).retryingOutages());
  }

  void endRound() {
    if (!troubled) {
      health.well();
      setbacks.forgetAll();
    }
  }

  synchronized void keepLease() {
    Duration lease = polling.lease();
    try {
      ours = lease == null || station.store().leases().take(leaseName(), lease);
    } catch (RuntimeException e) {
      ours = false;
      note(Trouble.from(e));
    }
  }

  private String leaseName() {
    return polling.channel().code() + ":" + polling.name();
  }

  void noticeStall() {
    try {
      health.check();
    } catch (RuntimeException e) {
      health.failed(Trouble.from(e));
    }
  }

  /** Lets the item in flight finish, and starts no other. */
  void stop() {
    stopping = true;
  }

  /** Once its routes have stopped. */
  void release() {
    inlet.rest();
    if (polling.lease() != null) {
      station.store().leases().release(leaseName());
    }
  }
}
