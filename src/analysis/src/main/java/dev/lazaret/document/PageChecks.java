package dev.lazaret.document;

import dev.lazaret.wire.PageNotes;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How the reading of a web page went. It names no address, since an address is the author's text.
 *
 * @param missingResources how many of the addresses that the page asked for gave nothing
 * @param refused the host's own count of the requests that it refused or that failed, by reason
 * @param collapsedSections how many tabs, accordions and the like were left closed
 * @param signIn the page is a sign-in form and little else
 */
public record PageChecks(
    int missingResources,
    Map<String, Integer> refused,
    int collapsedSections,
    boolean consentDismissed,
    boolean signIn) {

  /** Absent where there is nothing to tell. */
  public static @Nullable PageChecks of(PageNotes notes, Map<String, Integer> refused) {
    return notes.equals(PageNotes.NONE) && refused.isEmpty()
        ? null
        : new PageChecks(
            notes.missingResources(),
            refused,
            notes.collapsedSections(),
            notes.consentDismissed(),
            notes.signIn());
  }

  public PageNotes notes() {
    return new PageNotes(missingResources, collapsedSections, consentDismissed, signIn);
  }
}
