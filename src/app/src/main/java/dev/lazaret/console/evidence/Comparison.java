package dev.lazaret.console.evidence;

import static j2html.TagCreator.div;
import static j2html.TagCreator.each;

import dev.lazaret.console.ui.Ui;
import dev.lazaret.document.Document;
import dev.lazaret.document.Evidence;
import dev.lazaret.injection.InjectionRule;
import dev.lazaret.injection.Neutraliser;
import j2html.tags.DomContent;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Shows the original's text beside what the agent got, with the findings. This is the main part of
 * a document's page.
 */
public final class Comparison {
  private final Evidence evidence;
  private final List<FindingNote> notes;
  private final List<DocumentSection> sections;
  private final String fenced;
  private final String advice;

  /** A long document is shown in parts of about {@code size} characters. */
  public Comparison(Document document, Evidence evidence, int size) {
    this.evidence = evidence;
    notes = FindingNote.allOf(document, evidence);
    sections = DocumentSection.allOf(evidence.blocks(), notes, size);
    fenced = AgentPane.fenced(document);
    advice =
        document.attachments().isEmpty()
            ? "No rule fired, and nothing was removed."
            : "Each attachment has findings of its own.";
  }

  public int parts() {
    return sections.size();
  }

  /** Lists the parts, counted from 1, in which a passage was cut. */
  public List<Integer> partsWithCuts() {
    return IntStream.rangeClosed(1, parts())
        .filter(
            part -> sections.get(part - 1).notes().stream().anyMatch(note -> note.cut() != null))
        .boxed()
        .toList();
  }

  /** Lists the pages on which a part has findings, or its first page if it has none. */
  public List<Integer> pages(int part) {
    DocumentSection section = sections.get(part - 1);
    List<Integer> marked =
        section.notes().stream()
            .map(FindingNote::page)
            .filter(Objects::nonNull)
            .distinct()
            .sorted()
            .toList();
    return marked.isEmpty()
        ? List.of(
            section.slices().stream()
                .map(slice -> slice.block().place().page())
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(1))
        : marked;
  }

  /**
   * One part, counted from 1.
   *
   * @param prefix of the ids in it, where a page shows several documents
   * @param actions what the reader can do about a note
   */
  public DomContent render(
      int part, String prefix, Neutraliser rules, Function<FindingNote, DomContent> actions) {
    DocumentSection section = sections.get(part - 1);
    var anchors = new Anchors(prefix);
    DomContent original = new OriginalPane(evidence, section, anchors).render(part == 1);
    Map<String, String> descriptions =
        rules.rules().stream()
            .collect(Collectors.toMap(InjectionRule::id, InjectionRule::description));
    boolean unread = evidence.blocks().isEmpty() && evidence.removals().isEmpty();
    return div(
            pane(
                "Original",
                "with what was taken out",
                original,
                unread
                    ? Ui.empty(
                        "No text was read",
                        "The file was withheld unread, or holds only attachments.")
                    : each()),
            pane(
                "What the agent got",
                "in its fence",
                AgentPane.render(
                    DocumentSection.share(fenced, part - 1, parts()), part == 1, part == parts())),
            Ui.cardWith(
                "Findings",
                Ui.muted(
                    parts() == 1
                        ? Ui.number(notes.size())
                        : section.notes().size() + " of " + Ui.number(notes.size())),
                div(section.notes().isEmpty()
                        ? Ui.empty("Nothing was found here", advice)
                        : new NoteList(anchors, descriptions, actions).render(section.notes()))
                    .withClass("scrolls")))
        .withClass("comparison");
  }

  private static DomContent pane(String name, String hint, DomContent... content) {
    return Ui.cardWith(
        name,
        Ui.muted(hint),
        div(content)
            .withClass("pane scrolls")
            .withTabindex(0)
            .attr("role", "region")
            .attr("aria-label", name));
  }
}
