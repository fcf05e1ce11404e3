package dev.lazaret.pipeline;

import dev.lazaret.analysis.Policy;
import dev.lazaret.egress.FetchScope;
import dev.lazaret.store.StoredEvidence;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/**
 * What stays the same while an arrival and its members go through the routes.
 *
 * @param scope what a fetch, or a fetched page, may ask the network for
 * @param pays charges a fetched page's bytes to its task, or says that its budget is too small
 * @param stored in a replay, what the store has of the file in hand
 */
record IngestContext(
    Handling handling,
    Policy policy,
    TreeBudget budget,
    @Nullable FetchScope scope,
    LongPredicate pays,
    @Nullable StoredEvidence stored) {

  IngestContext replaying(StoredEvidence file) {
    return new IngestContext(handling, policy, budget, null, pays, file);
  }
}
