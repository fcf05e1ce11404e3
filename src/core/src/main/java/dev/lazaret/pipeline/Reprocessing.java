package dev.lazaret.pipeline;

import dev.lazaret.access.Actor;
import dev.lazaret.document.Document;
import dev.lazaret.document.Finding;
import dev.lazaret.document.Outcome;
import dev.lazaret.error.UsageException;
import dev.lazaret.load.MemoryBudget;
import dev.lazaret.store.ReviewItem;
import dev.lazaret.store.ReviewQueue;
import dev.lazaret.store.Revision;
import dev.lazaret.store.Store;
import dev.lazaret.store.StoredArrival;
import dev.lazaret.wire.Spools;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Runs stored originals again: with today's readers and rules, or after a release. */
public record Reprocessing(Pipeline pipeline, Store store) {
  /**
   * The result of a release.
   *
   * @param document the item's document in its new revision, or the withheld one around it
   * @param shortfall why agents still do not get what was released
   */
  public record Release(Document document, @Nullable String shortfall) {}

  /** Releases an item and revises its document. If that fails, the item is open again. */
  public Release release(long id, String sha256, @Nullable String reason, Actor by) {
    ReviewQueue queue = store.review();
    ReviewItem item = queue.resolve(id, ReviewItem.State.RELEASED, sha256, reason, by);
    Document whole;
    try {
      whole = run(item.document(), Revision.Cause.RELEASE, by);
    } catch (RuntimeException failure) {
      queue.reverse(id, "The original could not be read again.", by);
      throw failure;
    }
    Document now = partOf(whole, item.document()).orElse(whole);
    return new Release(now, shortfall(item, now));
  }

  private static Optional<Document> partOf(Document whole, String id) {
    return whole.id().equals(id)
        ? Optional.of(whole)
        : whole.attachments().stream().flatMap(part -> partOf(part, id).stream()).findFirst();
  }

  private static @Nullable String shortfall(ReviewItem item, Document now) {
    String start = "The decision is recorded, but agents get nothing new. ";
    if (now.reason() != null) {
      return start
          + "This document, or one around it, is "
          + now.verdict().code()
          + ": "
          + now.reason().message();
    }
    if (!now.id().equals(item.document())) {
      return start + "The attachment is no longer part of the document.";
    }
    boolean masked =
        item.kind() == ReviewItem.Kind.PAYMENT_CHANGE
            && now.findings().stream()
                .anyMatch(
                    one ->
                        one.kind() == Finding.Kind.PAYMENT_CHANGE
                            && one.action() == Finding.Action.MASKED);
    return masked ? start + "Another item about this document keeps its details masked." : null;
  }

  /**
   * Adds a revision to the arrival that holds the document, and returns that arrival's document.
   */
  public Document run(String id, Revision.Cause cause, Actor by) {
    try (var unused = Spools.open();
        var unusedShare = MemoryBudget.HEAP.open()) {
      StoredArrival stored =
          store
              .evidence()
              .arrival(id, by)
              .orElseThrow(
                  () ->
                      new UsageException(
                          "The original of "
                              + id
                              + " has expired or was purged. Ingest it again."));
      // An outage must not replace a good revision with a withheld one.
      Handling handling = pipeline.localHandling(stored.options()).retryingOutages();
      Outcome outcome =
          pipeline.examine(
              stored.arrival(),
              handling,
              new TaskScopes(store).ofStored(stored.arrival().context()));
      return store.documents().revise(stored, outcome, cause, by);
    }
  }
}
