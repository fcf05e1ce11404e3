package dev.lazaret.console.evidence;

import static j2html.TagCreator.div;
import static j2html.TagCreator.each;
import static j2html.TagCreator.mark;
import static j2html.TagCreator.span;

import dev.lazaret.console.ui.EscapedText;
import dev.lazaret.console.ui.Ui;
import dev.lazaret.document.Document;
import dev.lazaret.document.Fence;
import dev.lazaret.injection.Neutraliser;
import j2html.tags.DomContent;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;

/** Shows the fenced text that an agent gets, with the placeholders for removed text marked. */
public final class AgentPane {
  private AgentPane() {}

  /** The document's own fence. Each attachment has another, which its own page shows. */
  static String fenced(Document document) {
    return Fence.render(document.withoutAttachments());
  }

  static DomContent render(String share, boolean first, boolean last) {
    int start = first ? share.indexOf("\n\n") + 1 : 0;
    int end = last ? Math.max(start, share.lastIndexOf('\n', share.length() - 2)) : share.length();
    return div(
            span(marks(share.substring(0, start))).withClass("muted"),
            marks(share.substring(start, end)),
            Ui.muted(share.substring(end)))
        .withClass("verbatim");
  }

  public static DomContent marks(String delivered) {
    List<DomContent> pieces = new ArrayList<>();
    Matcher standIn = HighlightedText.STAND_IN.matcher(delivered);
    int end = 0;
    while (standIn.find()) {
      pieces.add(EscapedText.prose(delivered.substring(end, standIn.start())));
      pieces.add(
          mark(EscapedText.prose(standIn.group()))
              .withClass(standIn.group().equals(Neutraliser.MARK) ? "bad" : "warn"));
      end = standIn.end();
    }
    pieces.add(EscapedText.prose(delivered.substring(end)));
    return each(pieces.stream());
  }
}
