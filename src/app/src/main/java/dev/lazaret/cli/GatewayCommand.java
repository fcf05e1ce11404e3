package dev.lazaret.cli;

import dev.lazaret.access.Actor;
import dev.lazaret.access.TaskSettings;
import dev.lazaret.error.UsageException;
import dev.lazaret.gateway.ledger.Action;
import dev.lazaret.gateway.ledger.ToolSwitches;
import dev.lazaret.gateway.policy.GatewaySettings;
import dev.lazaret.gateway.policy.PolicyReview;
import dev.lazaret.store.Store;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "gateway",
    description = "Reviews, accepts and switches the tools that agents may call.",
    subcommands = {
      GatewayCommand.Review.class,
      GatewayAccept.class,
      GatewayCommand.Off.class,
      GatewayCommand.On.class
    })
final class GatewayCommand {

  @Command(name = "review", description = "Prints the worst that each tool and template allows.")
  static final class Review extends ListCommand {
    @Override
    void run(Store store) {
      PolicyReview review =
          PolicyReview.of(
              GatewaySettings.from(settings()),
              TaskSettings.from(settings()).templates(),
              new ToolSwitches(store).off());
      if (asJson()) {
        sayJson(review);
        return;
      }
      if (review.tools().isEmpty()) {
        say("The settings name no tools under gateway.servers.");
      }
      for (PolicyReview.ToolRisk tool : review.tools()) {
        say(
            "%s (%s%s)"
                .formatted(tool.tool(), text(tool.effect()), tool.off() ? ", switched off" : ""));
        tool.worst().forEach(line -> say("  " + line));
      }
      review.templates().forEach(this::print);
    }

    private void print(PolicyReview.TemplateRisk template) {
      say("");
      say(
          "Template "
              + template.template()
              + (template.dangerousThree() ? ": DANGEROUS THREE" : ""));
      say("  Confidential data: " + text(template.confidential()));
      say("  Ways out: " + text(template.outward()));
      if (template.dangerousThree()) {
        say(
            "  With outside content, only an approver stands between the two. Consider two templates.");
      }
    }
  }

  abstract static class Switch extends StoreAction {
    @Parameters(
        paramLabel = "TOOL",
        description = "SERVER.TOOL, SERVER.* for all of its tools, or mail.")
    private String tool;

    final void set(Store store, boolean on) {
      List<String> names =
          tool.equals(Action.MAIL)
              ? List.of(tool)
              : GatewaySettings.from(settings()).tools().stream()
                  .filter(name -> tool.equals(name.toString()) || tool.equals(name.server() + ".*"))
                  .map(String::valueOf)
                  .toList();
      if (names.isEmpty()) {
        throw new UsageException(
            "The settings name no tool '" + tool + "'. 'lazaret gateway review' lists them.");
      }
      for (String name : names) {
        new ToolSwitches(store).set(name, on, Actor.local());
        say(name + " is switched " + (on ? "on." : "off."));
      }
    }
  }

  @Command(
      name = "off",
      aliases = "disable",
      description = "Switches a tool off on every node, from the next call.")
  static final class Off extends Switch {
    @Override
    void run(Store store) {
      set(store, false);
    }
  }

  @Command(name = "on", aliases = "enable", description = "Switches a tool on again.")
  static final class On extends Switch {
    @Override
    void run(Store store) {
      set(store, true);
    }
  }
}
