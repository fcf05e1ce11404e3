package dev.lazaret.worker.pdf;

import static dev.lazaret.worker.pdf.Pdf.text;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lazaret.wire.Block;
import dev.lazaret.wire.Reply;
import java.util.List;
import org.junit.jupiter.api.Test;

class LayoutTest {
  @Test
  void columnsAreReadOneAfterTheOtherEvenIfDrawnAcross() {
    List<String> left =
        List.of(
            "The ferry leaves the north quay at",
            "seven and calls at both islands on",
            "the way out, unless the wind turns",
            "and the harbour master decides to");
    List<String> right =
        List.of(
            "keep it in. Passengers who booked",
            "a cabin are then offered a room in",
            "the town, and may travel on either",
            "of the next two days for no charge.");
    var content = new StringBuilder();
    for (int i = 0; i < left.size(); i++) {
      content
          .append(text(72, 700 - 14 * i, left.get(i)))
          .append(text(290, 700 - 14 * i, right.get(i)));
    }
    assertThat(Pdf.drawing(content.toString()).outcome())
        .isEqualTo(String.join(" ", left) + " " + String.join(" ", right));
  }

  @Test
  void headingsListsAndHyphenatedLinesKeepTheirStructure() {
    Reply.Reading reading =
        Pdf.drawing(
                "BT /B 22 Tf 72 740 Td (Packing list) Tj ET",
                text(72, 700, "Every crate has to be checked against the deli-"),
                text(72, 686, "very note before it is opened."),
                text(72, 650, "\\225 Rope"),
                text(92, 636, "\\225 Hemp"),
                text(72, 622, "\\225 Tar"))
            .read();
    assertThat(reading.blocks())
        .extracting(
            block ->
                block.getClass().getSimpleName()
                    + (block instanceof Block.ListItem item ? item.depth() : "")
                    + " "
                    + block.text())
        .containsExactly(
            "Heading Packing list",
            "Paragraph Every crate has to be checked against the delivery note before it is opened.",
            "ListItem0 Rope",
            "ListItem1 Hemp",
            "ListItem0 Tar");
  }

  @Test
  void alignedCellsMakeATable() {
    Pdf pdf =
        Pdf.drawing(
            text(72, 700, "Item"),
            text(250, 700, "Units"),
            text(400, 700, "Price"),
            text(72, 684, "Hemp rope"),
            text(264, 684, "12"),
            text(397, 684, "48.00"),
            text(72, 668, "Freight"),
            text(404, 668, "9.50"));
    assertThat(pdf.outcome())
        .isEqualTo("Item\tUnits\tPrice\nHemp rope\t12\t48.00\nFreight\t\t9.50");
  }

  @Test
  void rulesMakeATableWithMergedAndWrappedCells() {
    Pdf pdf =
        Pdf.drawing(
            "70 620 300 100 re 70 700 m 370 700 l 70 650 m 370 650 l 220 620 m 220 700 l S",
            text(75, 705, "Order 17"),
            text(75, 685, "Rope, tarred and"),
            text(75, 671, "coiled"),
            text(225, 685, "48.00"),
            text(75, 632, "Freight"),
            text(225, 632, "9.50"));
    var table = (Block.Table) pdf.read().blocks().get(0);
    assertThat(table.text()).isEqualTo("Order 17\nRope, tarred and coiled\t48.00\nFreight\t9.50");
    assertThat(table.rows().get(0).get(0).columns()).isEqualTo(2);
  }

  @Test
  void aLineOnTheRightComesBeforeATableBelowIt() {
    Pdf pdf =
        Pdf.drawing(
            text(450, 730, "3 May"),
            "70 680 200 40 re 70 700 m 270 700 l 170 680 m 170 720 l S",
            text(75, 705, "Rope"),
            text(175, 705, "48.00"),
            text(75, 685, "Tar"),
            text(175, 685, "9.50"));
    assertThat(pdf.outcome()).isEqualTo("3 May\nRope\t48.00\nTar\t9.50");
  }

  @Test
  void gapsMakeSpacesAndKerningDoesNot() {
    assertThat(
            Pdf.drawing("BT /F 12 Tf 72 700 Td [(T) 90 (ot) -30 (al) -280 (due)] TJ ET").outcome())
        .isEqualTo("Total due");
  }

  @Test
  void aWatermarkDoesNotBreakIntoTheText() {
    assertThat(
            Pdf.drawing(
                    "q .8 g BT /B 90 Tf .7 .7 -.7 .7 100 560 Tm (COPY) Tj ET Q",
                    text(72, 700, "The goods remain ours until they are paid for."))
                .outcome())
        .isEqualTo("The goods remain ours until they are paid for.\nCOPY");
  }
}
