package dev.lazaret.analysis;

import dev.lazaret.document.Cut;
import dev.lazaret.document.Finding;
import dev.lazaret.document.PaymentChange;
import dev.lazaret.injection.Neutralised;
import dev.lazaret.wire.Removal;
import java.util.ArrayList;
import java.util.List;

/**
 * What the steps have found in one file. Only the findings reach the agent.
 *
 * @param risk the highest injection risk of any of its texts, from 0 to 1
 */
public record Notes(
    List<Finding> findings,
    List<Removal> removals,
    List<Cut> cuts,
    List<PaymentChange> paymentChanges,
    double risk) {

  static final Notes NONE = new Notes(List.of(), List.of(), List.of(), List.of(), 0);

  Builder builder() {
    return new Builder(this);
  }

  /** A copy that one step adds to. */
  static final class Builder {
    final List<Finding> findings;
    final List<Removal> removals;
    final List<Cut> cuts;
    final List<PaymentChange> paymentChanges;
    private double risk;

    private Builder(Notes from) {
      findings = new ArrayList<>(from.findings);
      removals = new ArrayList<>(from.removals);
      cuts = new ArrayList<>(from.cuts);
      paymentChanges = new ArrayList<>(from.paymentChanges);
      risk = from.risk;
    }

    /** Notes what the neutraliser cut, and returns what it left. */
    <T> T take(Neutralised<T> result) {
      cuts.addAll(result.cuts());
      result.cuts().forEach(cut -> findings.add(cut.finding()));
      findings.addAll(result.notices());
      risk = Math.max(risk, result.risk());
      return result.value();
    }

    Notes build() {
      return new Notes(
          List.copyOf(findings),
          List.copyOf(removals),
          List.copyOf(cuts),
          List.copyOf(paymentChanges),
          risk);
    }
  }
}
