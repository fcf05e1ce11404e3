package dev.lazaret.webhook;

import dev.lazaret.audit.AuditEntry;
import dev.lazaret.gateway.ledger.Approvals;
import dev.lazaret.gateway.ledger.GatewayAlert;
import dev.lazaret.wire.Coded;

/** What an endpoint can ask for, and the audit event that stands behind it. */
enum Topic implements Coded {
  RESULT("document.verdict", "A document has a verdict."),
  PAYMENT_CHANGE(
      "review.queued",
      "A document asks for a change of payment details. It waits in the payment queue."),
  QUARANTINE("review.queued", "A document was quarantined. It waits for a reviewer."),
  EGRESS_BLOCKED("egress.blocked", "A task's request to the web was blocked."),
  BUDGET_SPENT("budget.spent", "A task has spent its budget."),
  APPROVAL(Approvals.REQUESTED, "A call waits for approval."),
  APPROVAL_DECIDED(Approvals.DECIDED, "A person has answered a held call."),
  FORBIDDEN_CALL(
      GatewayAlert.EVENT,
      "An agent made a forbidden call, which was denied. 'lazaret task trace' shows it."),
  LIMIT_NEAR(GatewayAlert.EVENT, "A tool has used four fifths of its hourly limit."),
  UNCERTAIN_CALL(GatewayAlert.EVENT, "A call got no answer. Check whether it took effect."),
  TOOL_CHANGED(
      "tool.changed",
      "A server has changed a tool, which is withheld until 'lazaret gateway accept'."),
  MAIL_STALLED(
      "mail.stalled",
      "A mailbox is stalled. 'lazaret mail check' and the service's log name the cause."),
  FOLDER_STALLED(
      "folder.stalled", "A watched folder is stalled. The service's log names the cause."),
  SIGNATURES_STALE("signatures.stale", "ClamAV's signatures are stale. Run freshclam.");

  final String event;
  final String words;

  Topic(String event, String words) {
    this.event = event;
    this.words = words;
  }

  boolean covers(AuditEntry entry) {
    return event.equals(entry.type())
        && (!(event.equals("review.queued") || event.equals(GatewayAlert.EVENT))
            || code().equals(entry.result()));
  }

  /** Whether {@code send: [alerts]} includes it. */
  boolean isAlert() {
    return this != RESULT && this != APPROVAL_DECIDED;
  }

  /** An agent in a loop can cause thousands of these. */
  boolean repeats() {
    return this == EGRESS_BLOCKED || this == BUDGET_SPENT || this == FORBIDDEN_CALL;
  }
}
