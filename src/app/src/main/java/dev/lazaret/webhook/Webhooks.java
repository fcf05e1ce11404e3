package dev.lazaret.webhook;

import static dev.lazaret.intake.TimedRoutes.items;
import static dev.lazaret.intake.TimedRoutes.step;

import dev.lazaret.audit.AuditEvent;
import dev.lazaret.audit.Outbox;
import dev.lazaret.document.Context;
import dev.lazaret.egress.Tunnels;
import dev.lazaret.intake.TimedRoutes;
import dev.lazaret.settings.Settings;
import dev.lazaret.store.Store;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.camel.CamelContext;
import org.jspecify.annotations.Nullable;

/** Sends results and alerts to the endpoints of the settings. Start it before any intake. */
public final class Webhooks implements AutoCloseable {
  static final String LISTENER = "webhook:";

  private static final Map<String, Object> STEPS =
      Map.of(
          "webhook-due", items(WebhookDispatcher.class, WebhookDispatcher::due),
          "webhook-send", step(WebhookDispatcher.Delivery.class, WebhookDispatcher.Delivery::send),
          "webhook-settle",
              step(WebhookDispatcher.Delivery.class, WebhookDispatcher.Delivery::settle));

  private final List<WebhookDispatcher> dispatchers = new ArrayList<>();
  private final TimedRoutes routes;

  public Webhooks(
      CamelContext camel,
      Store store,
      Tunnels tunnels,
      Settings settings,
      WebhookSettings webhooks,
      @Nullable String linkBase) {
    Duration timeout = webhooks.timeout().duration();
    for (var endpoint : webhooks.endpoints().entrySet()) {
      String name = endpoint.getKey();
      var client = new WebhookClient(settings, tunnels, name, endpoint.getValue(), timeout);
      dispatchers.add(
          new WebhookDispatcher(store, webhooks, name, endpoint.getValue(), client, linkBase));
    }
    Outbox outbox = store.outbox();
    List<String> configured = dispatchers.stream().map(WebhookDispatcher::listener).toList();
    outbox.listeners().stream()
        .filter(listener -> listener.startsWith(LISTENER) && !configured.contains(listener))
        .forEach(listener -> abandonIfUnserved(store, listener, webhooks));
    routes = new TimedRoutes(camel, "webhooks", STEPS);
    for (WebhookDispatcher dispatcher : dispatchers) {
      outbox.listen(dispatcher.listener(), dispatcher.events());
      routes.start("webhook", dispatcher, webhooks.every().duration());
    }
  }

  /** Another node may have the endpoint, or it may be missing from our settings by mistake. */
  private static void abandonIfUnserved(Store store, String listener, WebhookSettings settings) {
    int dropped = store.outbox().forgetIfUnserved(listener, settings.giveUpAfter().duration());
    if (dropped > 0) {
      String name = listener.substring(LISTENER.length());
      store
          .audit()
          .append(
              AuditEvent.of("webhook.abandoned", Context.local("webhook"), "not-configured")
                  .source(name)
                  .with("webhook", name)
                  .with("count", dropped));
    }
  }

  /** Finishes the requests in flight. What waits is sent after the next start. */
  @Override
  public void close() {
    dispatchers.forEach(WebhookDispatcher::stop);
    routes.close();
  }
}
