package dev.lazaret.pipeline;

import dev.lazaret.access.Boundary;
import dev.lazaret.access.Task;
import dev.lazaret.document.Context;
import dev.lazaret.egress.FetchScope;
import dev.lazaret.store.Store;
import java.util.Objects;

/** Turns a task's boundary into what egress may do for it. */
public record TaskScopes(Store store) {
  public FetchScope of(Task task) {
    return of(
        task.context(),
        task.boundary(),
        Objects.requireNonNullElse(store.tasks().left(task).bytes(), Long.MAX_VALUE));
  }

  /** For a person who has a stored page read again. That spends nothing of the task's budget. */
  public FetchScope ofStored(Context context) {
    if (context.task().equals(Context.LOCAL_TASK)) {
      return FetchScope.typedBy(context);
    }
    Boundary boundary =
        store.tasks().find(context.task()).map(Task::boundary).orElse(Boundary.NARROWEST);
    return of(context, boundary, Long.MAX_VALUE);
  }

  private FetchScope of(Context context, Boundary boundary, long maxBytes) {
    return new FetchScope(
        context,
        boundary.hosts(),
        url -> store.provenance().exempts(context, url),
        boundary.strict(),
        boundary.confidentialTerms(),
        true,
        maxBytes);
  }
}
