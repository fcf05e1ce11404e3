package dev.lazaret.trace;

import dev.lazaret.access.Task;
import dev.lazaret.audit.AuditEntry;
import dev.lazaret.audit.AuditQuery;
import dev.lazaret.gateway.ledger.Approvals;
import dev.lazaret.gateway.ledger.Ledger;
import dev.lazaret.store.Store;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the log holds of a task and its sub-tasks.
 *
 * @param task absent for the task {@code local}, and after a purge
 * @param subtasks all below it, oldest first
 * @param events oldest first
 */
public record TaskHistory(@Nullable Task task, List<Task> subtasks, List<AuditEntry> events) {
  private static final int READS_NAMED = 3;

  /** It is empty for an id that neither a task nor an event has. */
  public static Optional<TaskHistory> find(Store store, String id) {
    Optional<Task> task = store.tasks().find(id);
    List<Task> subtasks =
        task.stream()
            .flatMap(found -> store.tasks().subtree(found).stream())
            .filter(below -> !below.id().equals(id))
            .toList();
    List<AuditEntry> events = new ArrayList<>(store.audit().list(AuditQuery.ALL.ofTask(id)));
    if (!subtasks.isEmpty()) {
      subtasks.forEach(
          below -> events.addAll(store.audit().list(AuditQuery.ALL.ofTask(below.id()))));
      events.sort(Comparator.comparing(AuditEntry::time).thenComparing(AuditEntry::seq));
    }
    return task.isEmpty() && events.isEmpty()
        ? Optional.empty()
        : Optional.of(new TaskHistory(task.orElse(null), subtasks, events));
  }

  /** The events without the sandbox's runs, which say nothing to a person. */
  public List<AuditEntry> notableEvents() {
    return events.stream().filter(event -> !event.type().equals("sandbox.run")).toList();
  }

  /** The gateway's decisions, oldest first. */
  public List<TracedCall> calls() {
    Map<Object, AuditEntry> answers = new HashMap<>();
    events.stream()
        .filter(event -> event.type().equals(Approvals.DECIDED))
        .forEach(event -> answers.put(event.details().get("approval"), event));
    List<TracedCall> calls = new ArrayList<>();
    List<String> read = List.of();
    for (AuditEntry event : events) {
      int last = calls.size() - 1;
      if (event.document() != null && isRead(event)) {
        read =
            Stream.concat(Stream.of(event.document()), read.stream())
                .distinct()
                .limit(READS_NAMED)
                .toList();
      } else if (event.type().equals(Ledger.DECISION)) {
        if (last >= 0 && calls.get(last).isRepeatedBy(event)) {
          calls.set(last, calls.get(last).onceMore());
        } else {
          calls.add(new TracedCall(event, 1, answers.get(event.details().get("approval")), read));
        }
      }
    }
    return calls;
  }

  /** Who made the task at the top of the tree, and so gave every task in it its tools. */
  public String creator(Store store) {
    return Optional.ofNullable(task)
        .flatMap(known -> store.tasks().find(known.root()))
        .map(Task::createdBy)
        .or(
            () ->
                events.stream()
                    .filter(event -> event.type().equals("task.created"))
                    .map(event -> String.valueOf(event.details().get("created_by")))
                    .findFirst())
        .orElse("an unknown account");
  }

  /** The rule, reason or budget behind an event. */
  public static @Nullable Object why(AuditEntry event) {
    Map<String, Object> details = event.details();
    return details.getOrDefault("rule", details.getOrDefault("reason", details.get("budget")));
  }

  /** The file, address or tool that an event is about. */
  public static @Nullable Object subject(AuditEntry event) {
    return event.details().getOrDefault("tool", event.source());
  }

  private static boolean isRead(AuditEntry event) {
    return event.type().equals("document.read") || SourceDocument.VERDICTS.contains(event.type());
  }
}
