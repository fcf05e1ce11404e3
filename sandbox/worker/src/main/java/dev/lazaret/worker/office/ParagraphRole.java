package dev.lazaret.worker.office;

import dev.lazaret.wire.Block;
import dev.lazaret.wire.Place;
import dev.lazaret.wire.Span;
import dev.lazaret.worker.Units;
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
    return new ParagraphRole(Units.clamp(level, 1, 6), -1, null);
  }

  public static ParagraphRole item(int depth, @Nullable Integer number) {
    return new ParagraphRole(
        0, Units.clamp(depth, 0, 8), number == null || number < 0 ? null : number);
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
