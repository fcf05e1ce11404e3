package dev.lazaret.gateway;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.lazaret.access.Task;
import dev.lazaret.error.UnavailableException;
import dev.lazaret.gateway.CallStage.Asked;
import dev.lazaret.gateway.CallStage.Cleaned;
import dev.lazaret.gateway.CallStage.Decided;
import dev.lazaret.gateway.CallStage.InBoundary;
import dev.lazaret.gateway.CallStage.Judged;
import dev.lazaret.gateway.CallStage.Permitted;
import dev.lazaret.gateway.CallStage.Replied;
import dev.lazaret.gateway.ledger.CallOutcome;
import dev.lazaret.gateway.ledger.Decision;
import dev.lazaret.gateway.ledger.Ledger;
import dev.lazaret.gateway.ledger.ToolSwitches;
import dev.lazaret.gateway.policy.ArgumentRule;
import dev.lazaret.gateway.policy.GatewaySettings;
import dev.lazaret.gateway.policy.InputSchema;
import dev.lazaret.gateway.policy.ToolName;
import dev.lazaret.gateway.server.ToolDefinition;
import dev.lazaret.gateway.server.ToolReply;
import dev.lazaret.gateway.server.ToolServers;
import dev.lazaret.json.Json;
import dev.lazaret.pipeline.Routes;
import dev.lazaret.store.Store;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.apache.camel.CamelContext;
import org.apache.camel.CamelExecutionException;
import org.apache.camel.Processor;
import org.apache.camel.ProducerTemplate;
import org.slf4j.LoggerFactory;

/** The entrance to {@code routes/gateway.yaml}. Safe for many threads. */
public final class Gateway {
  private final GatewaySettings settings;
  private final Store store;
  private final Ledger ledger;
  private final ToolServers servers;
  private final ProducerTemplate producer;

  public Gateway(
      CamelContext camel,
      GatewaySettings settings,
      Store store,
      Ledger ledger,
      ToolServers servers) {
    this.settings = settings;
    this.store = store;
    this.ledger = ledger;
    this.servers = servers;
    producer = camel.createProducerTemplate();
    var before = new DecisionSteps(settings, store, ledger, servers);
    var after = new ResultSteps(settings, store, ledger, servers);
    Routes.load(
        camel,
        "gateway",
        Map.of(
            "check-boundary", step(Asked.class, before::checkBoundary),
            "judge-arguments", step(InBoundary.class, before::judgeArguments),
            "admit-call", step(Judged.class, before::admit),
            "call-tool", step(Permitted.class, after::call),
            "clean-result", step(Replied.class, after::clean),
            "record-call", step(Cleaned.class, after::record)));
  }

  private static <S extends CallStage> Processor step(Class<S> takes, Function<S, CallStage> work) {
    return exchange -> {
      Object stage = exchange.getMessage().getBody();
      if (!(stage instanceof Decided)) {
        exchange.getMessage().setBody(work.apply(takes.cast(stage)));
      }
    };
  }

  /** Decides a call of {@code SERVER.TOOL}, and makes it if it is allowed. */
  public Decision call(Task task, String tool, ObjectNode arguments) {
    return ((Decided) send("tool-call", new Asked(task, tool, arguments, false))).decision();
  }

  /**
   * Decides a call that the client will make itself. If it may, the outcome is {@code running}, and
   * the result holds the arguments to use and the id to {@link #finish} with.
   */
  public Decision begin(Task task, String tool, ObjectNode arguments) {
    CallStage stage = send("tool-decide", new Asked(task, tool, arguments, true));
    if (!(stage instanceof Permitted call)) {
      return ((Decided) stage).decision();
    }
    ledger.handOver(
        call.permit(), settings.server(call.name()).timeout().duration(), call.arguments());
    ObjectNode result = Json.MAPPER.createObjectNode().put("call", call.permit().id());
    return new Decision(
        Decision.Kind.ALLOWED,
        call.permit().rule(),
        "Run the function with these arguments, and report its result.",
        call.permit().approval(),
        List.of(),
        CallOutcome.RUNNING,
        false,
        result.set("arguments", call.arguments()));
  }

  /**
   * Cleans and records what a client's function gave. It is absent unless this task began the call
   * and is in time.
   *
   * @param result in the shape of an MCP tool's result
   */
  public Optional<Decision> finish(Task task, String id, JsonNode result) {
    return ledger
        .takeBack(task, id)
        .map(
            back ->
                new Permitted(
                    task,
                    ToolName.parse(back.permit().tool()).orElseThrow(),
                    back.arguments(),
                    back.permit()))
        .map(call -> send("tool-result", new Replied(call, new ToolReply.Answered(result))))
        .map(stage -> ((Decided) stage).decision());
  }

  /** The tools that the task can call now. One whose server is down is left out. */
  public List<OfferedTool> tools(Task task) {
    Set<String> off = new ToolSwitches(store).off();
    return settings.tools().stream()
        .filter(name -> settings.reaches(task.boundary(), name) && !off.contains(name.toString()))
        .flatMap(name -> definition(name).map(found -> offered(name, found)).stream())
        .toList();
  }

  /** Logs each rule for an argument that its tool does not take. It waits for slow servers. */
  public void logMismatches() {
    for (ToolName name : settings.tools()) {
      if (!settings.tool(name).orElseThrow().arguments().isEmpty()) {
        definition(name)
            .ifPresent(found -> logMismatches(name, new InputSchema(found.inputSchema())));
      }
    }
  }

  private void logMismatches(ToolName name, InputSchema schema) {
    for (String argument : settings.tool(name).orElseThrow().rulesOutside(schema)) {
      LoggerFactory.getLogger(Gateway.class)
          .error(
              "Every call of {} is denied: it takes no argument '{}'. Correct the rule in the settings.",
              name,
              argument);
    }
  }

  private Optional<ToolDefinition> definition(ToolName name) {
    try {
      return settings.server(name).client() ? Optional.empty() : servers.find(name);
    } catch (UnavailableException down) {
      LoggerFactory.getLogger(Gateway.class).warn("{} is not offered. {}", name, down.getMessage());
      return Optional.empty();
    }
  }

  private OfferedTool offered(ToolName name, ToolDefinition definition) {
    Map<String, ArgumentRule> rules = settings.tool(name).orElseThrow().arguments();
    ObjectNode schema = definition.inputSchema().deepCopy();
    if (schema.get("required") instanceof ArrayNode required) {
      required.removeIf(
          key -> Optional.ofNullable(rules.get(key.asText())).map(ArgumentRule::bind).isPresent());
    }
    return new OfferedTool(
        name.toString(), settings.effect(name), definition.description(), schema);
  }

  private CallStage send(String route, CallStage stage) {
    try {
      return (CallStage) Objects.requireNonNull(producer.requestBody("direct:" + route, stage));
    } catch (CamelExecutionException e) {
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    }
  }
}
