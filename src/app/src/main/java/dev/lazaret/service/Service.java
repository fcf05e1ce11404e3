package dev.lazaret.service;

import dev.lazaret.api.AgentRoutes;
import dev.lazaret.api.AgentService;
import dev.lazaret.api.Backlog;
import dev.lazaret.api.IssuerRoutes;
import dev.lazaret.api.LoaderRoutes;
import dev.lazaret.audit.AuditEvent;
import dev.lazaret.console.Console;
import dev.lazaret.document.Context;
import dev.lazaret.document.IngestOptions;
import dev.lazaret.error.FaultReports;
import dev.lazaret.http.Route;
import dev.lazaret.http.WebServer;
import dev.lazaret.intake.folder.FolderIntake;
import dev.lazaret.intake.mail.MailIntake;
import dev.lazaret.kafka.KafkaIntake;
import dev.lazaret.mcp.McpEndpoint;
import dev.lazaret.mcp.McpRoutes;
import dev.lazaret.mcp.ReadableFolders;
import dev.lazaret.mcp.Tools;
import dev.lazaret.pipeline.Station;
import dev.lazaret.sandbox.SandboxSettings;
import dev.lazaret.settings.HostPort;
import dev.lazaret.webhook.Webhooks;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** What {@code lazaret serve} runs on a station. */
public final class Service implements AutoCloseable {
  /** Threads beyond the queue, so that health checks, reads and the console answer under load. */
  private static final int SPARE_THREADS = 48;

  private final Deque<AutoCloseable> parts = new ArrayDeque<>();
  private final List<Route> routes = new ArrayList<>();
  private final String url;

  public Service(Station station, HostPort listen) {
    ServiceSettings settings = ServiceSettings.from(station.settings());
    try {
      run(new Webhooks(station));
      run(new Housekeeping(station));
      log(station, "service.started");
      run(() -> log(station, "service.stopped"));

      var agents = new AgentService(station, settings, null);
      var readiness = new Readiness(station);
      var monitoring = new Monitoring(station, agents, readiness);
      Backlog backlog =
          run(new Backlog(station, agents, SandboxSettings.from(station.settings()).workers()));
      KafkaIntake.start(station, agents).ifPresent(this::run);
      routes.addAll(monitoring.routes());
      routes.addAll(new AgentRoutes(agents, station.store(), backlog::wake).routes());
      routes.addAll(new LoaderRoutes(agents).routes());
      var tools =
          new Tools(IngestOptions.DEFAULT, ReadableFolders.of(station.settings(), List.of()));
      routes.addAll(new McpRoutes(new McpEndpoint(tools), agents).routes());
      routes.addAll(new IssuerRoutes(station.store()).routes());
      routes.addAll(run(new Console(station)).routes());

      WebServer server =
          run(
              new WebServer(
                  listen,
                  tls(station, settings),
                  settings.queue() + SPARE_THREADS,
                  routes,
                  monitoring::answered));
      url = (settings.tls() == null ? "http://" : "https://") + server.address();

      run(MailIntake.start(station));
      run(FolderIntake.start(station));
      run(readiness::stop);
    } catch (RuntimeException e) {
      close();
      throw e;
    }
  }

  private <T extends AutoCloseable> T run(T part) {
    parts.push(part);
    return part;
  }

  private static WebServer.@Nullable Tls tls(Station station, ServiceSettings settings) {
    ServiceSettings.Tls tls = settings.tls();
    return tls == null
        ? null
        : new WebServer.Tls(
            station.settings().path(tls.certificate()), station.settings().path(tls.key()));
  }

  private static void log(Station station, String type) {
    station
        .store()
        .audit()
        .append(
            AuditEvent.of(type, Context.local("serve"), "ok")
                .with("rules", station.rules().get().digest()));
  }

  /** Where it listens, without a final slash. */
  public String url() {
    return url;
  }

  public List<Route> routes() {
    return List.copyOf(routes);
  }

  /** Stops the parts, last first; each finishes its work in flight. */
  @Override
  public void close() {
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
