package dev.lazaret.worker.text;

import dev.lazaret.wire.Place;
import dev.lazaret.wire.RemovalRule;
import dev.lazaret.worker.ReadingBuilder;
import java.util.ArrayList;
import java.util.List;
import org.commonmark.node.AbstractVisitor;
import org.commonmark.node.Image;
import org.commonmark.node.SourceSpan;
import org.commonmark.parser.IncludeSourceSpans;
import org.commonmark.parser.Parser;

/** Takes the inline images out of Markdown source, so that the rest can stay as it is written. */
final class MarkdownImages extends AbstractVisitor {
  private final String source;
  private final StringBuilder rest = new StringBuilder();
  private final List<String> images = new ArrayList<>();
  private final List<String> targets = new ArrayList<>();
  private int copied;

  MarkdownImages(String source) {
    this.source = source;
    Parser.builder()
        .includeSourceSpans(IncludeSourceSpans.BLOCKS_AND_INLINES)
        .build()
        .parse(source)
        .accept(this);
    rest.append(source, copied, source.length());
  }

  /**
   * An image whose target is defined elsewhere stays, because its definition would be left over.
   */
  @Override
  public void visit(Image image) {
    List<SourceSpan> spans = image.getSourceSpans();
    if (spans.size() == 1) {
      int start = spans.get(0).getInputIndex();
      int end = start + spans.get(0).getLength();
      if (source.charAt(end - 1) == ')') {
        rest.append(source, copied, start);
        copied = end;
        images.add(source.substring(start, end));
        targets.add(image.getDestination());
      }
    }
  }

  /** Whether images were found, and were all the markup that a renderer would act on. */
  boolean areTheOnlyMarkup() {
    return !images.isEmpty() && !new LiveMarkup(rest.toString()).isPresent();
  }

  void readRest(ReadingBuilder out) {
    for (int i = 0; i < images.size(); i++) {
      out.remove(RemovalRule.ALT_TEXT, Place.NOWHERE, images.get(i), "image");
      out.remove(RemovalRule.REMOTE_IMAGE, Place.NOWHERE, "", targets.get(i));
    }
    PlainText.add(rest.toString().strip(), out);
  }
}
