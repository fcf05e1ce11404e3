package dev.lazaret.worker.word;

import static dev.lazaret.worker.office.Outcomes.assertExtra;
import static dev.lazaret.worker.office.Outcomes.assertFails;
import static dev.lazaret.worker.office.Outcomes.assertSecret;
import static dev.lazaret.worker.office.Outcomes.outline;
import static dev.lazaret.worker.office.Outcomes.rules;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lazaret.wire.Extra;
import dev.lazaret.wire.Failure;
import dev.lazaret.wire.RemovalRule;
import dev.lazaret.worker.office.Outcomes;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HexFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DocTest {
  private static final String IN_TABLE = "1624 01";
  private static final char CELL = 7;

  private static DocBuilder doc() {
    return new DocBuilder()
        .style("Kop 1", 0, "")
        .style("Unseen", 0, "3c08 01")
        .style("Child", 2, "")
        .style("Pale", 0, "7068 ffffff00")
        .paragraph("shown");
  }

  /** The end of a row whose cells have those right edges and flags. */
  private static String rowEnd(int[] edges, int... flags) {
    ByteBuffer cells =
        DocBuilder.buffer(5 + 22 * edges.length)
            .putShort((short) (4 + 22 * edges.length))
            .put((byte) edges.length)
            .putShort((short) 0);
    Arrays.stream(edges).forEach(edge -> cells.putShort((short) edge));
    Arrays.stream(flags).forEach(each -> cells.putInt(each).put(new byte[16]));
    return IN_TABLE + "1724 01 08d6" + HexFormat.of().formatHex(cells.array());
  }

  @ParameterizedTest(name = "{0}: {1}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      hidden-run       | vanish                    | 0 | ''            | 3c08 01
      hidden-run       | the style reversed        | 0 | ''            | 3c08 81
      hidden-run       | an inherited style        | 3 | ''            | ''
      kept             | a hidden style reversed   | 3 | ''            | 3c08 81
      tracked-deletion | a deletion                | 0 | ''            | 0008 01
      low-contrast     | white by number           | 0 | ''            | 422a 08
      low-contrast     | nearly white              | 0 | ''            | 7068 fdfdfd00
      low-contrast     | a white style             | 4 | ''            | ''
      kept             | black by number over it   | 4 | ''            | 422a 01
      kept             | white on dark shading     | 4 | 4dc6 0a 000000ff 40201000 0000 | ''
      kept             | white on old shading      | 4 | 2d44 2000     | ''
      low-contrast     | a black highlight         | 0 | ''            | 0c2a 01
      tiny             | one point                 | 0 | ''            | 434a 0200
      tiny             | scaled to 2%              | 0 | ''            | 5248 0200
      clipped          | lines of one point        | 0 | 1264 ecff0000 | ''
      off-page         | an indent of 1,000 points | 0 | 0f84 204e     | ''
      """)
  void judgesEffectiveFormatting(
      String outcome, String description, int style, String paragraph, String run)
      throws IOException {
    assertSecret(doc().run("secret", run).end('\r', style, paragraph).bytes(), outcome);
  }

  @ParameterizedTest
  @CsvSource({"kept, 12d6 0a 000000ff 40201000 0000", "low-contrast, ''", "hidden-row, 0794 f6ff"})
  void judgesTableCells(String outcome, String row) throws IOException {
    assertSecret(
        doc()
            .run("secret", "")
            .end(CELL, 4, IN_TABLE)
            .end(CELL, 0, rowEnd(new int[] {3000}, 0) + row)
            .paragraph("")
            .bytes(),
        outcome);
  }

  @Test
  void removesParagraphsBelowARowOfFixedHeight() throws IOException {
    assertSecret(
        doc()
            .end('\r', 0, IN_TABLE)
            .run("secret", "")
            .end(CELL, 0, IN_TABLE)
            .end(CELL, 0, rowEnd(new int[] {3000}, 0) + "0794 38ff")
            .paragraph("")
            .bytes(),
        "clipped");
  }

  @Test
  void readsStructure() throws IOException {
    DocBuilder doc =
        doc()
            .run("\2", "5508 01")
            .end('\r', 0, "")
            .run("Terms", "")
            .end('\r', 1, "")
            .paragraph("\23 HYPERLINK \"https://example.com/\" \24More\25")
            .run("A", "")
            .end(CELL, 0, IN_TABLE)
            .run("B", "")
            .end(CELL, 0, IN_TABLE)
            .end(CELL, 0, rowEnd(new int[] {1000, 3000}, 0x60, 0))
            .end(CELL, 0, IN_TABLE)
            .run("C", "")
            .end(CELL, 0, IN_TABLE)
            .run("D", "")
            .end(CELL, 0, IN_TABLE)
            .end(CELL, 0, rowEnd(new int[] {1000, 2000, 3000}, 0x20, 0, 0))
            .paragraph("End")
            .close(DocFile.Section.BODY)
            .paragraph("\2Net")
            .paragraph("")
            .close(DocFile.Section.FOOTNOTES)
            .table(2, DocBuilder.hex("0100"), 6, 7)
            .table(3, new byte[0], 0, 5, 6)
            .paragraph("Mill")
            .paragraph("secret")
            .close(DocFile.Section.MARGINS)
            .table(11, new byte[0], 0, 0, 0, 0, 0, 0, 0, 0, 5, 5, 5, 12, 12, 12);
    assertThat(outline(doc.bytes()))
        .isEqualTo(
            """
        Mill
        shown
        [1]
        # Terms
        More <https://example.com/>
        |A {1x2}|B {2x1}|
        |C|D|
        End
        [1] Net
        """);
    assertSecret(doc.bytes(), "not-displayed");
  }

  @ParameterizedTest
  @CsvSource({"kept, 0, 0", "off-page, -20000, 0", "hidden-shape, 0, 0x20002"})
  void judgesTextBoxes(String outcome, int x, int flags) throws IOException {
    ByteBuffer drawing =
        DocBuilder.buffer(85)
            .put(
                DocBuilder.hex(
                    "0f0000f0 00000000 00 0f0002f0 44000000 0f0003f0 3c000000 0f0004f0 00000000"))
            .put(
                DocBuilder.hex(
                    "0f0004f0 2c000000 a20c0af0 08000000 01040000 000a0000 23000bf0 0c000000 8000 00000100 bf03"))
            .putInt(flags);
    ByteBuffer anchor =
        DocBuilder.buffer(26)
            .putInt(0x401)
            .putInt(x)
            .putInt(2000)
            .putInt(x + 3000)
            .putInt(3000)
            .putShort((short) 0x74);
    assertSecret(
        doc()
            .run("\10", "5508 01")
            .end('\r', 0, "")
            .close(DocFile.Section.BODY)
            .paragraph("secret")
            .paragraph("")
            .close(DocFile.Section.BOXES)
            .table(40, anchor.array(), 6, 7)
            .table(50, drawing.put(DocBuilder.hex("00000df0 00000000")).array())
            .table(56, new byte[44], 0, 7, 8)
            .bytes(),
        outcome);
  }

  @Test
  void deliversCommentsOnRequest() throws IOException {
    assertExtra(
        doc()
            .run("\5", "5508 01")
            .end('\r', 0, "")
            .close(DocFile.Section.BODY)
            .paragraph("\5secret")
            .close(DocFile.Section.COMMENTS)
            .table(4, new byte[30], 6, 7)
            .table(5, new byte[0], 0, 8, 8)
            .bytes(),
        Extra.COMMENTS);
  }

  @Test
  void reportsActiveContent() throws IOException {
    byte[] file =
        doc().paragraph("\23 DDEAUTO viewer topic \24result\25").bytes("Macros", "ObjectPool");
    assertThat(outline(file)).isEqualTo("shown\nresult\n");
    assertThat(rules(file))
        .containsExactlyInAnyOrder(RemovalRule.DDE, RemovalRule.MACRO, RemovalRule.EMBEDDED_OBJECT);
  }

  @Test
  void namesTheCauseOfAFailure() throws IOException {
    byte[] file = doc().bytes();
    assertFails(Arrays.copyOf(file, file.length / 2), Failure.TRUNCATED);
    assertFails(doc().encrypted().bytes(), Failure.PASSWORD);
  }

  @Test
  void keepsTheMeaningOfScriptsAndStrikes() throws IOException {
    byte[] file =
        doc().run("10", "").run("6", "482a 01").run("900", "3708 01").end('\r', 0, "").bytes();

    assertThat(Outcomes.written(file)).isEqualTo("shown\n10⁶~~900~~");
  }
}
