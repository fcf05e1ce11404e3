package dev.lazaret.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.lazaret.api.AgentApi;
import dev.lazaret.error.UnavailableException;
import dev.lazaret.gateway.OfferedTool;
import dev.lazaret.gateway.ledger.Decision;
import dev.lazaret.gateway.mail.MailGateway;
import dev.lazaret.gateway.policy.Effect;
import dev.lazaret.gateway.policy.ToolName;
import dev.lazaret.http.Problem;
import dev.lazaret.json.Json;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;

/**
 * The gateway's tools in MCP's shapes. They differ from task to task, so the SDK's fixed list
 * cannot hold them.
 */
final class GatewayTools {
  private GatewayTools() {}

  /** No output schema is listed: a cleaned string or a refusal need not fit the server's. */
  static List<ObjectNode> list(AgentApi api) {
    try {
      return Stream.concat(
              api.tools().stream()
                  .map(tool -> definition(ToolName.parse(tool.name()).orElseThrow().mcp(), tool)),
              api.mailTool().stream().map(tool -> definition(tool.name(), tool)))
          .toList();
    } catch (IOException | Problem | UnavailableException unknown) {
      // A call of any other tool reports the cause.
      return List.of();
    }
  }

  static boolean has(String name) {
    return name.equals(MailGateway.TOOL) || ToolName.parseMcp(name).isPresent();
  }

  private static ObjectNode definition(String name, OfferedTool offered) {
    ObjectNode tool =
        Json.MAPPER.createObjectNode().put("name", name).put("description", offered.description());
    tool.putObject("annotations")
        .put("readOnlyHint", offered.effect() == Effect.READ)
        .put("openWorldHint", offered.effect() == Effect.SEND);
    return tool.set("inputSchema", offered.inputSchema());
  }

  /** A result keeps the tool's own structure. A refusal's structure is the decision. */
  static ObjectNode call(AgentApi api, String name, JsonNode given) throws IOException {
    if (!(given.isObject() || given.isMissingNode() || given.isNull())) {
      throw Problem.badRequest("The arguments must be a JSON object.");
    }
    ObjectNode arguments = given.isObject() ? (ObjectNode) given : Json.MAPPER.createObjectNode();
    Decision decision =
        name.equals(MailGateway.TOOL)
            ? api.sendMail(arguments)
            : api.callTool(ToolName.parseMcp(name).orElseThrow().toString(), arguments);
    ObjectNode summary = Json.MAPPER.valueToTree(decision);
    summary.remove("result");
    ObjectNode answer = Json.MAPPER.createObjectNode();
    answer.putObject("_meta").set("lazaret/decision", summary);
    JsonNode result = decision.result();
    String text;
    if (result == null) {
      text =
          "Decision: %s (%s). %s"
                  .formatted(decision.decision().code(), decision.rule(), decision.message())
              + (decision.documents().isEmpty()
                  ? ""
                  : " Documents: " + String.join(", ", decision.documents()));
      answer.put("isError", true).set("structuredContent", summary);
    } else {
      text = result.path("text").asText() + (decision.repeated() ? "\n" + decision.message() : "");
      answer.put("isError", result.path("error").asBoolean() || result.hasNonNull("reason"));
      if (result.path("structured").isObject()) {
        answer.set("structuredContent", result.get("structured"));
      } else if (name.equals(MailGateway.TOOL)) {
        answer.set("structuredContent", Json.MAPPER.valueToTree(decision));
      }
    }
    answer.putArray("content").addObject().put("type", "text").put("text", text);
    return answer;
  }
}
