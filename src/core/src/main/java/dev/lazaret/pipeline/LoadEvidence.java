package dev.lazaret.pipeline;

import dev.lazaret.analysis.Analysis;
import dev.lazaret.analysis.Conclude;
import dev.lazaret.analysis.Inspection;
import dev.lazaret.analysis.Origin;
import dev.lazaret.analysis.Withholding;
import dev.lazaret.document.Checks;
import dev.lazaret.document.Document;
import dev.lazaret.document.Evidence;
import dev.lazaret.document.Finding;
import dev.lazaret.document.PageChecks;
import dev.lazaret.document.Reason;
import dev.lazaret.store.StoredEvidence;
import dev.lazaret.wire.Format;
import dev.lazaret.wire.Inflated;
import dev.lazaret.wire.PageNotes;
import dev.lazaret.wire.Reply;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Stands in for the scanner and the sandbox in a replay. Rules never change what a worker reads, so
 * the stored evidence serves as its reply.
 */
final class LoadEvidence {
  private LoadEvidence() {}

  static Stage apply(Stage.Stored file) {
    StoredEvidence loaded = Objects.requireNonNull(file.context().stored());
    Document stored = loaded.document();
    Evidence evidence = loaded.evidence();
    Checks checks = stored.checks();
    PageChecks page = checks.page();
    var inspection =
        Inspection.scanned(checks.malware(), checks.scanner())
            .withRefused(page == null ? Map.of() : page.refused());
    var reading =
        new Reply.Reading(
            Stream.of(Format.values())
                .filter(format -> format.mediaType().equals(stored.source().mediaType()))
                .findFirst()
                .orElse(Format.TEXT),
            evidence.textFormat(),
            evidence.title(),
            evidence.blocks(),
            evidence.removals(),
            List.of(),
            evidence.mail(),
            List.of(),
            List.of(),
            checks.visibility() == Checks.Extent.PARTIAL,
            checks.ocr(),
            Inflated.NOTHING,
            page == null ? PageNotes.NONE : page.notes());
    Origin origin = evidence.seen().host() == null ? file.origin().withoutHost() : file.origin();
    Reason reason = fixedReason(stored);
    return reason == null
        ? new Stage.Read(file.context(), origin, inspection, reading)
        : file.withheld(new Withholding(stored.verdict(), reason), inspection);
  }

  /** Returns why a document was withheld, if no change of the rules could deliver it. */
  static @Nullable Reason fixedReason(Document stored) {
    Reason reason = stored.reason();
    return reason == null || Conclude.POLICY_REASONS.contains(reason.code()) ? null : reason;
  }

  static String digestOf(StoredEvidence stored) {
    return Objects.requireNonNullElse(stored.document().source().sha256(), "");
  }

  /**
   * In a replay, gives a step's findings as they were stored. No rule decides them, and they depend
   * on fields and records that may have changed since.
   */
  static Analysis storedFindings(Finding.Kind kind, Analysis analysis, IngestContext context) {
    StoredEvidence stored = context.stored();
    return stored == null ? analysis : analysis.withFindings(kind, stored.document().findings());
  }
}
