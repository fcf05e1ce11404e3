package dev.lazaret.gateway.policy;

import dev.lazaret.access.Boundary;
import dev.lazaret.access.TaskTemplate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** What a persuaded agent could do under the settings, in words for whoever signs them off. */
public record PolicyReview(List<ToolRisk> tools, List<TemplateRisk> templates) {
  /** The worst that one tool can do without a person. */
  public record ToolRisk(
      String tool, Effect effect, boolean confidential, boolean off, List<String> worst) {}

  /** The parts of the dangerous three that a template has. Any task can read outside content. */
  public record TemplateRisk(
      String template, boolean dangerousThree, List<String> confidential, List<String> outward) {}

  public static PolicyReview of(
      GatewaySettings settings, Map<String, TaskTemplate> templates, Set<String> off) {
    List<ToolRisk> tools = new ArrayList<>();
    for (ToolName name : settings.tools()) {
      ToolPolicy policy = settings.tool(name).orElseThrow();
      Effect effect = settings.effect(name);
      tools.add(
          new ToolRisk(
              name.toString(),
              effect,
              policy.confidential(),
              off.contains(name.toString()),
              worst(policy, effect)));
    }
    return new PolicyReview(
        tools,
        new TreeMap<>(templates)
            .entrySet().stream()
                .map(each -> template(settings, each.getKey(), each.getValue().boundary()))
                .toList());
  }

  private static List<String> worst(ToolPolicy policy, Effect effect) {
    if (effect == Effect.HUMAN_ONLY) {
      return List.of("Nothing: no agent can reach it.");
    }
    List<String> lines = new ArrayList<>();
    String does =
        switch (effect) {
          case READ -> policy.confidential() ? "Read confidential data" : "Read";
          case WRITE -> "Change the company's data";
          default -> "Send outward whatever the task has read, short of confidential data";
        };
    lines.add(
        policy.approve() == null
            ? does + ", " + often(policy.limits()) + "."
            : "Nothing without an approval. With one: "
                + does
                + ", "
                + often(policy.limits())
                + ".");
    policy.arguments().entrySet().stream()
        .filter(each -> each.getValue().constrains())
        .forEach(each -> lines.add(each.getKey() + ": " + allowed(each.getValue())));
    lines.add(lines.size() == 1 ? "Every argument is free." : "Every other argument is free.");
    return lines;
  }

  private static String often(CallLimits limits) {
    List<String> parts = new ArrayList<>();
    if (limits.perTask() != null) {
      parts.add(limits.perTask() + " a task");
    }
    if (limits.perHour() != null) {
      parts.add(limits.perHour() + " an hour");
    }
    if (limits.perDay() != null) {
      parts.add(limits.perDay() + " a day");
    }
    limits.perBinding().forEach((name, most) -> parts.add(most + " for each " + name));
    return parts.isEmpty()
        ? "any number of times"
        : "at most "
            + String.join(", ", parts)
            + (limits.otherwise() == Otherwise.APPROVE ? " (more with an approval)" : "");
  }

  private static String allowed(ArgumentRule rule) {
    List<String> parts = new ArrayList<>();
    if (rule.bind() != null) {
      parts.add("the task's own " + rule.bind());
    }
    if (rule.min() != null) {
      parts.add("at least " + rule.min().toPlainString());
    }
    if (rule.max() != null) {
      parts.add("up to " + rule.max().toPlainString() + " a call");
    }
    if (rule.oneOf() != null) {
      parts.add("one of " + rule.oneOf());
    }
    rule.sourceTool().ifPresent(tool -> parts.add("a value that " + tool + " gave"));
    if (rule.from().equals(ArgumentRule.RECORD)) {
      parts.add("any supplier's IBAN, or a recipient of the task");
    } else if (rule.from().equals(ArgumentRule.NOT_EXTERNAL)) {
      parts.add("a value on record or from a company tool");
    }
    return String.join(", ", parts)
        + (rule.otherwise() == Otherwise.APPROVE ? " (others with an approval)" : "");
  }

  private static TemplateRisk template(GatewaySettings settings, String name, Boundary boundary) {
    List<String> confidential = new ArrayList<>();
    List<String> outward = new ArrayList<>();
    for (ToolName tool : settings.tools()) {
      if (settings.reaches(boundary, tool)) {
        if (settings.tool(tool).orElseThrow().confidential()) {
          confidential.add(tool.toString());
        }
        if (settings.effect(tool) == Effect.SEND) {
          outward.add(tool.toString());
        }
      }
    }
    if (boundary.mail() != null) {
      confidential.add("suppliers' mail");
    }
    if (!boundary.recipients().isEmpty()) {
      outward.add("mail");
    }
    if (!boundary.hosts().isEmpty() && !boundary.strict()) {
      outward.add("fetch");
    }
    return new TemplateRisk(
        name, !confidential.isEmpty() && !outward.isEmpty(), confidential, outward);
  }
}
