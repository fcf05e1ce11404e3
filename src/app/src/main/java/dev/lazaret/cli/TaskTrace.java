package dev.lazaret.cli;

import dev.lazaret.access.Boundary;
import dev.lazaret.access.MailScope;
import dev.lazaret.access.Task;
import dev.lazaret.access.Tasks;
import dev.lazaret.audit.AuditEntry;
import dev.lazaret.audit.AuditQuery;
import dev.lazaret.store.Store;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "trace", description = "Shows a task's boundary, and what it read and was refused.")
final class TaskTrace extends ListCommand {
  @Parameters(paramLabel = "TASK", description = "The task's id, or 'local'.")
  private String id;

  @Override
  void run(Store store) {
    Optional<Task> task = store.tasks().find(id);
    List<AuditEntry> events = store.audit().list(AuditQuery.ALL.ofTask(id));
    if (task.isEmpty() && events.isEmpty()) {
      throw Tasks.unknown(id);
    }
    if (!asJson()) {
      task.ifPresent(this::describe);
    }
    table(
        events.stream().filter(event -> asJson() || !event.type().equals("sandbox.run")).toList(),
        "Nothing was logged.",
        "TIME EVENT RESULT WHY DOCUMENT SOURCE",
        event ->
            cells(
                event.time(),
                event.type(),
                event.result(),
                why(event),
                event.document(),
                event.source()));
  }

  private static @Nullable Object why(AuditEntry event) {
    return event
        .details()
        .getOrDefault(
            "rule", event.details().getOrDefault("reason", event.details().get("budget")));
  }

  private void describe(Task task) {
    Boundary boundary = task.boundary();
    fact("Task", task.id() + " (" + TaskCommand.state(task) + ")");
    fact("For", task.principal() + ", through " + task.agent());
    fact("Parent", task.parent());
    fact("Purpose", task.purpose());
    fact("Created", text(task.createdAt()) + " by " + task.createdBy());
    fact("Expires", task.expiresAt());
    fact("Hosts", boundary.hosts().isEmpty() ? "none" : boundary.hosts());
    fact("Strict", boundary.strict() ? "only exempt URLs" : null);
    fact("Collapsed", boundary.noCollapsed() ? "never opened" : null);
    fact("Exempt URLs", boundary.urls());
    fact(
        "Terms",
        boundary.confidentialTerms().isEmpty()
            ? null
            : boundary.confidentialTerms().size() + " confidential");
    MailScope mail = boundary.mail();
    fact("Mailboxes", mail == null ? "none" : mail.mailboxes());
    if (mail != null) {
      fact("Labels", mail.labels());
      fact("Threads", mail.threads());
      fact("Senders", mail.senders());
      fact("Mail since", mail.since());
      fact("Mail until", mail.until());
    }
    fact("Tools", boundary.tools());
    fact(
        "Bindings",
        boundary.bindings().entrySet().stream().map(Object::toString).sorted().toList());
    fact("Recipients", boundary.recipients());
    fact(
        "Protected",
        boundary.protectedTexts().isEmpty() ? null : "texts: " + boundary.protectedTexts().size());
    fact("Output", boundary.fieldsOnly() ? "fields only" : "text");
    fact("Profile", boundary.profile());
    fact("Requests", spent(task.requestsSpent(), boundary.requests()));
    fact("Bytes", spent(task.bytesSpent(), boundary.bytes()));
    say("");
  }

  private static String spent(long amount, @Nullable Long budget) {
    return amount + (budget == null ? ", with no limit" : " of " + budget);
  }
}
