package dev.lazaret.wire;

/**
 * What happened while a web page was read.
 *
 * @param missingResources how many of the addresses that it asked for were refused or failed
 * @param collapsedSections how many tabs, accordions and the like were left closed
 * @param consentDismissed a consent dialog was closed by its least-consenting button
 * @param signIn the page is a sign-in form and little else
 */
public record PageNotes(
    int missingResources, int collapsedSections, boolean consentDismissed, boolean signIn) {
  public static final PageNotes NONE = new PageNotes(0, 0, false, false);

  /** The notes of a document that holds both pages. */
  public PageNotes and(PageNotes other) {
    return new PageNotes(
        missingResources + other.missingResources,
        collapsedSections + other.collapsedSections,
        consentDismissed || other.consentDismissed,
        signIn || other.signIn);
  }
}
