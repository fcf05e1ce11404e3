package dev.lazaret.console;

import static j2html.TagCreator.each;
import static j2html.TagCreator.nav;

import dev.lazaret.store.Page;
import j2html.tags.DomContent;

/** The links under a list that is read by cursor. */
final class Pager {
  private Pager() {}

  static DomContent of(ConsoleUrl first, Params query, Page<?> page) {
    boolean later = query.optional("after") != null;
    return !later && page.next() == null
        ? each()
        : nav(
                later ? first.asButton("← Newest") : null,
                page.next() == null
                    ? null
                    : first.with("after", page.next()).asButton("Older →").withRel("next"))
            .withClass("pager")
            .attr("aria-label", "Pages");
  }
}
