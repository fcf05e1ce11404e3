package dev.lazaret.document;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lazaret.wire.Block;
import dev.lazaret.wire.Cell;
import dev.lazaret.wire.Place;
import dev.lazaret.wire.Span;
import dev.lazaret.wire.SpanStyle;
import dev.lazaret.wire.TextFormat;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Whatever the text, an independent parser finds no image, HTML or link of the text's own. */
public final class MarkdownFuzzer {
  private MarkdownFuzzer() {}

  public static void fuzzerTestOneInput(byte[] data) {
    List<Span> spans =
        Stream.of(new String(data, UTF_8).split("\0"))
            .map(
                piece ->
                    new Span(
                        piece,
                        piece.length() % 3 == 0 ? MarkdownWriterTest.TERMS : null,
                        null,
                        SpanStyle.values()[
                            Math.floorMod(piece.hashCode(), SpanStyle.values().length)]))
            .toList();
    List<Block> blocks =
        List.of(
            new Block.Paragraph(spans, Place.NOWHERE),
            new Block.Heading(2, spans, Place.NOWHERE),
            new Block.ListItem(1, null, spans, Place.NOWHERE),
            new Block.Quote(spans, Place.NOWHERE),
            new Block.Table(
                List.of(List.of(Cell.of(spans)), List.of(Cell.of(spans))), Place.NOWHERE));
    String markdown =
        MarkdownWriter.write(blocks, TextFormat.MARKDOWN).text()
            + "\n\n[1]: <"
            + MarkdownWriterTest.TERMS
            + ">\n";
    List<String> kinds = new ArrayList<>();
    MarkdownWriterTest.walk(MarkdownWriterTest.PARSER.parse(markdown), new StringBuilder(), kinds);
    assertThat(kinds)
        .as(markdown)
        .doesNotContain("Image", "HtmlInline", "HtmlBlock", "foreign link");
  }
}
