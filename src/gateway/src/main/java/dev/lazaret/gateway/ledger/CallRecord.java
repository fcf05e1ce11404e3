package dev.lazaret.gateway.ledger;

import dev.lazaret.audit.AuditEvent;
import dev.lazaret.document.Context;
import dev.lazaret.gateway.policy.Effect;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the log says of a call. It is stored before the call is sent, so that another node can log
 * the call if this one dies.
 *
 * @param arguments a keyed digest of each
 * @param documents those that its values came from
 * @param values the {@link ValueDigests} of those values
 * @param counted whether a limit or a repeat will ask about it later
 */
record CallRecord(
    Context context,
    String policy,
    String tool,
    @Nullable Effect effect,
    String hash,
    Map<String, String> arguments,
    List<String> documents,
    List<String> values,
    boolean charged,
    boolean counted,
    @Nullable String approval,
    @Nullable String approvedBy) {

  CallRecord under(String id, @Nullable String approver) {
    return new CallRecord(
        context, policy, tool, effect, hash, arguments, documents, values, charged, counted, id,
        approver);
  }

  AuditEvent event(Decision decision) {
    CallOutcome outcome = decision.outcome();
    return AuditEvent.of(Ledger.DECISION, context, decision.decision().code())
        .policy(policy)
        .with("tool", tool)
        .with("effect", effect)
        .with("rule", decision.rule())
        .with("call", hash)
        .with("arguments", arguments)
        .with(
            "documents",
            Stream.concat(decision.documents().stream(), documents.stream()).distinct().toList())
        .with("values", values.isEmpty() ? null : values)
        .with("approval", decision.approval())
        .with("approved_by", approvedBy)
        .with("outcome", decision.repeated() ? "repeated" : outcome == null ? "not-run" : outcome)
        .with("results", decision.result() == null ? null : decision.result().get("documents"));
  }

  AuditEvent alert(GatewayAlert kind) {
    return AuditEvent.of(GatewayAlert.EVENT, context, kind.code()).with("tool", tool);
  }
}
