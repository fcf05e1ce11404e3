package dev.lazaret.sandbox;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lazaret.wire.Block;
import dev.lazaret.wire.Box;
import dev.lazaret.wire.Cell;
import dev.lazaret.wire.Failure;
import dev.lazaret.wire.Format;
import dev.lazaret.wire.OutsideBytes;
import dev.lazaret.wire.Place;
import dev.lazaret.wire.Reply;
import dev.lazaret.wire.Span;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ReplyRoundTripTest {
  @Test
  void everyKindOfPartArrivesUnchanged() throws IOException {
    Reply.Reading sent = Replies.ofEveryPart();

    assertThat(Replies.read(Replies.encode(sent)))
        .usingRecursiveComparison()
        .withEqualsForType((a, b) -> a.sha256().equals(b.sha256()), OutsideBytes.class)
        .isEqualTo(sent);
  }

  @Test
  void aFailureArrivesAsItsCode() throws IOException {
    var sent = new Reply.Failed(Failure.INTERNAL_ERROR, Format.PDF, "its place");

    assertThat(Replies.read(Replies.encode(sent))).isEqualTo(sent);
  }

  @Test
  void blocksLargerThanAPartArriveWhole() throws IOException {
    List<Block> blocks =
        List.of(
            Block.paragraph("before", Place.NOWHERE),
            new Block.Table(
                IntStream.range(0, 9_000).mapToObj(row -> List.of(Cell.of("r" + row))).toList(),
                Place.onSheet(1)),
            new Block.Code(
                IntStream.range(0, 9_000).mapToObj(line -> Span.of(line + "\n")).toList(),
                Place.NOWHERE),
            Block.paragraph("after", Place.NOWHERE));

    assertThat(crossed(blocks)).isEqualTo(blocks);
  }

  @Test
  void oneVeryLongSpanKeepsItsText() throws IOException {
    String text = "a" + "😀".repeat(5_000_000);

    assertThat(crossed(List.of(Block.paragraph(text, Place.NOWHERE))).get(0).text().equals(text))
        .isTrue();
  }

  @Test
  void anAuthorsAbsurdNumbersDoNotCostTheDocument() throws IOException {
    var nowhere = List.of(new Span("x", null, new Box(Float.NaN, 0, 1e30f, 1)));
    var plain = List.of(Span.of("x"));

    assertThat(
            crossed(
                List.of(
                    new Block.Heading(9, nowhere, Place.NOWHERE),
                    new Block.ListItem(500, null, plain, Place.NOWHERE),
                    new Block.Table(List.of(List.of(new Cell(plain, 0, -1))), Place.NOWHERE))))
        .containsExactly(
            new Block.Heading(6, plain, Place.NOWHERE),
            new Block.ListItem(32, null, plain, Place.NOWHERE),
            new Block.Table(List.of(List.of(new Cell(plain, 1, 1))), Place.NOWHERE));
  }

  private static List<Block> crossed(List<Block> blocks) throws IOException {
    return ((Reply.Reading) Replies.read(Replies.encode(Replies.of(blocks)))).blocks();
  }
}
