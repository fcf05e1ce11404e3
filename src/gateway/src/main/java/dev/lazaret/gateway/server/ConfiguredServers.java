package dev.lazaret.gateway.server;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.lazaret.access.Task;
import dev.lazaret.document.IngestOptions;
import dev.lazaret.egress.Tunnels;
import dev.lazaret.error.UnavailableException;
import dev.lazaret.gateway.client.ClientContext;
import dev.lazaret.gateway.client.CredentialMask;
import dev.lazaret.gateway.client.JsonRpc;
import dev.lazaret.gateway.client.ServerAccess;
import dev.lazaret.gateway.client.ServerException;
import dev.lazaret.gateway.policy.ToolName;
import dev.lazaret.json.Json;
import dev.lazaret.pipeline.Pipeline;
import dev.lazaret.settings.Settings;
import dev.lazaret.store.Store;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.slf4j.LoggerFactory;

/** The servers of the settings. A tool with credentials of its own has its own connection. */
public final class ConfiguredServers implements ToolServers {
  /** A slow server delays the start of the service by at most this. */
  private static final int START_SECONDS = 10;

  private final ContentCleaner cleaner;

  /** By {@code SERVER}, or by {@code SERVER.TOOL} for a tool with its own credentials. */
  private final Map<String, ToolCatalog> catalogs = new LinkedHashMap<>();

  /** Refuses settings that name a missing program or secret. It connects to nothing yet. */
  public ConfiguredServers(Settings settings, Pipeline pipeline, Store store, Tunnels tunnels) {
    var context = new ClientContext(settings, tunnels, new CredentialMask(), true);
    cleaner =
        new ContentCleaner(
            pipeline, () -> pipeline.handling(IngestOptions.DEFAULT), context.mask());
    ServerAccess.from(settings)
        .forEach(
            (server, access) ->
                PinnedTools.of(server, access, context, new ToolPins(store))
                    .forEach(tools -> catalogs.put(tools.key(), new ToolCatalog(tools, cleaner))));
  }

  /** Connects to all servers side by side. One that is down is logged, and tried at each call. */
  public ConfiguredServers start() {
    forAll(
            catalog -> {
              try {
                catalog.pinned().refresh();
              } catch (UnavailableException down) {
                LoggerFactory.getLogger(ConfiguredServers.class).warn("{}", down.getMessage());
              }
            })
        .completeOnTimeout(true, START_SECONDS, TimeUnit.SECONDS)
        .join();
    return this;
  }

  @Override
  public Optional<ToolDefinition> find(ToolName name) {
    return catalog(name)
        .flatMap(catalog -> catalog.find(name.tool()))
        .map(
            tool ->
                new ToolDefinition(
                    tool.path("description").asText(),
                    (ObjectNode) tool.get("inputSchema"),
                    tool.get("outputSchema") instanceof ObjectNode schema ? schema : null));
  }

  @Override
  public ToolReply call(Task task, ToolName name, ObjectNode arguments) {
    ToolCatalog catalog = catalog(name).orElseThrow();
    JsonNode schema =
        catalog
            .lastFound(name.tool())
            .map(tool -> tool.path("inputSchema"))
            .orElse(Json.MAPPER.missingNode());
    ObjectNode params = JsonRpc.object().put("name", name.tool()).set("arguments", arguments);
    try {
      return new ToolReply.Answered(
          ContentCleaner.resultOf(catalog.client().callTool(params, schema)));
    } catch (ServerException e) {
      String message = String.valueOf(e.getMessage());
      return e.mayHaveRun() ? new ToolReply.Unanswered(message) : new ToolReply.NotSent(message);
    }
  }

  @Override
  public ToolOutput clean(Task task, ToolName name, ToolReply.Answered answer) {
    return cleaner.result(task.context(), name.toString(), answer.result());
  }

  private Optional<ToolCatalog> catalog(ToolName name) {
    return Optional.ofNullable(catalogs.getOrDefault(name.toString(), catalogs.get(name.server())));
  }

  private CompletableFuture<Boolean> forAll(Consumer<ToolCatalog> work) {
    return CompletableFuture.allOf(
            catalogs.values().stream()
                .map(
                    one ->
                        CompletableFuture.runAsync(() -> work.accept(one), ClientContext.THREADS))
                .toArray(CompletableFuture[]::new))
        .thenApply(done -> true);
  }

  @Override
  public void close() {
    forAll(catalog -> catalog.client().close()).join();
  }
}
