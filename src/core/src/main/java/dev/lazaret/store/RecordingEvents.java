package dev.lazaret.store;

import dev.lazaret.audit.AuditEvent;
import dev.lazaret.document.Arrival;
import dev.lazaret.document.Checks;
import dev.lazaret.document.Context;
import dev.lazaret.document.Cut;
import dev.lazaret.document.Document;
import dev.lazaret.document.Finding;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The audit events that tell what happened to a document. None holds any of its text. */
final class RecordingEvents {
  static final String VERDICT = "document.verdict";
  static final String ATTACHMENT_VERDICT = "attachment.verdict";

  /**
   * Past this many in one document, a rule's cuts share an event, so a file cannot flood the log.
   */
  private static final int SINGLE_CUTS = 100;

  private RecordingEvents() {}

  static List<AuditEvent> steps(RecordedFile part, Recorder.RevisionInfo info) {
    Context context = info.context();
    Checks checks = part.document().checks();
    List<AuditEvent> events = new ArrayList<>();
    if (part.outcome().sandboxMillis() > 0 || checks.start() != null) {
      events.add(
          about(part, context, "sandbox.run", checks.sandbox())
              .with("limits", checks.limits())
              .with("start", checks.start())
              .with("millis", part.outcome().sandboxMillis()));
    }
    findings(part).forEach(finding -> events.add(of(part, context, finding)));
    return events;
  }

  static AuditEvent verdict(RecordedFile part, Recorder.RevisionInfo info) {
    Document document = part.document();
    String type = part.parent() == null ? VERDICT : ATTACHMENT_VERDICT;

    Arrival.Mailed mailed = part.arrival().mailed();
    return about(part, info.context(), type, document.verdict().code())
        .with("revision", info.revision())
        .with("cause", info.cause())
        .with("parent", part.parentId())
        .with("channel", part.arrival().channel())
        .with("mailbox", mailed == null ? null : mailed.mailbox())
        .with("media_type", document.source().mediaType())
        .with("bytes", document.source().bytes())
        .with("malware", document.checks().malware())
        .with("risk", document.risk())
        .with("reason", document.reason() == null ? null : document.reason().code());
  }

  static AuditEvent about(RecordedFile part, Context context, String type, String result) {
    return AuditEvent.of(type, context, result)
        .policy(part.document().checks().rules())
        .source(Objects.requireNonNullElse(part.name(), part.source()))
        .about(part.id(), part.sha256())
        .note("sender", part.sender());
  }

  /** Returns the finding of each cut, and the document's other findings. */
  static List<Finding> findings(RecordedFile part) {
    List<Finding> findings = new ArrayList<>();
    Map<String, Finding> rest = new LinkedHashMap<>();
    for (Cut cut : part.outcome().evidence().cuts()) {
      if (findings.size() < SINGLE_CUTS) {
        findings.add(cut.finding());
      } else {
        rest.merge(cut.finding().rule(), cut.finding(), RecordingEvents::sum);
      }
    }
    findings.addAll(rest.values());
    List<String> rules = findings.stream().map(Finding::rule).distinct().toList();
    part.document().findings().stream()
        .filter(finding -> !rules.contains(finding.rule()))
        .forEach(findings::add);
    return findings;
  }

  private static Finding sum(Finding first, Finding next) {
    return new Finding(
        first.kind(),
        first.rule(),
        first.action(),
        first.location(),
        first.count() + next.count(),
        first.characters() + next.characters(),
        null,
        null);
  }

  private static AuditEvent of(RecordedFile part, Context context, Finding finding) {
    String type =
        switch (finding.action()) {
          case OBSERVED -> "rule.observed";
          case REMOVED, MASKED ->
              finding.kind() == Finding.Kind.INJECTION
                  ? "injection.neutralised"
                  : "content.removed";
          case FLAGGED, QUARANTINED, OMITTED -> "content.flagged";
        };
    return about(part, context, type, finding.action().code())
        .with("kind", finding.kind())
        .with("rule", finding.rule())
        .with("count", finding.count())
        .with("characters", finding.characters())
        .with("location", finding.location());
  }
}
