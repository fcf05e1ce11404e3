package dev.lazaret.pipeline;

import dev.lazaret.document.Context;
import dev.lazaret.document.Document;
import dev.lazaret.document.Reason;
import dev.lazaret.settings.Limits;
import dev.lazaret.store.Documents;
import dev.lazaret.wire.Failure;
import java.util.Optional;
import java.util.Set;

/** Decides whether a repeated request gets its stored result again, or is read anew. */
record Retries(Documents documents, Limits limits) {
  private static final Set<String> NOT_THE_FILES_FAULT =
      Set.of(
          Failure.WORKER_CRASHED.code(),
          Pipeline.INTERNAL_ERROR,
          "malware-scanner-unreachable",
          "profile");

  /**
   * Returns the result stored under the key. If another try could change it, frees the key instead.
   */
  Optional<Document> earlier(Context caller, String key) {
    Optional<Document> first = documents.byKey(caller, key);
    if (first.isPresent() && canChange(first.get())) {
      documents.releaseKey(first.get().id());
      return Optional.empty();
    }
    return first;
  }

  private boolean canChange(Document document) {
    Reason reason = document.reason();
    return (reason != null
            && (NOT_THE_FILES_FAULT.contains(reason.code())
                || reason.equals(FailureReasons.of(Failure.STALLED, limits))))
        || document.attachments().stream().anyMatch(this::canChange);
  }
}
