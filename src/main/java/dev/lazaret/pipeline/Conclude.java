package dev.lazaret.pipeline;

import dev.lazaret.document.Arrival;
import dev.lazaret.document.Channel;
import dev.lazaret.document.Checks;
import dev.lazaret.document.Checks.Extent;
import dev.lazaret.document.Document;
import dev.lazaret.document.Evidence;
import dev.lazaret.document.Finding;
import dev.lazaret.document.Findings;
import dev.lazaret.document.InertText;
import dev.lazaret.document.Location;
import dev.lazaret.document.Mail;
import dev.lazaret.document.MarkdownWriter;
import dev.lazaret.document.Outcome;
import dev.lazaret.document.Reason;
import dev.lazaret.document.Source;
import dev.lazaret.document.Verdict;
import dev.lazaret.document.VerdictTable;
import dev.lazaret.sandbox.Sandboxes;
import dev.lazaret.store.Decisions;
import dev.lazaret.wire.Reply;
import dev.lazaret.wire.TextFormat;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gives the verdict, and builds the document afresh from the parts that were checked. */
record Conclude(Sandboxes sandboxes, VerdictTable verdicts) implements Step {
  @Override
  public void apply(Passage passage) {
    Source source = source(passage);
    passage.take(HiddenText.scan(passage.removals, passage.handling.rules(), passage.seen));
    List<Finding> findings =
        Findings.grouped(
            Stream.concat(passage.findings.stream(), passage.removals.stream().map(Findings::of))
                .toList());
    Checks checks = checks(passage, findings);
    if (passage.withheld == null && !passage.released) {
      applyPolicy(passage, findings, checks);
    }
    var outcome =
        new Outcome(
            document(passage, source, findings, checks),
            passage.arrival.content(),
            evidence(passage),
            passage.paymentChanges,
            passage.sandboxMillis,
            passage.attachments);
    passage.outcome =
        passage.withheld == null
            ? outcome
            : outcome.withheld(passage.withheld.verdict(), passage.withheld.reason());
    if (passage.parent != null) {
      passage.parent.attachments.add(passage.outcome);
    }
  }

  private void applyPolicy(Passage passage, List<Finding> findings, Checks checks) {
    String remedy = " A reviewer can release it.";
    List<String> objections = verdicts.objections(findings, checks);
    if (findings.stream().anyMatch(finding -> finding.action() == Finding.Action.QUARANTINED)) {
      passage.quarantine(
          new Reason("rule", "A rule that the operator set to quarantine matched." + remedy));
    } else if (passage.handling.rules().exceedsThreshold(passage.risk)) {
      passage.quarantine(
          new Reason("risk", "The injection risk is above the operator's threshold." + remedy));
    } else if (!objections.isEmpty()) {
      passage.quarantine(
          new Reason(
              "policy",
              "The operator withholds documents with: "
                  + String.join(", ", objections)
                  + "."
                  + remedy));
    } else if (passage.confirmed) {
      passage.quarantine(Decisions.CONFIRMED);
    }
  }

  private static Source source(Passage passage) {
    Arrival arrival = passage.arrival;
    Arrival.Fetched fetched = arrival.fetched();
    boolean fieldsOnly = passage.handling.options().fieldsOnly();
    boolean received = arrival.refusal() == null && passage.unpackFailure == null;
    String asked = EgressAudit.shown(arrival.name(), arrival.refusal());
    // A scanned text's name is ours.
    String name =
        arrival.channel() == Channel.SCAN
            ? asked
            : OutsideStrings.checked(
                CheckPayment.masked(asked, passage),
                fetched == null ? OutsideStrings.MAX_NAME : OutsideStrings.MAX_URL,
                Location.Part.NAME,
                passage);
    String url =
        fetched == null
            ? null
            : fetched.url().equals(asked)
                ? name
                : OutsideStrings.checked(
                    CheckPayment.masked(fetched.url(), passage),
                    OutsideStrings.MAX_URL,
                    Location.Part.NAME,
                    passage);
    return new Source(
        arrival.channel(),
        fieldsOnly ? null : name,
        fieldsOnly ? null : url,
        passage.format == null ? null : passage.format.mediaType(),
        received ? arrival.content().size() : null,
        received ? arrival.content().sha256() : null,
        arrival.receivedAt());
  }

  private Checks checks(Passage passage, List<Finding> findings) {
    Reply.Reading reading = passage.reading;
    boolean unread =
        reading == null
            || findings.stream().anyMatch(finding -> finding.kind() == Finding.Kind.UNREAD);
    return new Checks(
        sandboxes.kind(),
        sandboxes.limits(),
        passage.sandboxStart,
        passage.malware,
        passage.scanner,
        reading != null && reading.visibilityPartial() ? Extent.PARTIAL : Extent.FULL,
        unread ? Extent.PARTIAL : Extent.FULL,
        reading != null && reading.ocr(),
        passage.handling.rules().digest());
  }

  private static Document document(
      Passage passage, Source source, List<Finding> findings, Checks checks) {
    List<Document> attachments = passage.attachments.stream().map(Outcome::document).toList();
    Verdict verdict = VerdictTable.delivered(findings, checks, attachments);
    boolean prose = passage.withheld == null && !passage.handling.options().fieldsOnly();
    TextFormat format = prose ? passage.reading().textFormat() : null;
    MarkdownWriter.Written written =
        format == null ? null : MarkdownWriter.write(passage.blocks, format);
    return new Document(
        Document.SCHEMA,
        passage.arrival.id(),
        Document.EXTERNAL,
        verdict,
        null,
        1,
        source,
        passage.arrival.context(),
        prose ? passage.title : null,
        mail(passage, prose),
        written == null ? null : text(written, format, passage),
        format,
        written == null ? List.of() : written.links(),
        passage.fields,
        findings,
        passage.risk > 0 ? Math.round(passage.risk * 1_000) / 1_000.0 : null,
        checks,
        attachments);
  }

  private static String text(
      MarkdownWriter.Written written, @Nullable TextFormat format, Passage passage) {
    return passage.arrival.channel() == Channel.SCAN && format != TextFormat.MARKDOWN
        ? InertText.of(written.text(), format == TextFormat.JSON, passage.cuts)
        : written.text();
  }

  private static @Nullable Mail mail(Passage passage, boolean prose) {
    if (passage.mail == null) {
      return null;
    }
    return prose
        ? passage.mail.mapStrings(text -> CheckPayment.masked(text, passage))
        : passage.mail.withoutProse();
  }

  private static Evidence evidence(Passage passage) {
    Reply.Reading reading = passage.reading;
    String name = passage.arrival.name();
    return reading == null
        ? new Evidence(
            name,
            null,
            null,
            TextFormat.PLAIN,
            List.of(),
            passage.removals,
            passage.cuts,
            passage.handles,
            passage.seen)
        : new Evidence(
            name,
            reading.title(),
            reading.mail(),
            reading.textFormat(),
            reading.blocks(),
            passage.removals,
            passage.cuts,
            passage.handles,
            passage.seen);
  }
}
