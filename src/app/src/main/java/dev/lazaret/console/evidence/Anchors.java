package dev.lazaret.console.evidence;

import static j2html.TagCreator.a;
import static j2html.TagCreator.span;

import j2html.tags.DomContent;
import j2html.tags.specialized.ATag;
import java.util.HashSet;
import java.util.Set;

/** The numbers that lead from a place in the original to its note, and back. */
final class Anchors {
  private final String prefix;
  private final Set<Integer> placed = new HashSet<>();

  /** The prefix keeps the documents of one report apart. */
  Anchors(String prefix) {
    this.prefix = prefix;
  }

  DomContent inText(FindingNote note) {
    return number(note, "#" + ofNote(note))
        .withCondId(placed.add(note.number()), prefix + "at-" + note.number());
  }

  /** Call once the original is rendered, since only a note that was placed there leads anywhere. */
  DomContent inList(FindingNote note) {
    return placed.contains(note.number())
        ? number(note, "#" + prefix + "at-" + note.number())
        : span(String.valueOf(note.number())).withClass("number " + note.tone().code());
  }

  String ofNote(FindingNote note) {
    return prefix + "note-" + note.number();
  }

  private static ATag number(FindingNote note, String target) {
    return a(String.valueOf(note.number()))
        .withHref(target)
        .withClass("number " + note.tone().code())
        .attr("aria-label", "Finding " + note.number());
  }
}
