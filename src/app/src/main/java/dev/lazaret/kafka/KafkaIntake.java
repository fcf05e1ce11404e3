package dev.lazaret.kafka;

import dev.lazaret.audit.AuditEntry;
import dev.lazaret.audit.AuditEvent;
import dev.lazaret.audit.Outbox;
import dev.lazaret.document.Context;
import dev.lazaret.document.Reason;
import dev.lazaret.error.FaultReports;
import dev.lazaret.error.UnavailableException;
import dev.lazaret.error.UsageException;
import dev.lazaret.http.Problem;
import dev.lazaret.pipeline.Pipeline;
import dev.lazaret.pipeline.Routes;
import dev.lazaret.store.Documents;
import dev.lazaret.store.Store;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.apache.camel.CamelContext;
import org.apache.camel.Exchange;
import org.apache.camel.Processor;
import org.apache.camel.component.kafka.DefaultKafkaClientFactory;
import org.apache.camel.component.kafka.KafkaComponent;
import org.apache.camel.component.kafka.PollExceptionStrategy;
import org.apache.camel.support.DefaultHeaderFilterStrategy;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Runs {@code routes/kafka.yaml}. A node holds no state that another node would need to take over.
 */
public final class KafkaIntake implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(KafkaIntake.class);
  private static final List<String> ROUTES = List.of("kafka", "kafka-revisions");
  private static final String LISTENER = "kafka";
  private static final Duration PAUSE = Duration.ofSeconds(2);
  private static final Duration TIME_TO_FINISH = Duration.ofMinutes(3);

  /**
   * After this long, an outage is reported in the verdict, in case this document is what causes it.
   */
  private static final Duration LONGEST_OUTAGE = Duration.ofHours(1);

  /** The message that holds a partition up. */
  private record Stall(String message, Instant since) {}

  private final CamelContext camel;
  private final Store store;
  private final Publisher publisher;
  private final Map<String, Stall> stalls = new ConcurrentHashMap<>();
  private final CountDownLatch stopping = new CountDownLatch(1);

  /** Starts to take work at once. */
  public KafkaIntake(
      CamelContext camel, Store store, KafkaClients cluster, WorkHandler handler, int consumers) {
    this.camel = camel;
    this.store = store;
    publisher = new Publisher(cluster);
    cluster.bodies().ifPresent(BodyFolder::requireRoot);
    new Topics(cluster).require();
    // We try the properties now, because Camel would hit a wrong one on its own thread and retry
    // for ever.
    cluster.consumer(true).close();
    cluster.producer(true).close();
    store.outbox().listen(LISTENER, Set.of(Documents.REVISED));
    camel.addComponent("kafka", component(cluster, consumers));
    camel.getPropertiesComponent().addOverrideProperty("kafka.topic", cluster.settings().topic());
    Routes.load(camel, "kafka", steps(handler));
  }

  private Map<String, Processor> steps(WorkHandler handler) {
    return Map.of(
        "receive",
        exchange -> exchange.getMessage().setBody(new Delivery(exchange.getMessage())),
        "authenticate",
        step(handler::authenticate),
        "read-message",
        step(delivery -> delivery.work = WorkMessage.parse(delivery.message)),
        "sanitize",
        step(delivery -> handler.sanitize(delivery, waitsOutOutage(delivery))),
        "answer",
        step(this::answer),
        "wait-and-repeat",
        exchange -> waitAndRepeat(Delivery.of(exchange), caught(exchange)),
        "dead-letter",
        exchange -> deadLetter(Delivery.of(exchange), reason(caught(exchange))),
        "announce-revisions",
        exchange -> announceRevisions());
  }

  private static Processor step(Consumer<Delivery> work) {
    return exchange -> {
      try {
        work.accept(Delivery.of(exchange));
      } catch (StackOverflowError | OutOfMemoryError e) {
        // An error would end the consumer's thread.
        throw new IllegalStateException(e);
      }
    };
  }

  private static Throwable caught(Exchange exchange) {
    return (Throwable) Objects.requireNonNull(exchange.getProperty(Exchange.EXCEPTION_CAUGHT));
  }

  private void answer(Delivery delivery) {
    pausingOnFailure(
        () ->
            publisher.result(
                Objects.requireNonNull(delivery.work).id(),
                Objects.requireNonNull(delivery.document),
                delivery));
  }

  private void deadLetter(Delivery delivery, Reason why) {
    Context context =
        delivery.task == null
            ? new Context("unknown", "kafka", Context.LOCAL_TASK)
            : delivery.task.context();
    pausingOnFailure(
        () -> {
          store
              .audit()
              .append(
                  AuditEvent.of("message.refused", context, why.code())
                      .source(delivery.partition.topic())
                      .with("partition", delivery.partition.partition())
                      .with("offset", delivery.offset));
          publisher.deadLetter(delivery, why);
        });
  }

  private static Reason reason(Throwable fault) {
    if (fault instanceof UndeliverableException undeliverable) {
      return undeliverable.reason();
    }
    if (fault instanceof Problem || fault instanceof UsageException) {
      return new Reason(
          fault instanceof Problem problem ? problem.code() : "bad-request",
          String.valueOf(fault.getMessage()));
    }
    LOG.error("A message from Kafka failed", FaultReports.withoutMessages(fault));
    return new Reason(
        Pipeline.INTERNAL_ERROR,
        "Lazaret failed on this message. The log shows where. Please report it.");
  }

  /** Rewinding keeps the consumer in its group, so an outage starts no rebalance. */
  private void waitAndRepeat(Delivery delivery, Throwable outage) {
    if (stallOf(delivery).isEmpty()) {
      LOG.warn("Partition {} waits: {}", delivery.partition, outage.getMessage());
      stalls.put(delivery.position.queue(), new Stall(delivery.position.message(), Instant.now()));
    }
    delivery.consumer.seek(delivery.partition, delivery.offset);
    pause();
  }

  private Optional<Stall> stallOf(Delivery delivery) {
    return Optional.ofNullable(stalls.get(delivery.position.queue()))
        .filter(stall -> stall.message().equals(delivery.position.message()));
  }

  private boolean waitsOutOutage(Delivery delivery) {
    return stallOf(delivery)
        .filter(stall -> stall.since().plus(LONGEST_OUTAGE).isBefore(Instant.now()))
        .isEmpty();
  }

  private void pausingOnFailure(Runnable work) {
    try {
      work.run();
    } catch (RuntimeException failure) {
      pause();
      throw failure;
    }
  }

  private void pause() {
    try {
      stopping.await(PAUSE.toMillis(), TimeUnit.MILLISECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  /** Announces one revision at a time, so that a failure delays only that revision. */
  private void announceRevisions() {
    Outbox outbox = store.outbox();
    try {
      while (stopping.getCount() > 0) {
        List<Outbox.Message> taken = outbox.take(LISTENER, 1, Duration.ofMinutes(1));
        if (taken.isEmpty()) {
          return;
        }
        announce(taken.get(0).event());
        outbox.done(taken);
      }
    } catch (UnavailableException outage) {
      LOG.warn("Revisions wait: {}", outage.getMessage());
    }
  }

  private void announce(AuditEntry revised) {
    Documents documents = store.documents();
    String id = Objects.requireNonNull(revised.document());
    int revision = Integer.parseInt(String.valueOf(revised.details().get("revision")));
    documents
        .keyOf(id)
        .flatMap(WorkMessage::idIn)
        .ifPresent(
            work ->
                documents
                    .forListener(id, revision)
                    .ifPresent(document -> publisher.result(work, document, null)));
  }

  private KafkaComponent component(KafkaClients cluster, int consumers) {
    var component = new KafkaComponent();
    var configuration = component.getConfiguration();
    configuration.setBrokers(cluster.settings().brokers().get(0).toString());
    configuration.setPreValidateHostAndPort(false);
    configuration.setConsumersCount(consumers);
    configuration.setShutdownTimeout((int) TIME_TO_FINISH.toMillis());
    configuration.setHeaderFilterStrategy(
        new DefaultHeaderFilterStrategy() {
          @Override
          public boolean applyFilterToExternalHeaders(
              String name, Object value, Exchange exchange) {
            return true;
          }
        });
    // Camel never sees a secret, and resolves no placeholder in one.
    component.setKafkaClientFactory(
        new DefaultKafkaClientFactory() {
          @Override
          public org.apache.kafka.clients.consumer.Consumer<byte[], byte[]> getConsumer(
              Properties camels) {
            return cluster.consumer(true);
          }
        });
    // Camel's own strategies skip a record, or give up for good on a failed sign-in.
    component.setPollExceptionStrategy(
        new PollExceptionStrategy() {
          @Override
          public boolean canContinue() {
            return true;
          }

          @Override
          public void handle(long offset, Exception failure) {
            pause();
          }
        });
    return component;
  }

  /** Finishes the messages in work, and leaves the group. */
  @Override
  public void close() throws Exception {
    stopping.countDown();
    try (publisher) {
      for (String route : ROUTES) {
        camel.getRouteController().stopRoute(route, TIME_TO_FINISH.toSeconds(), TimeUnit.SECONDS);
      }
    }
  }
}
