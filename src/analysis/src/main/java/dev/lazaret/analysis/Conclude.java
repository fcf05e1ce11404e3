package dev.lazaret.analysis;

import dev.lazaret.document.Arrival;
import dev.lazaret.document.Channel;
import dev.lazaret.document.Checks;
import dev.lazaret.document.Document;
import dev.lazaret.document.Evidence;
import dev.lazaret.document.Finding;
import dev.lazaret.document.Findings;
import dev.lazaret.document.InertText;
import dev.lazaret.document.Location;
import dev.lazaret.document.Mail;
import dev.lazaret.document.MarkdownWriter;
import dev.lazaret.document.Outcome;
import dev.lazaret.document.PageChecks;
import dev.lazaret.document.Source;
import dev.lazaret.document.Verdict;
import dev.lazaret.document.VerdictTable;
import dev.lazaret.injection.Neutraliser;
import dev.lazaret.wire.Format;
import dev.lazaret.wire.Reply;
import dev.lazaret.wire.TextFormat;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Gives the verdict, and builds the document afresh from the parts that were checked.
 *
 * @param name the arrival's name, without what a refused URL must not repeat
 * @param sandbox the kind of sandbox, as {@link Checks} gives it with {@code limits}
 */
public record Conclude(
    Analysis file,
    Policy policy,
    Inspection inspection,
    String name,
    String sandbox,
    String limits) {

  /** The codes under which the policy withholds a document that was read. */
  public static final Set<String> POLICY_REASONS = Set.of("rule", "risk", "policy", "confirmed");

  /** The result, which is withheld if an earlier step or the policy says so. */
  public Outcome apply(@Nullable Withholding earlier, List<Outcome> attachments) {
    return conclude(earlier, attachments, true);
  }

  /** The result of a file whose conclusion ran out of time. Its hidden text is not searched. */
  public Outcome abandon(Withholding why, List<Outcome> attachments) {
    return conclude(why, attachments, false);
  }

  private Outcome conclude(
      @Nullable Withholding earlier, List<Outcome> attachments, boolean searchHidden) {
    Notes.Builder noted = file.notes().builder();
    noted.findings.addAll(0, inspection.findings());
    Source source = source(new OutsideStrings(file.origin(), noted));
    if (searchHidden) {
      Neutralise.scanHiddenText(file.origin(), policy.rules(), noted);
    }
    Notes notes = noted.build();
    List<Finding> findings =
        Findings.grouped(
            Stream.concat(notes.findings().stream(), notes.removals().stream().map(Findings::of))
                .toList());
    Checks checks = checks(findings);
    Withholding withheld = earlier == null ? objection(findings, checks, notes.risk()) : earlier;
    boolean prose = withheld == null && !policy.fieldsOnly();
    List<Document> documents = attachments.stream().map(Outcome::document).toList();
    var outcome =
        new Outcome(
            document(source, findings, checks, notes, documents, prose),
            file.origin().arrival().content(),
            evidence(notes),
            notes.paymentChanges(),
            inspection.sandboxMillis(),
            attachments);
    return withheld == null ? outcome : outcome.withheld(withheld.verdict(), withheld.reason());
  }

  private @Nullable Withholding objection(List<Finding> findings, Checks checks, double risk) {
    String sha256 = file.origin().digests().get(0);
    String remedy = " A reviewer can release it.";
    List<String> objections = policy.verdicts().objections(findings, checks);
    Withholding withheld = null;
    if (findings.stream().anyMatch(finding -> finding.action() == Finding.Action.QUARANTINED)) {
      withheld =
          Withholding.quarantined(
              "rule", "A rule that the operator set to quarantine matched." + remedy);
    } else if (policy.rules().exceedsThreshold(risk)) {
      withheld =
          Withholding.quarantined(
              "risk", "The injection risk is above the operator's threshold." + remedy);
    } else if (!objections.isEmpty()) {
      String with = String.join(", ", objections);
      withheld =
          Withholding.quarantined(
              "policy", "The operator withholds documents with: " + with + "." + remedy);
    } else if (policy.anyConfirmed() && policy.decisions().quarantined(sha256)) {
      withheld = new Withholding(Verdict.QUARANTINED, ReviewDecisions.CONFIRMED);
    }
    return withheld == null || policy.decisions().released(sha256) ? null : withheld;
  }

  private Source source(OutsideStrings strings) {
    Arrival arrival = file.origin().arrival();
    Arrival.Fetched fetched = arrival.fetched();
    int limit = fetched == null ? OutsideStrings.MAX_NAME : OutsideStrings.MAX_URL;
    UnaryOperator<String> checked =
        text ->
            strings.scanned(
                CheckPayment.masked(strings.visible(text), file),
                limit,
                Location.Part.NAME,
                policy.rules());
    // The name of submitted text is our own, so it needs no check.
    String shown = arrival.channel() == Channel.SCAN ? name : checked.apply(name);
    String url =
        fetched == null ? null : fetched.url().equals(name) ? shown : checked.apply(fetched.url());
    // Submitted text that was cut as it was written is no longer in the format that was detected.
    Format format = isRead() ? file.content().reading().format() : inspection.format();
    boolean received = arrival.refusal() == null;
    return new Source(
        arrival.channel(),
        policy.fieldsOnly() ? null : shown,
        policy.fieldsOnly() ? null : url,
        format == null ? null : format.mediaType(),
        received ? arrival.content().size() : null,
        received ? arrival.content().sha256() : null,
        arrival.receivedAt());
  }

  private boolean isRead() {
    return file.content() != CheckedContent.NONE;
  }

  private Checks checks(List<Finding> findings) {
    Reply.Reading reading = file.content().reading();
    boolean unread =
        !isRead() || findings.stream().anyMatch(finding -> finding.kind() == Finding.Kind.UNREAD);
    return new Checks(
        sandbox,
        limits,
        inspection.sandboxStart(),
        inspection.malware(),
        inspection.scanner(),
        reading.visibilityPartial() ? Checks.Extent.PARTIAL : Checks.Extent.FULL,
        unread ? Checks.Extent.PARTIAL : Checks.Extent.FULL,
        reading.ocr(),
        policy.rules().digest(),
        findings.stream().anyMatch(finding -> finding.rule().equals(Neutraliser.OUT_OF_TIME))
            ? Checks.Detection.PARTIAL
            : policy.rules().detection(),
        PageChecks.of(reading.page(), inspection.refusedRequests()));
  }

  private Document document(
      Source source,
      List<Finding> findings,
      Checks checks,
      Notes notes,
      List<Document> attachments,
      boolean prose) {
    Arrival arrival = file.origin().arrival();
    CheckedContent content = file.content();
    TextFormat format = content.reading().textFormat();
    MarkdownWriter.Written written = prose ? MarkdownWriter.write(content.blocks(), format) : null;
    String text = written == null ? null : written.text();
    if (text != null && arrival.channel() == Channel.SCAN && format != TextFormat.MARKDOWN) {
      text = InertText.of(text, format == TextFormat.JSON, notes.cuts());
    }
    Mail mail = content.mail();
    if (mail != null) {
      mail = prose ? mail.mapStrings(one -> CheckPayment.masked(one, file)) : mail.withoutProse();
    }
    return new Document(
        Document.SCHEMA,
        arrival.id(),
        Document.EXTERNAL,
        VerdictTable.delivered(findings, checks, attachments),
        null,
        1,
        source,
        arrival.context(),
        prose ? content.title() : null,
        mail,
        text,
        prose ? format : null,
        written == null ? List.of() : written.links(),
        file.extraction().fields(),
        findings,
        notes.risk() > 0 ? Math.round(notes.risk() * 1_000) / 1_000.0 : null,
        checks,
        attachments);
  }

  private Evidence evidence(Notes notes) {
    Reply.Reading reading = file.content().reading();
    return new Evidence(
        file.origin().arrival().name(),
        reading.title(),
        reading.mail(),
        reading.textFormat(),
        reading.blocks(),
        notes.removals(),
        notes.cuts(),
        file.extraction().handles(),
        file.origin().seen());
  }
}
