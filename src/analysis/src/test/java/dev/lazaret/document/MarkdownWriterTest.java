package dev.lazaret.document;

import static dev.lazaret.wire.Place.NOWHERE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lazaret.wire.Block;
import dev.lazaret.wire.Cell;
import dev.lazaret.wire.Extra;
import dev.lazaret.wire.Span;
import dev.lazaret.wire.TextFormat;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.commonmark.ext.gfm.tables.TablesExtension;
import org.commonmark.node.Node;
import org.commonmark.node.Text;
import org.commonmark.parser.Parser;
import org.junit.jupiter.api.Test;

class MarkdownWriterTest {
  static final String TERMS = "https://example.com/terms";
  static final Parser PARSER =
      Parser.builder().extensions(List.of(TablesExtension.create())).build();
  static final List<String> PIECES =
      List.of(
          "!",
          "[",
          "]",
          "(",
          ")",
          "<",
          ">",
          "<img src=x>",
          "<!--",
          "http://a.test",
          "`",
          "```",
          "~~~",
          "*",
          "_",
          "#",
          "-",
          "+",
          "=",
          "|",
          ":",
          "\\",
          "&amp;",
          "&",
          "amp;",
          "\n",
          "\r",
          " ",
          "    ",
          "\t",
          "1",
          ".",
          "1.",
          "word",
          "[removed: injection]",
          "---",
          "\u2028");

  static List<Span> spans(String text) {
    return List.of(Span.of(text));
  }

  static String write(Block... blocks) {
    return MarkdownWriter.write(List.of(blocks), TextFormat.MARKDOWN).text();
  }

  @Test
  void writesEachKindOfBlock() {
    var written =
        MarkdownWriter.write(
            List.of(
                new Block.Heading(2, spans("Terms"), NOWHERE),
                new Block.Paragraph(
                    List.of(
                        Span.of("See "),
                        new Span("our terms", TERMS, null),
                        Span.of(". [removed: injection] Thanks!")),
                    NOWHERE),
                new Block.ListItem(0, 1, spans("Bolts"), NOWHERE),
                new Block.ListItem(3, null, spans("M8"), NOWHERE),
                new Block.Quote(spans("one\ntwo"), NOWHERE),
                new Block.Code(spans("a ``` b"), NOWHERE),
                new Block.Aside(Extra.NOTES, spans("Smile"), NOWHERE),
                new Block.Table(
                    List.of(
                        List.of(new Cell(spans("Item"), 1, 2), new Cell(spans("Price"), 2, 1)),
                        List.of(Cell.of("net"), Cell.of("gross")),
                        List.of(Cell.of("a|b"), Cell.of("-1.00"))),
                    NOWHERE)),
            TextFormat.MARKDOWN);
    assertThat(written.text())
        .isEqualTo(
            """
            ## Terms

            See [our terms][1]. [removed: injection] Thanks!

            1. Bolts
               - M8

            > one
            > two

            ````
            a ``` b
            ````

            > **Speaker notes:** Smile

            | Item | Price | |
            | --- | --- | --- |
            | | net | gross |
            | a\\|b | -1.00 | |""");
    assertThat(written.links()).containsExactly(new Link(1, TERMS));
  }

  @Test
  void escapesSyntaxAndLeavesOrdinaryTextAlone() {
    assertThat(write(Block.paragraph("R&D costs < 5% (net) of order_total, #4.", NOWHERE)))
        .isEqualTo("R&D costs < 5% (net) of order_total, #4.");
    assertThat(write(Block.paragraph("# ![x](http://a.test) <b>\n1. one", NOWHERE)))
        .isEqualTo("\\# \\!\\[x\\](http://a.test) \\<b>\n1\\. one");
  }

  @Test
  void mergedCellsCannotInflateTheText() {
    List<List<Cell>> rows = new ArrayList<>(Collections.nCopies(1_000, List.of(Cell.of("x"))));
    rows.add(0, List.of(new Cell(spans("wide"), 16_000, 1_000)));
    assertThat(write(new Block.Table(rows, NOWHERE)).length()).isLessThan(500_000);
  }

  @Test
  void anIndependentParserFindsOnlyOurOwnSyntaxAndAllTheText() {
    for (int seed = 0; seed < 20_000; seed++) {
      var random = new Random(seed);
      List<Block> blocks =
          Stream.generate(() -> block(random)).limit(1 + random.nextInt(3)).toList();
      var written = MarkdownWriter.write(blocks, TextFormat.MARKDOWN);
      String markdown = written.text() + "\n\n[1]: <" + TERMS + ">\n";
      var text = new StringBuilder();
      List<String> kinds = new ArrayList<>();
      walk(PARSER.parse(markdown), text, kinds);
      assertThat(kinds)
          .as("seed %d:%n%s", seed, markdown)
          .doesNotContain(
              "Image",
              "HtmlInline",
              "HtmlBlock",
              "Code",
              "Emphasis",
              "StrongEmphasis",
              "ThematicBreak",
              "IndentedCodeBlock",
              "FencedCodeBlock",
              "foreign link");
      assertThat(dense(text.toString()))
          .as("seed %d:%n%s", seed, markdown)
          .isEqualTo(dense(String.join("", blocks.stream().map(Block::text).toList())));
    }
  }

  static String dense(String text) {
    return text.replaceAll("[\\s\\u2028]", "");
  }

  static void walk(Node node, StringBuilder text, List<String> kinds) {
    boolean foreign =
        node instanceof org.commonmark.node.Link link && !link.getDestination().equals(TERMS);
    kinds.add(foreign ? "foreign link" : node.getClass().getSimpleName());
    text.append(node instanceof Text literal ? literal.getLiteral() : "");
    for (Node child = node.getFirstChild(); child != null; child = child.getNext()) {
      walk(child, text, kinds);
    }
  }

  static Block block(Random random) {
    return switch (random.nextInt(5)) {
      case 0 -> new Block.Heading(1 + random.nextInt(6), hostile(random), NOWHERE);
      case 1 ->
          new Block.ListItem(
              random.nextInt(3),
              random.nextBoolean() ? null : (Integer) random.nextInt(2_000),
              hostile(random),
              NOWHERE);
      case 2 -> new Block.Quote(hostile(random), NOWHERE);
      case 3 ->
          new Block.Table(
              List.of(
                  List.of(Cell.of(hostile(random))),
                  List.of(Cell.of(hostile(random)), Cell.of(hostile(random)))),
              NOWHERE);
      default -> new Block.Paragraph(hostile(random), NOWHERE);
    };
  }

  static List<Span> hostile(Random random) {
    return Stream.generate(
            () ->
                new Span(
                    PIECES.get(random.nextInt(PIECES.size())),
                    random.nextInt(4) == 0 ? TERMS : null,
                    null))
        .limit(1 + random.nextInt(7))
        .toList();
  }
}
