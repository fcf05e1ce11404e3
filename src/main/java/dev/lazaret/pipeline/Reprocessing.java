package dev.lazaret.pipeline;

import dev.lazaret.access.Actor;
import dev.lazaret.document.Context;
import dev.lazaret.document.Document;
import dev.lazaret.document.Outcome;
import dev.lazaret.egress.FetchScope;
import dev.lazaret.egress.HostPatterns;
import dev.lazaret.settings.Misuse;
import dev.lazaret.store.Revision;
import dev.lazaret.store.StoredArrival;
import java.util.List;

/** Runs stored originals again: with today's readers and rules, or after a release. */
public record Reprocessing(Station station) {
  /**
   * Adds a revision to the arrival that holds the document, and returns that arrival's document.
   */
  public Document run(String id, Revision.Cause cause, Actor by) {
    StoredArrival stored =
        station
            .store()
            .evidence()
            .arrival(id, by)
            .orElseThrow(
                () ->
                    new Misuse(
                        "The original of " + id + " has expired or was purged. Ingest it again."));
    // An outage must not replace a good revision with a withheld one.
    Handling handling = station.pipeline().localHandling(stored.options()).retryingOutages();
    Outcome outcome =
        station
            .pipeline()
            .examine(stored.arrival(), handling, styleSheetScope(stored.arrival().context()));
    return station.store().documents().revise(stored, outcome, cause, by);
  }

  private FetchScope styleSheetScope(Context context) {
    List<String> hosts =
        context.task().equals(Context.LOCAL_TASK)
            ? HostPatterns.ANY
            : station
                .store()
                .tasks()
                .find(context.task())
                .map(task -> task.boundary().hosts())
                .orElse(List.of());
    return FetchScope.styleSheetsFrom(context, hosts);
  }
}
