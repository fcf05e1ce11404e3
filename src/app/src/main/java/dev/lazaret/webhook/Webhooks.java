package dev.lazaret.webhook;

import static dev.lazaret.intake.TimedRoutes.items;
import static dev.lazaret.intake.TimedRoutes.step;

import dev.lazaret.audit.AuditEvent;
import dev.lazaret.audit.Outbox;
import dev.lazaret.document.Context;
import dev.lazaret.intake.TimedRoutes;
import dev.lazaret.pipeline.Station;
import dev.lazaret.store.Store;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Sends results and alerts to the endpoints of the settings. Start it before any intake. */
public final class Webhooks implements AutoCloseable {
  static final String LISTENER = "webhook:";

  private static final Map<String, Object> STEPS =
      Map.of(
          "webhook-due", items(Courier.class, Courier::due),
          "webhook-send", step(Courier.Delivery.class, Courier.Delivery::send),
          "webhook-settle", step(Courier.Delivery.class, Courier.Delivery::settle));

  private final List<Courier> couriers = new ArrayList<>();
  private final TimedRoutes routes;

  public Webhooks(Station station) {
    this(station, WebhookSettings.from(station.settings()));
  }

  Webhooks(Station station, WebhookSettings settings) {
    settings
        .endpoints()
        .forEach((name, endpoint) -> couriers.add(new Courier(station, settings, name, endpoint)));
    Outbox outbox = station.store().outbox();
    List<String> configured = couriers.stream().map(Courier::listener).toList();
    outbox.listeners().stream()
        .filter(listener -> listener.startsWith(LISTENER) && !configured.contains(listener))
        .forEach(listener -> abandonIfUnserved(station.store(), listener, settings));
    routes = new TimedRoutes(station.camel(), "webhooks", STEPS);
    for (Courier courier : couriers) {
      outbox.listen(courier.listener(), courier.events());
      routes.start("webhook", courier, settings.every().duration());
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
    couriers.forEach(Courier::stop);
    routes.close();
  }
}
