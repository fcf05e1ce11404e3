package dev.lazaret.app;

import dev.lazaret.error.FaultReports;
import dev.lazaret.http.Route;
import java.util.Deque;
import java.util.List;
import org.slf4j.LoggerFactory;

/** The running parts of {@code lazaret serve}, which {@link Application#serve} starts. */
public final class Service implements AutoCloseable {
  private final Deque<AutoCloseable> parts;
  private final List<Route> routes;
  private final String url;

  Service(Deque<AutoCloseable> parts, List<Route> routes, String url) {
    this.parts = parts;
    this.routes = List.copyOf(routes);
    this.url = url;
  }

  /** Returns the address that the service listens on, without a final slash. */
  public String url() {
    return url;
  }

  public List<Route> routes() {
    return routes;
  }

  @Override
  public void close() {
    stop(parts);
  }

  /** Stops the parts in the reverse order of their start. Each finishes its work in flight. */
  static void stop(Deque<AutoCloseable> parts) {
    while (!parts.isEmpty()) {
      try {
        parts.pop().close();
      } catch (Exception e) {
        LoggerFactory.getLogger(Service.class)
            .error("A part of the service did not stop cleanly", FaultReports.withoutMessages(e));
      }
    }
  }
}
