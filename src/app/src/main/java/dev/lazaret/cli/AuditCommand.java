package dev.lazaret.cli;

import dev.lazaret.access.Actor;
import dev.lazaret.audit.AuditQuery;
import dev.lazaret.audit.Ocsf;
import dev.lazaret.audit.Verification;
import dev.lazaret.store.BlockList;
import dev.lazaret.store.Store;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "audit",
    description = "Reads and verifies the audit log and the evidence.",
    subcommands = {
      AuditShow.class,
      AuditCommand.Export.class,
      AuditCommand.Verify.class,
      AuditCommand.Trace.class,
      AuditCommand.Hold.class,
      AuditCommand.Sign.class
    })
final class AuditCommand {
  @Command(name = "export", description = "Writes the log as JSON lines, oldest first.")
  static final class Export extends StoreAction {
    enum Format {
      JSON,
      JSONL,
      OCSF
    }

    @Option(names = "--format", paramLabel = "json|ocsf", description = "Default: json.")
    private Format format = Format.JSON;

    @Option(names = "--task", paramLabel = "TASK", description = "Only this task's events.")
    private @Nullable String task;

    @Option(names = "--type", paramLabel = "TYPE", description = "Only events of this type.")
    private List<String> types = new ArrayList<>();

    @Option(names = "--since", paramLabel = "DATE", description = "Only events from this time on.")
    private @Nullable Instant since;

    @Option(names = "--until", paramLabel = "DATE", description = "Only events before this time.")
    private @Nullable Instant until;

    @Override
    void run(Store store) {
      store
          .audit()
          .forEach(
              AuditQuery.ALL.ofTask(task).ofTypes(types).between(since, until),
              entry -> sayJson(format == Format.OCSF ? Ocsf.of(entry) : entry));
    }
  }

  @Command(
      name = "verify",
      description = "Checks the chains and the signed heads. Exits with 1 if the log was altered.")
  static final class Verify extends ListCommand {
    @Option(
        names = "--heads",
        paramLabel = "FILE",
        description = "A copy of the signed heads that was kept elsewhere.")
    private @Nullable Path heads;

    @Option(
        names = "--public-key",
        paramLabel = "KEY",
        description = "The key that must have signed them. Default: this home's.")
    private @Nullable String publicKey;

    private boolean intact;

    @Override
    public Integer call() {
      int status = super.call();
      return intact ? status : ExitStatus.FAULT;
    }

    @Override
    void run(Store store) {
      Verification state = store.heads().verify(heads, publicKey);
      intact = state.intact();
      if (asJson()) {
        sayJson(state);
        return;
      }
      say(intact ? "The audit log is intact." : "The audit log was altered:");
      state.faults().forEach(fault -> say("  " + fault));
      fact("Chains", state.chains());
      fact("Events", state.events());
      fact("Purged", state.purged() == 0 ? null : state.purged());
      fact("Last signed", state.lastSigned() == null ? "never" : state.lastSigned());
      if (state.unsigned() > 0) {
        fact("Unsigned", state.unsigned() + "; 'lazaret audit sign' makes a later cut show");
      }
    }
  }

  @Command(name = "trace", description = "Lists every task that got a document.")
  static final class Trace extends ListCommand {
    @Parameters(paramLabel = "DIGEST", description = "The document's source.sha256.")
    private String digest;

    @Override
    void run(Store store) {
      readers(store.catalogue().readersOf(BlockList.digest(digest)));
    }
  }

  @Command(
      name = "hold",
      description = "Stops a document's evidence from expiring or being purged.")
  static final class Hold extends StoreAction {
    @Parameters(paramLabel = "ID", description = "The document's id.")
    private String id;

    @Option(names = "--reason", paramLabel = "TEXT", description = "Why, for the log.")
    private @Nullable String reason;

    @Option(names = "--lift", description = "End the hold.")
    private boolean lift;

    @Override
    void run(Store store) {
      store.evidence().hold(id, !lift, reason, Actor.local());
      say("The evidence of " + id + (lift ? " expires as usual." : " is held."));
    }
  }

  @Command(
      name = "sign",
      description = "Checks the log, signs its heads, and prints the line to keep elsewhere.")
  static final class Sign extends StoreAction {
    @Option(
        names = "--accept-break",
        paramLabel = "REASON",
        description =
            "Sign again from here on, although the log before stays broken. It is logged.")
    private @Nullable String reason;

    @Override
    void run(Store store) {
      say(reason == null ? store.heads().sign() : store.acceptAuditBreak(reason, Actor.local()));
    }
  }
}
