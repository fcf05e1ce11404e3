package dev.lazaret.pipeline;

import dev.lazaret.error.FaultReports;
import dev.lazaret.error.UnavailableException;
import dev.lazaret.error.UsageException;
import java.util.List;
import java.util.Objects;
import org.apache.camel.Exchange;
import org.apache.camel.ProducerTemplate;

/**
 * A route of {@code routes/ingest.yaml} that code sends files to, with its first and last stage.
 */
record Endpoint<A extends Stage, B extends Stage>(String uri, Class<A> takes, Class<B> gives) {
  static final Endpoint<Stage.Requested, Stage.Recorded> FETCH =
      new Endpoint<>("direct:fetch", Stage.Requested.class, Stage.Recorded.class);
  static final Endpoint<Stage.Arrived, Stage.Recorded> INGEST =
      new Endpoint<>("direct:ingest", Stage.Arrived.class, Stage.Recorded.class);
  static final Endpoint<Stage.Arrived, Stage.Validated> EXAMINE =
      new Endpoint<>("direct:examine", Stage.Arrived.class, Stage.Validated.class);
  static final Endpoint<Stage.Arrived, Stage.Inspected> INSPECT =
      new Endpoint<>("direct:inspect", Stage.Arrived.class, Stage.Inspected.class);
  static final Endpoint<Stage.Stored, Stage.Inspected> REPLAY =
      new Endpoint<>("direct:replay", Stage.Stored.class, Stage.Inspected.class);
  static final Endpoint<Stage.Inspected, Stage.Concluded> FINISH =
      new Endpoint<>("direct:finish", Stage.Inspected.class, Stage.Concluded.class);

  static final List<Endpoint<?, ?>> ALL = List.of(INSPECT, FINISH, EXAMINE, INGEST, FETCH, REPLAY);

  B send(ProducerTemplate producer, A file) {
    Exchange exchange = producer.send(uri, sent -> sent.getMessage().setBody(file));
    Exception fault = exchange.getException();
    if (fault instanceof UnavailableException || fault instanceof UsageException) {
      throw (RuntimeException) fault;
    }
    if (fault != null) {
      throw new IllegalStateException("The pipeline failed", FaultReports.withoutMessages(fault));
    }
    return gives.cast(Objects.requireNonNull(exchange.getMessage().getBody()));
  }
}
