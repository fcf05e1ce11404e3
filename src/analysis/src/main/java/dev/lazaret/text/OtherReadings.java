package dev.lazaret.text;

import dev.lazaret.wire.Block;
import dev.lazaret.wire.Notation;
import dev.lazaret.wire.Span;
import dev.lazaret.wire.SpanStyle;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * The ways to read styled text other than as its letters in a row. An agent sees where a style
 * starts, and passes over struck words, so a check of the letters alone could miss what it reads.
 */
public enum OtherReadings {
  /** A space stands wherever the style changes inside a word. */
  APART(OtherReadings::apart),

  /** The struck text is left out. */
  IN_FORCE(
      spans ->
          spans.stream().anyMatch(span -> span.style().struck()) ? Notation.inForce(spans) : spans);

  private final UnaryOperator<List<Span>> change;

  OtherReadings(UnaryOperator<List<Span>> change) {
    this.change = change;
  }

  /** Returns the blocks in this reading; the same list if that changes nothing. */
  public List<Block> of(List<Block> blocks) {
    if (blocks.stream().noneMatch(OtherReadings::isStyled)) {
      return blocks;
    }
    List<Block> read = blocks.stream().map(block -> block.mapSpans(change)).toList();
    return read.equals(blocks) ? blocks : read;
  }

  /** Returns the blocks, but in another reading wherever a check has edited that reading. */
  public static List<Block> withEdits(List<Block> blocks, List<Block> reading, List<Block> edited) {
    List<Block> result = new ArrayList<>(blocks);
    for (int i = 0; i < result.size(); i++) {
      if (!edited.get(i).equals(reading.get(i))) {
        result.set(i, edited.get(i));
      }
    }
    return result;
  }

  private static boolean isStyled(Block block) {
    return SpanRuns.of(block).anyMatch(spans -> !Notation.isPlain(spans));
  }

  private static List<Span> apart(List<Span> spans) {
    List<Span> apart = new ArrayList<>();
    SpanStyle style = SpanStyle.PLAIN;
    boolean inWord = false;
    for (Span span : spans) {
      String text = span.text();
      if (!text.isEmpty()) {
        if (inWord && span.style() != style && Character.isLetterOrDigit(text.charAt(0))) {
          apart.add(Span.of(" "));
        }
        style = span.style();
        inWord = Character.isLetterOrDigit(text.charAt(text.length() - 1));
      }
      apart.add(span);
    }
    return apart;
  }
}
