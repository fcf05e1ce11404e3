package dev.lazaret.gateway.policy;

import dev.lazaret.settings.Settings;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Finds the mistakes in a policy that its schema cannot, so that none is met by a live call. */
final class PolicyCheck {
  /** SERVER.TOOL and SERVER__TOOL must each split in one way only. */
  private static final Pattern SERVER = Pattern.compile("[A-Za-z0-9-]+(_[A-Za-z0-9-]+)*");

  private static final Pattern TOOL = Pattern.compile("[\\w.-]{1,128}");

  private final GatewaySettings gateway;
  private final List<Settings.Fault> faults = new ArrayList<>();

  PolicyCheck(GatewaySettings gateway) {
    this.gateway = gateway;
  }

  List<Settings.Fault> faults() {
    require(!gateway.approvalTtl().duration().isZero(), "must be above 0", "approval_ttl");
    gateway.servers().forEach(this::checkServer);
    return faults;
  }

  private void checkServer(String name, ServerSettings server) {
    require(
        SERVER.matcher(name).matches(),
        "a server's name takes letters, digits, hyphens and single underscores between them",
        "servers",
        name);
    int ways =
        (server.command().isEmpty() ? 0 : 1)
            + (server.url() == null ? 0 : 1)
            + (server.client() ? 1 : 0);
    require(ways == 1, "give exactly one of command, url and client", "servers", name);
    server.tools().forEach((tool, policy) -> checkTool(new ToolName(name, tool), policy));
  }

  private void checkTool(ToolName name, ToolPolicy policy) {
    require(
        name,
        TOOL.matcher(name.tool()).matches(),
        "a tool's name takes letters, digits, dots, hyphens and underscores; name each tool in full");
    require(
        name,
        policy.effect() != Effect.HUMAN_ONLY || policy.approve() == null,
        "no approval reaches a human-only tool; use effect: write or send with approve: always",
        "approve");
    for (Map.Entry<String, ArgumentRule> entry : policy.arguments().entrySet()) {
      ArgumentRule rule = entry.getValue();
      String argument = entry.getKey();
      require(
          name,
          rule.min() == null || rule.max() == null || rule.min().compareTo(rule.max()) <= 0,
          "min is above max",
          "arguments",
          argument);
      require(
          name,
          rule.bind() == null || rule.otherwise() == Otherwise.DENY,
          "another value than the bound one is always denied; remove otherwise",
          "arguments",
          argument,
          "otherwise");
      rule.sourceTool()
          .ifPresent(
              source ->
                  require(
                      name,
                      ToolName.parse(source)
                          .flatMap(gateway::tool)
                          .filter(giver -> giver.effect() != Effect.HUMAN_ONLY)
                          .isPresent(),
                      "the settings give agents no tool " + source,
                      "arguments",
                      argument,
                      "from"));
    }
  }

  private void require(ToolName tool, boolean holds, String cause, String... below) {
    List<String> path = new ArrayList<>(List.of("servers", tool.server(), "tools", tool.tool()));
    path.addAll(List.of(below));
    require(holds, cause, path.toArray(String[]::new));
  }

  private void require(boolean holds, String cause, String... below) {
    if (!holds) {
      List<String> path = new ArrayList<>(List.of("gateway"));
      path.addAll(List.of(below));
      faults.add(new Settings.Fault(path, cause));
    }
  }
}
