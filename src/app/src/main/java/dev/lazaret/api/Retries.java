package dev.lazaret.api;

import dev.lazaret.document.Document;
import dev.lazaret.document.Reason;
import dev.lazaret.pipeline.FailureReasons;
import dev.lazaret.pipeline.Pipeline;
import dev.lazaret.settings.Limits;
import dev.lazaret.wire.Failure;
import java.util.Set;

/** Tells the results that another try can change, and that therefore do not use up their key. */
final class Retries {
  private static final Set<String> OUR_DOING =
      Set.of(
          Failure.WORKER_CRASHED.code(),
          Pipeline.INTERNAL_ERROR,
          "malware-scanner-unreachable",
          "profile");

  private Retries() {}

  static boolean canChange(Document document, Limits limits) {
    Reason reason = document.reason();
    return (reason != null
            && (OUR_DOING.contains(reason.code())
                || reason.equals(FailureReasons.of(Failure.STALLED, limits))))
        || document.attachments().stream().anyMatch(member -> canChange(member, limits));
  }
}
