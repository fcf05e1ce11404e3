package dev.lazaret.cli;

import com.fasterxml.jackson.databind.JsonNode;
import dev.lazaret.access.Actor;
import dev.lazaret.gateway.ledger.Approval;
import dev.lazaret.gateway.ledger.Approvals;
import dev.lazaret.gateway.ledger.ValueSource;
import dev.lazaret.gateway.policy.Objection;
import dev.lazaret.store.Store;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "approval",
    description = "Shows and decides the calls that the gateway holds for a person.",
    subcommands = {
      ApprovalCommand.ListAll.class,
      ApprovalCommand.Show.class,
      ApprovalCommand.Approve.class,
      ApprovalCommand.Deny.class
    })
final class ApprovalCommand {
  @Command(name = "list", description = "Lists the calls that wait, newest first.")
  static final class ListAll extends ListCommand {
    @Option(names = "--all", description = "Include those that no longer wait.")
    private boolean all;

    @Override
    void run(Store store) {
      table(
          new Approvals(store).list(all, Integer.MAX_VALUE, Actor.local()),
          all ? "No call has been held." : "No call waits for approval.",
          "APPROVAL STATE TOOL PRINCIPAL AGENT WHY EXPIRES",
          held ->
              cells(
                  held.id(),
                  held.state(),
                  held.tool(),
                  held.principal(),
                  held.agent(),
                  held.reasons().stream().map(Objection::rule).distinct().toList(),
                  held.expiresAt()));
    }
  }

  @Command(
      name = "show",
      description = "Shows the exact call, who asked and why, and where each value came from.")
  static final class Show extends ListCommand {
    @Parameters(paramLabel = "ID", description = "The approval's id.")
    private String id;

    @Override
    void run(Store store) {
      Approval held =
          new Approvals(store).find(id, Actor.local()).orElseThrow(() -> Approvals.unknown(id));
      if (asJson()) {
        sayJson(held);
        return;
      }
      fact("Approval", held.id() + " (" + held.state().code() + ")");
      fact("Tool", held.tool());
      fact("For", held.principal() + ", through " + held.agent());
      fact("Task", held.task());
      fact("Purpose", held.purpose());
      held.reasons().forEach(reason -> fact("Held", reason.rule() + ": " + reason.message()));
      fact("Asked", held.createdAt());
      fact("Expires", held.expiresAt());
      if (held.decidedBy() != null) {
        fact("Decided", text(held.decidedAt()) + " by " + held.decidedBy());
      }
      fact("Comment", held.comment());
      fact("Call hash", held.hash());
      say("");
      say(held.arguments().isEmpty() ? "It has no arguments." : "Arguments:");
      held.arguments().forEachEntry(this::argument);
      section(
          held.marks(),
          "MARK ARGUMENT NOTE PASSAGE",
          mark -> cells(mark.kind(), mark.argument(), mark.note(), mark.text()));
      section(
          held.sources(),
          "ARGUMENT VALUE RECORD SEEN DOCUMENT NAME",
          source ->
              cells(
                  source.argument(),
                  source.value(),
                  source.onRecord() ? "on record" : "not on record",
                  seen(source),
                  source.document(),
                  source.name()));
    }

    /** Each line of a text is set off, so that none can pass for a line of ours. */
    private void argument(String name, JsonNode value) {
      if (value.isTextual() && value.asText().contains("\n")) {
        say("  " + name + ":");
        Stream.of(value.asText().split("\r?\n", -1)).forEach(line -> say("    | " + line));
      } else {
        say("  " + name + ": " + value);
      }
    }

    private static String seen(ValueSource source) {
      return Objects.requireNonNullElse(source.where(), "nowhere");
    }

    private <T> void section(List<T> items, String headings, Function<T, List<?>> cells) {
      if (!items.isEmpty()) {
        say("");
        table(items, "", headings, cells);
      }
    }
  }

  /** What approving and denying have in common. */
  abstract static class Answer extends ListCommand {
    @Parameters(paramLabel = "ID", description = "The approval's id.")
    String id;

    @Option(names = "--comment", paramLabel = "TEXT", description = "Why, for the log.")
    @Nullable String comment;

    final void report(Approval decided, String words) {
      if (asJson()) {
        sayJson(decided);
      } else {
        say(words);
      }
    }
  }

  @Command(name = "approve", description = "Lets the call run once, when the agent repeats it.")
  static final class Approve extends Answer {
    @Override
    void run(Store store) {
      Approval decided = new Approvals(store).approve(id, comment, Actor.local());
      report(
          decided,
          "Approved. %s runs once if the agent repeats exactly this call before %s."
              .formatted(decided.tool(), text(decided.expiresAt())));
    }
  }

  @Command(name = "deny", description = "Refuses the call, or takes back an unused approval.")
  static final class Deny extends Answer {
    @Override
    void run(Store store) {
      Approval decided = new Approvals(store).deny(id, comment, Actor.local());
      report(decided, "Denied. This task cannot make that call of " + decided.tool() + ".");
    }
  }
}
