package dev.lazaret.pipeline;

import static java.util.Map.entry;

import dev.lazaret.document.Arrival;
import dev.lazaret.document.Document;
import dev.lazaret.document.IngestOptions;
import dev.lazaret.document.Outcome;
import dev.lazaret.document.Reason;
import dev.lazaret.document.VerdictTable;
import dev.lazaret.egress.FetchScope;
import dev.lazaret.fields.Profile;
import dev.lazaret.load.MemoryBudget;
import dev.lazaret.payment.Suppliers;
import dev.lazaret.sender.SenderCheck;
import dev.lazaret.settings.Faults;
import dev.lazaret.settings.Misuse;
import dev.lazaret.settings.Unavailable;
import dev.lazaret.store.BlockRule;
import dev.lazaret.wire.OutsideBytes;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.LongPredicate;
import java.util.function.Supplier;
import org.apache.camel.CamelContext;
import org.apache.camel.Exchange;
import org.apache.camel.Predicate;
import org.apache.camel.ProducerTemplate;
import org.apache.camel.support.ExpressionAdapter;
import org.jspecify.annotations.Nullable;

/**
 * The entrance to the routes in {@code routes/ingest.yaml}. Safe for many threads. Each call
 * returns when its document has a verdict, and throws {@link Unavailable} if the sandbox or the
 * database is down.
 */
public final class Pipeline {
  /** The reason code of a document that a fault in Lazaret cost. */
  public static final String INTERNAL_ERROR = "internal-error";

  public static final Reason OUR_FAULT =
      new Reason(
          INTERNAL_ERROR,
          "Lazaret failed while it checked this document. The log has the place; please report it.");

  /** A page that its task's byte budget did not cover. */
  private static final Reason UNPAID =
      new Reason("budget-spent", "This task's budget of bytes is spent. Ask for a new task.");

  private final StepTimes times = new StepTimes();
  private final Station station;
  private final ProducerTemplate producer;
  private final List<Consumer<Outcome>> observers = new CopyOnWriteArrayList<>();

  Pipeline(Station station, CamelContext camel) {
    this.station = station;
    Routes.load(camel, "ingest", steps());
    producer = camel.createProducerTemplate();
  }

  private Map<String, Object> steps() {
    var audit = new EgressAudit(station);

    Supplier<Suppliers> suppliers = () -> station.store().suppliers().all();
    var payments = new CheckPayment(suppliers, () -> station.store().decisions());
    var download =
        new Download(
            station.fetcher(),
            audit,
            host ->
                station.store().blocks().matching(null, null, null, host).map(BlockRule::asReason));
    return Map.ofEntries(
        times.timed("download", download.unlessWithheld()),
        times.timed(
            "admit",
            new Admit(station.limits(), station.fetcher(), () -> station.store().decisions())
                .unlessWithheld()),
        times.timed("take-text", new TakeText().unlessWithheld()),
        entry("unread", (Predicate) exchange -> Passage.of(exchange).reading == null),
        times.timed("scan-for-malware", new ScanForMalware(station.malware()).unlessWithheld()),
        times.timed("check-scan-limits", new ScanForMalware(station.malware()).limits().always()),
        times.timed(
            "read-in-sandbox",
            new ReadInSandbox(station.sandboxes(), station.fetcher(), audit, station.limits())
                .unlessWithheld()),
        times.timed("clean", new Clean().unlessWithheld()),
        times.timed(
            "check-sender",
            new CheckSender(SenderCheck.from(station.settings()), suppliers).unlessWithheld()),
        times.timed("check-payment", payments.unlessWithheld()),
        times.timed("mask-related-details", payments.related().unlessWithheld()),
        times.timed("neutralise", new Neutralise().unlessWithheld()),
        times.timed("extract-fields", new ExtractFields(suppliers).unlessWithheld()),
        entry("members", new Members(Passage::members)),
        entry("inspected-members", new Members(passage -> passage.inspected.iterator())),
        times.timed(
            "conclude",
            new Conclude(station.sandboxes(), VerdictTable.from(station.settings())).always()),
        times.timed("validate", new Validate().always()),
        times.timed("record", ((Step) this::record).always()));
  }

  /** For a caller over the network, whose profile is a name and never a path. */
  public Handling handling(IngestOptions options) {
    return handling(
        options,
        options.profile() == null ? null : Profile.named(options.profile(), station.settings()));
  }

  /** For the local user, whose profile may be a file. */
  public Handling localHandling(IngestOptions options) {
    return handling(
        options,
        options.profile() == null ? null : Profile.load(options.profile(), station.settings()));
  }

  private Handling handling(IngestOptions options, @Nullable Profile profile) {
    return new Handling(options, profile, station.rules().complete(), false);
  }

  /** Sanitizes and records an arrival. One whose key was used before gets the earlier document. */
  public Document ingest(Arrival arrival, Handling handling) {
    return ingest(arrival, handling, null);
  }

  /** The same for a stored page, whose style sheets are fetched again under the scope. */
  public Document ingest(Arrival arrival, Handling handling, @Nullable FetchScope scope) {
    return earlier(arrival)
        .orElseGet(() -> recorded(send("direct:ingest", passage(arrival, handling, scope))));
  }

  /** Fetches what {@link Arrival#toFetch} names, then does the same. */
  public Document fetch(Arrival asked, FetchScope scope, Handling handling) {
    return fetch(asked, scope, handling, bytes -> true);
  }

  /** The same within a budget: a page is withheld unless {@code pays} accepts its size. */
  public Document fetch(Arrival asked, FetchScope scope, Handling handling, LongPredicate pays) {
    Passage passage = passage(asked, handling, scope);
    passage.pays = pays;
    return earlier(asked).orElseGet(() -> recorded(send("direct:fetch", passage)));
  }

  /**
   * Sanitizes without recording: for a trial, or for a new revision.
   *
   * @param scope under which a fetched page's style sheets may be fetched again
   */
  public Outcome examine(Arrival arrival, Handling handling, @Nullable FetchScope scope) {
    return send("direct:examine", passage(arrival, handling, scope)).outcome();
  }

  public StepTimes times() {
    return times;
  }

  /** Tells an observer of each outcome that is recorded from now on. */
  public void observe(Consumer<Outcome> observer) {
    observers.add(observer);
  }

  /** The document that was recorded under the arrival's key. */
  public Optional<Document> earlier(Arrival arrival) {
    return arrival.key() == null
        ? Optional.empty()
        : station.store().documents().byKey(arrival.context(), arrival.key());
  }

  private void record(Passage passage) {
    // Charged here, so that an outage's retries cost nothing and no unpaid page is stored.
    long bytes = passage.arrival.content().size();
    if (bytes > 0 && !passage.pays.test(bytes)) {
      passage.arrival = passage.arrival.withContent(OutsideBytes.of(new byte[0]), UNPAID);
      passage.outcome = examine(passage.arrival, passage.handling, null);
    }
    Arrival arrival =
        passage.ourFault && !passage.handling.retriesOutage()
            ? passage.arrival.withKey(null)
            : passage.arrival;
    passage.recorded =
        station.store().documents().record(arrival, passage.handling.options(), passage.outcome());
    observers.forEach(observer -> observer.accept(passage.outcome()));
  }

  private static Document recorded(Passage passage) {
    return Objects.requireNonNull(passage.recorded, "the route has no recording step");
  }

  private Passage passage(Arrival arrival, Handling handling, @Nullable FetchScope scope) {
    var passage = new Passage(arrival, handling, new TreeBudget(station.limits()), null);
    passage.scope = scope;
    return passage;
  }

  private Passage send(String route, Passage passage) {
    try (var unused = MemoryBudget.HEAP.open().of(passage.arrival.context().task())) {
      Exception fault =
          producer.send(route, exchange -> exchange.getMessage().setBody(passage)).getException();
      if (fault != null) {
        throw unwrapped(fault);
      }
      return passage;
    }
  }

  /** Camel wraps what an attachment's step threw. */
  private static RuntimeException unwrapped(Exception fault) {
    for (Throwable cause = fault; cause != null; cause = cause.getCause()) {
      if (cause instanceof Unavailable || cause instanceof Misuse) {
        return (RuntimeException) cause;
      }
    }
    return new IllegalStateException("The pipeline failed", Faults.withoutMessages(fault));
  }

  private static final class Members extends ExpressionAdapter {
    private final Function<Passage, Iterator<Passage>> members;

    Members(Function<Passage, Iterator<Passage>> members) {
      this.members = members;
    }

    @Override
    public Object evaluate(Exchange exchange) {
      return members.apply(Passage.of(exchange));
    }
  }
}
