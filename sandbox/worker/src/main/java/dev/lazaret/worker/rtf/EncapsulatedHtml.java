package dev.lazaret.worker.rtf;

import dev.lazaret.worker.rtf.RtfFormatting.Property;
import dev.lazaret.worker.rtf.RtfNode.Group;
import dev.lazaret.worker.rtf.RtfNode.Word;

/** Recovers the HTML that Outlook wraps in RTF (MS-OXRTFEX), and shows in place of the RTF. */
final class EncapsulatedHtml extends RtfVisitor {
  private final StringBuilder html = new StringBuilder();

  private EncapsulatedHtml(RtfHeaderTables definitions) {
    super(definitions);
  }

  static String of(Group document) {
    var visitor = new EncapsulatedHtml(new RtfHeaderTables(document));
    visitor.walk(document);
    return visitor.html.toString();
  }

  @Override
  void text(String text) {
    if (!formatting.is(Property.NOT_HTML)) {
      html.append(text);
    }
  }

  @Override
  void control(Word word) {
    if (word.name().equals("par")) {
      text("\n");
    }
  }

  @Override
  void destination(String name, Group content) {
    if (name.equals("htmltag")) {
      // Markup is in the document's code page, and counts wherever it stands.
      formatting = formatting.with(new Word("htmlrtf", 0)).with(new Word("f", Integer.MAX_VALUE));
      walk(content);
    } else if (name.equals("field")) {
      content.group("fldrslt").map(Group::content).ifPresent(this::walk);
    }
  }
}
