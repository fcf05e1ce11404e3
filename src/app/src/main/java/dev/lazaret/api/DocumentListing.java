package dev.lazaret.api;

import dev.lazaret.http.Request;
import dev.lazaret.settings.Timestamps;
import dev.lazaret.store.Catalogue;
import dev.lazaret.store.Summary;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A page of the documents that a task can read, newest first.
 *
 * @param next the cursor for the following page; absent on the last
 */
public record DocumentListing(List<Summary> documents, @Nullable String next) {
  static final List<String> PARAMETERS =
      List.of("mail", "sender", "thread", "since", "until", "cursor", "limit");

  /** What to list. */
  public record Query(Catalogue.TaskFilter filter, @Nullable String cursor, int limit) {
    static Query of(Request request) {
      var filter =
          new Catalogue.TaskFilter(
              RequestOptions.flag(request, "mail"),
              request.query("sender"),
              request.query("thread"),
              moment(request.query("since")),
              moment(request.query("until")));
      return new Query(
          filter, request.query("cursor"), RequestOptions.number(request, "limit", 1, 50));
    }
  }

  public static @Nullable Instant moment(@Nullable String text) {
    return text == null ? null : Timestamps.parse(text);
  }
}
