package dev.lazaret.analysis;

import dev.lazaret.document.Finding;
import dev.lazaret.fields.Extraction;
import dev.lazaret.fields.Profile;
import dev.lazaret.fields.RequestedItems;
import java.util.List;

/**
 * What is known about one file so far. Each step is a function from one of these and a {@link
 * Policy} to the next, and {@link Conclude} turns the last into the result.
 *
 * @param changeRequested this file, or another part of its mail, asks to change bank details
 */
public record Analysis(
    Origin origin,
    CheckedContent content,
    Notes notes,
    boolean changeRequested,
    Extraction extraction) {

  /** The analysis of a file that has not been read. */
  public static Analysis unread(Origin origin) {
    var notes = Notes.NONE.builder();
    if (origin.text() != null) {
      notes.removals.addAll(origin.text().removals());
    }
    return new Analysis(origin, CheckedContent.NONE, notes.build(), false, Extraction.NONE);
  }

  Analysis with(CheckedContent changed, Notes.Builder noted) {
    return new Analysis(origin, changed, noted.build(), changeRequested, extraction);
  }

  /** The same with the rows of its lists matched to the goods that the caller looks for. */
  public Analysis matchedTo(List<String> items, Profile profile) {
    return new Analysis(
        origin, content, notes, changeRequested, RequestedItems.match(items, profile, extraction));
  }

  public Analysis withChangeRequested() {
    return new Analysis(origin, content, notes, true, extraction);
  }

  /** The same with the findings of one kind replaced by those of that kind in another list. */
  public Analysis withFindings(Finding.Kind kind, List<Finding> from) {
    var noted = notes.builder();
    noted.findings.removeIf(finding -> finding.kind() == kind);
    from.stream().filter(finding -> finding.kind() == kind).forEach(noted.findings::add);
    return with(content, noted);
  }
}
