package dev.lazaret.gateway;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.lazaret.access.Task;
import dev.lazaret.document.Reason;
import dev.lazaret.gateway.ledger.Action;
import dev.lazaret.gateway.ledger.Admission;
import dev.lazaret.gateway.ledger.CallOutcome;
import dev.lazaret.gateway.ledger.Decision;
import dev.lazaret.gateway.ledger.Ledger;
import dev.lazaret.gateway.ledger.Permit;
import dev.lazaret.gateway.policy.CallLimits;
import dev.lazaret.gateway.policy.ConfidentialReads;
import dev.lazaret.gateway.policy.Effect;
import dev.lazaret.gateway.policy.Objection;
import dev.lazaret.json.Json;
import dev.lazaret.store.Store;
import java.util.List;
import java.util.Optional;

/** Holds the fetch of a URL that an agent composed after a confidential read. */
public record FetchGuard(Store store, Ledger ledger) {
  /** Why the URL is not fetched now. An approval lets it through once. */
  public Optional<Reason> check(Task task, String url, String host) {
    List<Objection> objections =
        ConfidentialReads.ofFetching(store.reads().of(task), store.suppliers().all(), host);
    if (objections.isEmpty()) {
      return Optional.empty();
    }
    ObjectNode arguments = Json.MAPPER.createObjectNode().put("url", url);
    Admission admission =
        ledger.admit(
            new Action(
                task,
                Action.FETCH,
                // A page has no stored result to repeat.
                Effect.READ,
                arguments,
                CallLimits.NONE,
                objections,
                new StoredFacts(store, task, arguments).sources(arguments),
                List.of()));
    if (admission instanceof Permit permit) {
      ledger.settle(permit, CallOutcome.DONE, "", null);
      return Optional.empty();
    }
    var decision = (Decision) admission;
    String code = decision.approval() == null ? "fetch-denied" : "approval-required";
    return Optional.of(new Reason(code, decision.message(), decision.approval()));
  }
}
