package dev.lazaret.worker.office;

import dev.lazaret.wire.Block;
import dev.lazaret.wire.Place;
import dev.lazaret.wire.Span;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a paragraph is.
 *
 * @param heading its level from 1, or 0
 * @param depth its depth in a list from 0, or -1
 */
public record ParagraphRole(int heading, int depth, @Nullable Integer number) {
  public static final ParagraphRole BODY = new ParagraphRole(0, -1, null);

  public static ParagraphRole heading(int level) {
    return new ParagraphRole(Math.max(1, Math.min(6, level)), -1, null);
  }

  public static ParagraphRole item(int depth, @Nullable Integer number) {
    return new ParagraphRole(
        0, Math.max(0, Math.min(8, depth)), number == null || number < 0 ? null : number);
  }

  Block.Prose block(List<Span> spans, Place place) {
    if (heading > 0) {
      return new Block.Heading(heading, spans, place);
    }
    return depth < 0
        ? new Block.Paragraph(spans, place)
        : new Block.ListItem(depth, number, spans, place);
  }
}
