package dev.lazaret.worker.rtf;

import dev.lazaret.wire.RemovalRule;
import dev.lazaret.worker.FormatReader;
import dev.lazaret.worker.ReaderInput;
import dev.lazaret.worker.ReadingBuilder;
import java.util.function.Consumer;

/** Reads Rich Text Format 1.9 as a word processor shows it. */
public final class RtfReader implements FormatReader {
  @Override
  public void read(ReaderInput input, ReadingBuilder out) {
    var parser = new RtfParser(input.bytes());
    RtfStory.readDocument(parser.document(), out);
    String rest = parser.rest().replace("}", "");
    out.remove(RemovalRule.OUTSIDE_BODY, rest, "after the last brace");
  }

  /** Reads the body of an Outlook mail. HTML that is wrapped in it goes to {@code html}. */
  public static void readMailBody(byte[] rtf, Consumer<String> html, ReadingBuilder out) {
    RtfNode.Group document = new RtfParser(rtf).document();
    if (document.has("fromhtml")) {
      html.accept(EncapsulatedHtml.of(document));
    } else {
      RtfStory.readDocument(document, out);
    }
  }
}
