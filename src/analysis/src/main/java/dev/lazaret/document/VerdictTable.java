package dev.lazaret.document;

import dev.lazaret.document.Finding.Kind;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/**
 * The one table from findings and checks to a verdict. The section {@code verdicts} of the settings
 * can only make it stricter.
 *
 * @param withhold names kinds of finding, and the conditions below, that quarantine a document
 */
public record VerdictTable(List<String> withhold) {
  public static final VerdictTable DEFAULT = new VerdictTable(List.of());

  private static final String PARTIAL_VISIBILITY = "partial-visibility";
  private static final String PARTIAL_READ = "partial-read";
  private static final String NO_MALWARE_SCAN = "no-malware-scan";

  /** The verdict of a document that is delivered. */
  public static Verdict delivered(
      List<Finding> findings, Checks checks, List<Document> attachments) {
    Verdict ofChecks =
        checks.visibility() == Checks.Extent.PARTIAL ? Verdict.SANITIZED : Verdict.CLEAN;
    return Stream.concat(
            findings.stream().map(finding -> forKind(finding.kind())),
            attachments.stream().map(Document::verdict))
        .map(verdict -> verdict.withheld() ? Verdict.FLAGGED : verdict)
        .reduce(ofChecks, (one, other) -> one.compareTo(other) >= 0 ? one : other);
  }

  public static Verdict forKind(Kind kind) {
    return switch (kind) {
      case FIELD_OMITTED, REQUEST -> Verdict.CLEAN;
      case HIDDEN_TEXT, ACTIVE_CONTENT, SECRET -> Verdict.SANITIZED;
      case INJECTION, PAYMENT_CHANGE, SENDER, FIELD_MISMATCH, UNREAD -> Verdict.FLAGGED;
      case MALWARE -> Verdict.QUARANTINED;
    };
  }

  /** The entries of {@link #withhold} that apply to a document. */
  public List<String> objections(List<Finding> findings, Checks checks) {
    Stream<String> conditions =
        Stream.of(
            checks.visibility() == Checks.Extent.PARTIAL ? PARTIAL_VISIBILITY : "",
            checks.read() == Checks.Extent.PARTIAL ? PARTIAL_READ : "",
            checks.malware() == Checks.Malware.NOT_CONFIGURED ? NO_MALWARE_SCAN : "");
    return Stream.concat(findings.stream().map(finding -> finding.kind().code()), conditions)
        .filter(withhold::contains)
        .distinct()
        .sorted(Comparator.naturalOrder())
        .toList();
  }
}
