package dev.lazaret.console.evidence;

import static j2html.TagCreator.blockquote;
import static j2html.TagCreator.code;
import static j2html.TagCreator.details;
import static j2html.TagCreator.div;
import static j2html.TagCreator.each;
import static j2html.TagCreator.li;
import static j2html.TagCreator.ol;
import static j2html.TagCreator.p;
import static j2html.TagCreator.strong;
import static j2html.TagCreator.summary;
import static j2html.TagCreator.text;

import dev.lazaret.console.ui.EscapedText;
import dev.lazaret.console.ui.Ui;
import dev.lazaret.document.Cut;
import dev.lazaret.document.Finding;
import dev.lazaret.wire.RemovalRule;
import j2html.tags.DomContent;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * Lists the findings beside the text. Removals are grouped by their reason, and every other finding
 * stands alone.
 */
record NoteList(
    Anchors anchors, Map<String, String> descriptions, Function<FindingNote, DomContent> actions) {
  private static final int LONGEST_QUOTE = 280;

  DomContent render(List<FindingNote> notes) {
    Map<RemovalRule, List<FindingNote>> removals = new LinkedHashMap<>();
    List<DomContent> items = new ArrayList<>();
    for (FindingNote note :
        notes.stream().sorted(Comparator.comparingInt(FindingNote::number)).toList()) {
      if (note.removal() == null) {
        items.add(single(note));
      } else {
        removals.computeIfAbsent(note.removal().rule(), rule -> new ArrayList<>()).add(note);
      }
    }
    removals.forEach((rule, group) -> items.add(group(rule, group)));
    return ol(each(items.stream())).withClass("notes");
  }

  private DomContent single(FindingNote note) {
    Finding finding = note.finding();
    Cut cut = note.cut();
    String about = finding.message() != null ? finding.message() : descriptions.get(finding.rule());
    String done =
        finding.action() == Finding.Action.OBSERVED ? "on trial" : finding.action().code();
    return li(
            div(
                    anchors.inList(note),
                    strong(Ui.words(finding.kind())),
                    Ui.muted(cut != null && cut.hidden() ? "in hidden text" : done))
                .withClass("caption"),
            div(
                code(finding.rule()),
                finding.field() == null ? null : text(" in " + finding.field())),
            about == null ? null : p(EscapedText.prose(about)),
            note.text().isEmpty()
                ? null
                : blockquote(EscapedText.brief(note.text(), LONGEST_QUOTE)),
            p(note.place()
                    + (cut != null && finding.kind() == Finding.Kind.INJECTION
                        ? " · score " + Ui.score(cut.score())
                        : ""))
                .withClass("muted"),
            actions.apply(note))
        .withId(anchors.ofNote(note));
  }

  private DomContent group(RemovalRule rule, List<FindingNote> notes) {
    FindingNote first = notes.get(0);
    DomContent kind = strong(Ui.words(first.finding().kind()));
    DomContent advice = first.finding().message() == null ? each() : p(first.finding().message());
    if (notes.size() == 1) {
      return li(
              div(anchors.inList(first), kind, Ui.muted(first.place())).withClass("caption"),
              p(RemovalExplanations.of(rule)),
              advice)
          .withId(anchors.ofNote(first));
    }
    return li(
        details(
            summary(kind, Ui.muted("× " + notes.size()), p(RemovalExplanations.of(rule)))
                .withClass("caption"),
            advice,
            each(
                notes,
                note ->
                    div(anchors.inList(note), Ui.muted(note.place()))
                        .withId(anchors.ofNote(note))
                        .withClass("caption"))));
  }
}
