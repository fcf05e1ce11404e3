package dev.lazaret.webhook;

import dev.lazaret.audit.AuditEntry;
import dev.lazaret.audit.AuditEvent;
import dev.lazaret.audit.Outbox;
import dev.lazaret.document.Channel;
import dev.lazaret.document.Context;
import dev.lazaret.egress.EgressException;
import dev.lazaret.egress.HttpPost;
import dev.lazaret.error.FaultReports;
import dev.lazaret.error.UnavailableException;
import dev.lazaret.error.UsageException;
import dev.lazaret.store.Store;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The steps of {@code routes/webhooks.yaml}, for one endpoint. A message leaves the outbox only
 * after a 2xx answer, so it arrives at least once. No step throws.
 */
final class WebhookDispatcher {
  private static final Logger LOG = LoggerFactory.getLogger(WebhookDispatcher.class);
  private static final int BATCH = 200;
  private static final Duration LONGEST_WAIT = Duration.ofHours(1);

  /** The receiver is up, and objects to this one message. */
  private static final Set<Integer> ABOUT_THE_MESSAGE = Set.of(400, 409, 413, 415, 422);

  private final Store store;
  private final WebhookSettings settings;
  private final String name;
  private final WebhookSettings.Endpoint endpoint;
  private final WebhookClient client;
  private final @Nullable String linkBase;
  private volatile boolean stopping;
  private Instant pausedUntil = Instant.MIN;
  private String lastWarning = "";

  WebhookDispatcher(
      Store store,
      WebhookSettings settings,
      String name,
      WebhookSettings.Endpoint endpoint,
      WebhookClient client,
      @Nullable String linkBase) {
    this.store = store;
    this.settings = settings;
    this.name = name;
    this.endpoint = endpoint;
    this.client = client;
    this.linkBase = linkBase;
  }

  String listener() {
    return Webhooks.LISTENER + name;
  }

  Set<String> events() {
    return endpoint.topics().stream().map(topic -> topic.event).collect(Collectors.toSet());
  }

  Iterator<Delivery> due() {
    List<Delivery> due = new ArrayList<>();
    if (!stopping && Instant.now().isAfter(pausedUntil)) {
      guarded(
          () -> {
            // Sending starts within one time-out, and takes one to connect and one to be answered.
            Duration timeout = settings.timeout().duration();
            Instant startBy = Instant.now().plus(timeout);
            notices(store.outbox().take(listener(), BATCH, timeout.multipliedBy(3)))
                .forEach(payload -> due.add(new Delivery(payload, startBy)));
          });
    }
    return due.iterator();
  }

  private Collection<WebhookPayload> notices(List<Outbox.Message> messages) {
    Map<Object, WebhookPayload> notices = new LinkedHashMap<>();
    List<Outbox.Message> unwanted = new ArrayList<>();
    for (Outbox.Message message : messages) {
      AuditEntry event = message.event();
      Topic topic =
          endpoint.topics().stream().filter(each -> each.covers(event)).findFirst().orElse(null);
      if (topic == null || (topic == Topic.RESULT && !wantsResult(event))) {
        unwanted.add(message);
      } else {
        Object same =
            topic.repeats()
                ? List.of(
                    topic,
                    event.task(),
                    event.result(),
                    String.valueOf(event.details().get("budget")))
                : message.id();
        notices
            .computeIfAbsent(same, key -> new WebhookPayload(topic, new ArrayList<>()))
            .messages()
            .add(message);
      }
    }
    if (!unwanted.isEmpty()) {
      store.outbox().done(unwanted);
    }
    return notices.values();
  }

  /** A mail that is not shared is a task's own copy, made to extract its fields. */
  private boolean wantsResult(AuditEntry event) {
    String channel = String.valueOf(event.details().get("channel"));
    return endpoint.channelsOrDefault().contains(channel)
        && (!channel.equals(Channel.MAIL.code()) || event.details().containsKey("shared"));
  }

  private enum State {
    UNTRIED,
    FAILED,
    DELIVERED,
    PURGED
  }

  /** One attempt to send a payload. */
  final class Delivery {
    private final WebhookPayload payload;
    private final Instant startBy;
    private State state = State.UNTRIED;
    private String failure = "unavailable";

    private Delivery(WebhookPayload payload, Instant startBy) {
      this.payload = payload;
      this.startBy = startBy;
    }

    void send() {
      Instant now = Instant.now();
      if (!stopping && now.isAfter(pausedUntil) && now.isBefore(startBy)) {
        state = State.FAILED;
        guarded(() -> body().ifPresentOrElse(this::post, () -> state = State.PURGED));
      }
    }

    /** A result is loaded as it is sent, so a block or a purge in the meantime holds for it. */
    private Optional<Map<String, Object>> body() {
      if (payload.topic() != Topic.RESULT) {
        return Optional.of(payload.alert(linkBase));
      }
      AuditEntry event = payload.event();
      int revision = ((Number) event.details().getOrDefault("revision", 1)).intValue();
      return store
          .documents()
          .forListener(Objects.requireNonNull(event.document()), revision)
          .map(payload::result);
    }

    private void post(Map<String, Object> body) {
      Duration pause = settings.retryAfter().duration();
      try {
        HttpPost.Answer answer = client.send(payload.id(), body);
        if (answer.isSuccess()) {
          state = State.DELIVERED;
          lastWarning = "";
          return;
        }
        failure = "http-" + answer.status();
        warn("It answered with HTTP status " + answer.status() + ".");
        if (answer.retryAfter() != null && answer.retryAfter().matches("\\d{1,9}")) {
          pause = bounded(Duration.ofSeconds(Long.parseLong(answer.retryAfter())));
        } else if (ABOUT_THE_MESSAGE.contains(answer.status())) {
          return;
        }
      } catch (EgressException e) {
        failure = e.reason().code();
        warn(String.valueOf(e.getMessage()));
      }
      pausedUntil = Instant.now().plus(pause);
    }

    void settle() {
      guarded(
          () -> {
            Duration age = Duration.between(payload.event().time(), Instant.now());
            boolean expired =
                state == State.FAILED && age.compareTo(settings.giveUpAfter().duration()) > 0;
            if (expired) {
              audit("webhook.abandoned", failure);
            } else if (state == State.DELIVERED && payload.topic() == Topic.RESULT) {
              audit("webhook.delivered", "ok");
            }
            if (expired || state == State.DELIVERED || state == State.PURGED) {
              store.outbox().done(payload.messages());
            } else {
              // Waits grow with the message's age, and one that failed goes behind those that did
              // not.
              Duration wait = state == State.FAILED ? bounded(age.dividedBy(2)) : Duration.ZERO;
              payload.messages().forEach(message -> store.outbox().retry(message, wait));
            }
          });
    }

    private void audit(String type, String result) {
      AuditEntry about = payload.event();
      AuditEvent event =
          AuditEvent.of(type, new Context(about.principal(), "webhook", about.task()), result)
              .source(name)
              .with("webhook", name)
              .with("topic", payload.topic());
      store
          .audit()
          .append(about.document() == null ? event : event.about(about.document(), about.sha256()));
    }
  }

  private Duration bounded(Duration wait) {
    return Collections.max(
        List.of(settings.retryAfter().duration(), Collections.min(List.of(wait, LONGEST_WAIT))));
  }

  private void guarded(Runnable work) {
    try {
      work.run();
    } catch (UnavailableException | UsageException e) {
      warn(String.valueOf(e.getMessage()));
    } catch (RuntimeException e) {
      LOG.error("Webhook '{}' failed", name, FaultReports.withoutMessages(e));
    }
  }

  private void warn(String cause) {
    if (!cause.equals(lastWarning)) {
      LOG.warn("Webhook '{}' will be tried again: {}", name, cause);
      lastWarning = cause;
    }
  }

  void stop() {
    stopping = true;
  }
}
