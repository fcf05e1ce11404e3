package dev.lazaret.trace;

import dev.lazaret.audit.AuditEntry;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One decision of the gateway.
 *
 * @param times how often in a row the task's same call got this decision
 * @param answer the event of a person's last answer to its approval
 * @param readBefore the ids of the last documents that were read before it, newest first
 */
public record TracedCall(
    AuditEntry event, int times, @Nullable AuditEntry answer, List<String> readBefore) {

  public String tool() {
    return detail("tool");
  }

  public String rule() {
    return detail("rule");
  }

  /** It is {@code allowed}, {@code pending} or {@code denied}. */
  public String decision() {
    return event.result();
  }

  public boolean allowed() {
    return decision().equals("allowed");
  }

  public @Nullable String approval() {
    return (String) event.details().get("approval");
  }

  /** The ids of the documents that its values came from. */
  public List<String> documents() {
    return list("documents");
  }

  /** The ids of the documents that its result is stored as. */
  public List<String> results() {
    return list("results");
  }

  /** Says what came of it. */
  public String outcome() {
    return switch (detail("outcome")) {
      case "done" -> "It ran.";
      case "failed" -> "It ran, and reported an error.";
      case "uncertain" -> "It got no answer, and may have acted.";
      case "repeated" -> "It had run before, and the stored result was given.";
      case "not-run", "not-sent" -> "Nothing was sent.";
      default -> detail("outcome");
    };
  }

  /** Says who let it run, or who answered when it was held. */
  public @Nullable String authority(String taskCreator) {
    if (allowed()) {
      Object approver = event.details().get("approved_by");
      return approver == null
          ? "The policy, in a task created by " + taskCreator
          : "Approved by " + approver;
    }
    return answer == null
        ? null
        : (decision().equals("pending") ? "Later " : "Was ")
            + answer.result()
            + " by "
            + answer.principal();
  }

  List<String> valueDigests() {
    return list("values");
  }

  boolean isRepeatedBy(AuditEntry next) {
    return event.task().equals(next.task())
        && event.policy().equals(next.policy())
        && event.details().equals(next.details());
  }

  TracedCall onceMore() {
    return new TracedCall(event, times + 1, answer, readBefore);
  }

  private String detail(String key) {
    return Objects.toString(event.details().get(key), "");
  }

  private List<String> list(String key) {
    return event.details().get(key) instanceof List<?> items
        ? items.stream().map(String::valueOf).toList()
        : List.of();
  }
}
