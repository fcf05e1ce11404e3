package dev.lazaret.kafka;

import dev.lazaret.access.Task;
import dev.lazaret.access.Tasks;
import dev.lazaret.api.AgentService;
import dev.lazaret.document.Arrival;
import dev.lazaret.document.Channel;
import dev.lazaret.document.Document;
import dev.lazaret.error.UnavailableException;
import dev.lazaret.http.Problem;
import dev.lazaret.pipeline.Handling;
import dev.lazaret.pipeline.Pipeline;
import dev.lazaret.settings.Limits;
import dev.lazaret.store.Deliveries;
import dev.lazaret.store.Store;
import dev.lazaret.wire.OutsideBytes;
import dev.lazaret.wire.Spools;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;

/** Takes a message as the HTTP API takes a request: under its token's boundary and budgets. */
public record WorkHandler(
    Pipeline pipeline,
    Store store,
    Limits limits,
    AgentService agents,
    Optional<BodyFolder> bodies) {
  /**
   * A message is given up after this many crashes, since so many are unlikely to be a coincidence.
   */
  static final int MAX_ATTEMPTS = 5;

  void authenticate(Delivery delivery) {
    Tasks tasks = store.tasks();
    delivery.task = tasks.authenticate(delivery.token).orElse(null);
    if (delivery.task != null) {
      return;
    }
    delivery.task = tasks.holderOf(delivery.token).orElse(null);
    throw delivery.task == null
        ? new UndeliverableException(
            "unauthorized",
            "The task token is missing or unknown. Send the header 'Authorization' with 'Bearer TOKEN'.")
        : new UndeliverableException(
            "task-ended",
            "The task expired or was revoked before this was read. Send it under a new task.");
  }

  /**
   * Gives the message its document, which is stored when this returns.
   *
   * @param waitOutOutage whether to wait for a scanner that is down, or to quarantine the document
   */
  void sanitize(Delivery delivery, boolean waitOutOutage) {
    Task task = Objects.requireNonNull(delivery.task);
    WorkMessage work = Objects.requireNonNull(delivery.work);
    Optional<Document> earlier = pipeline.earlier(task.context(), work.key());
    if (earlier.isPresent()) {
      requireSameBytes(work, earlier.get());
      delivery.document = earlier.get();
      return;
    }
    Handling asked = agents.handling(task, work.options());
    Handling handling = waitOutOutage ? asked.retryingOutages() : asked;
    try (var unused = Spools.open()) {
      ingest(delivery, task, work, handling);
    }
  }

  private void ingest(Delivery delivery, Task task, WorkMessage work, Handling handling) {
    Arrival arrival = arrival(task, work).withKey(work.key());
    begin(delivery.position, task, arrival);
    try {
      delivery.document =
          work.url() == null
              ? pipeline.ingest(arrival, handling)
              : agents.fetchAccepted(task, arrival, handling);
    } catch (UnavailableException outage) {
      store.deliveries().forgive(delivery.position);
      throw outage;
    }
  }

  private Arrival arrival(Task task, WorkMessage work) {
    if (work.url() != null) {
      try {
        agents.pace(task, work.url());
      } catch (Problem tooFast) {
        throw new UnavailableException(
            "A host's rate limit is reached. service.host_rate sets it.", tooFast);
      }
      return Arrival.toFetch(work.url(), task.context());
    }
    if (work.file() == null) {
      var content = OutsideBytes.of(Objects.requireNonNull(work.content()));
      return Arrival.of(Channel.KAFKA, work.fileName(), content, task.context())
          .declaredAs(work.contentType());
    }
    if (bodies.isEmpty()) {
      throw new UndeliverableException(
          "file-missing", "This node has no folder for files. Set kafka.bodies.");
    }
    return bodies
        .get()
        .read(work.file(), work.fileName(), task.context(), limits)
        .declaredAs(work.contentType());
  }

  private void begin(Deliveries.Position position, Task task, Arrival arrival) {
    OptionalInt attempts = store.deliveries().begin(position, task, arrival.content().size());
    if (attempts.isEmpty()) {
      throw new UndeliverableException(
          "budget-spent",
          "This task's budget of requests or bytes is spent. Send it under a new task.");
    }
    if (attempts.getAsInt() > MAX_ATTEMPTS) {
      throw new UndeliverableException(
          "never-finished",
          MAX_ATTEMPTS
              + " times a node died while it worked on this message. Have a reviewer look at it.");
    }
  }

  private static void requireSameBytes(WorkMessage work, Document earlier) {
    String known = earlier.source().sha256();
    String given =
        work.content() != null
            ? OutsideBytes.of(work.content()).sha256()
            : work.file() == null ? null : work.file().sha256();
    if (known != null && given != null && !known.equalsIgnoreCase(given)) {
      throw new UndeliverableException(
          "id-reused", "This id was used for another file. Give each file its own id.");
    }
  }
}
