package dev.lazaret.pipeline;

import dev.lazaret.document.Arrival;
import dev.lazaret.document.Channel;
import dev.lazaret.document.Checks;
import dev.lazaret.document.Document;
import dev.lazaret.document.Evidence;
import dev.lazaret.document.Finding;
import dev.lazaret.document.Outcome;
import dev.lazaret.document.Seen;
import dev.lazaret.document.VerdictTable;
import dev.lazaret.injection.Neutraliser;
import dev.lazaret.payment.Suppliers;
import dev.lazaret.sender.SenderCheck;
import dev.lazaret.store.Recalled;
import dev.lazaret.wire.Format;
import dev.lazaret.wire.Inflated;
import dev.lazaret.wire.Reply;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Takes stored evidence through the host's own steps again, under other rules. Rules never change
 * what a worker reads, so this needs no sandbox, scanner or network, and it records nothing.
 */
final class Rehearsal {
  /** The reasons that {@link Conclude} gives. A document withheld for any other stays withheld. */
  private static final Set<String> POLICY_REASONS = Set.of("rule", "risk", "policy", "confirmed");

  /** No rule decides these, and they hang on fields and on records that may have changed since. */
  private static final Set<Finding.Kind> KEPT =
      Set.of(Finding.Kind.FIELD_MISMATCH, Finding.Kind.PAYMENT_CHANGE, Finding.Kind.SENDER);

  private final Station station;
  private final List<Step> steps;
  private final Step conclude;

  Rehearsal(Station station) {
    this.station = station;
    Suppliers suppliers = station.store().suppliers().all();
    steps =
        List.of(
            new Clean(),
            new CheckSender(SenderCheck.from(station.settings()), () -> suppliers),
            new CheckPayment(() -> suppliers, station.store()::decisions),
            new Neutralise());
    conclude = new Conclude(station.sandboxes(), VerdictTable.from(station.settings()));
  }

  Outcome run(Recalled recalled, Neutraliser rules) {
    return run(
        recalled,
        recalled.stored().arrival(),
        new Handling(recalled.stored().options(), null, rules, false),
        null);
  }

  private Outcome run(
      Recalled recalled, Arrival arrival, Handling handling, @Nullable Passage parent) {
    Document stored = recalled.document();
    var passage = new Passage(arrival, handling, new TreeBudget(station.limits()), parent);
    admit(passage, recalled);
    if (passage.withheld == null) {
      passage.reading = reading(recalled);
      steps.forEach(step -> step.apply(passage));
    }
    // The evidence already has what cleaning removes.
    passage.removals.clear();
    passage.removals.addAll(recalled.evidence().removals());
    passage.findings.removeIf(finding -> KEPT.contains(finding.kind()));
    stored.findings().stream()
        .filter(finding -> KEPT.contains(finding.kind()))
        .forEach(passage.findings::add);
    for (Recalled attachment : recalled.attachments()) {
      run(
          attachment,
          Arrival.of(
              Channel.ATTACHMENT,
              attachment.evidence().name(),
              arrival.content(),
              arrival.context()),
          handling,
          passage);
    }
    conclude.apply(passage);
    return passage.outcome();
  }

  private void admit(Passage passage, Recalled recalled) {
    Document stored = recalled.document();
    Arrival.Fetched fetched = passage.arrival.fetched();
    if (fetched != null) {
      passage.seen = new Seen(passage.arrival.channel(), fetched.host(), null);
      passage.secrets = station.fetcher().secretsSentFor(passage.arrival.name());
    }
    passage.malware = stored.checks().malware();
    passage.scanner = stored.checks().scanner();
    if (stored.source().sha256() != null) {
      Admit.applyDecisions(passage, stored.source().sha256(), station.store().decisions());
    }
    if (stored.reason() != null && !POLICY_REASONS.contains(stored.reason().code())) {
      passage.withheld = new Passage.Withheld(stored.verdict(), stored.reason());
    }
  }

  private static Reply.Reading reading(Recalled recalled) {
    Evidence evidence = recalled.evidence();
    Document stored = recalled.document();
    Format format =
        Stream.of(Format.values())
            .filter(one -> one.mediaType().equals(stored.source().mediaType()))
            .findFirst()
            .orElse(Format.TEXT);
    return new Reply.Reading(
        format,
        evidence.textFormat(),
        evidence.title(),
        evidence.blocks(),
        List.of(),
        List.of(),
        evidence.mail(),
        List.of(),
        List.of(),
        stored.checks().visibility() == Checks.Extent.PARTIAL,
        stored.checks().ocr(),
        Inflated.NOTHING);
  }
}
