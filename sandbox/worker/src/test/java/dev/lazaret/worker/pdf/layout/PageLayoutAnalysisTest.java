package dev.lazaret.worker.pdf.layout;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lazaret.wire.Block;
import dev.lazaret.wire.Box;
import dev.lazaret.wire.Place;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Lays out documents of 10-point letters. */
class PageLayoutAnalysisTest {
  private static final String LONG = "This line is long enough to reach the margin with ";

  private final PageLayoutAnalysis layout = new PageLayoutAnalysis();
  private final List<Letter> letters = new ArrayList<>();
  private final List<Box> shades = new ArrayList<>();
  private int pages;

  @ParameterizedTest
  @CsvSource({
    "grower-, run, A grower-run shop, grower-run",
    "deli-, very, Nothing else, delivery",
    "re-, sign, Nothing else, re-sign",
    "re-, sign, They resign, resign",
    "self-, employed, Nothing else, self-employed",
    "long-, est, Nothing else, longest",
    "pre-, and, Nothing else, pre- and",
    "ann@big-, farm.test, Nothing else, ann@big-farm.test",
    "north–, south, Nothing else, north–south"
  })
  void aHyphenStaysIfItBelongsToItsWord(String end, String start, String later, String word) {
    line(72, 200, LONG + end);
    line(72, 212, start + " in it.");
    endPage();
    line(72, 200, later);
    endPage();
    assertThat(blocks()).containsExactly(LONG + word + " in it.", later);
  }

  @Test
  void runningLinesComeOnceAndOutsideSentences() {
    List<String> bodies =
        List.of("The ferry leaves at seven and calls at", "both is-", "lands today.");
    for (int page = 1; page <= 3; page++) {
      if (page > 1) {
        line(72, 40, "Port handbook");
      }
      line(72, 200, bodies.get(page - 1));
      line(72, 760, "Quay Press, page " + page + " of 3");
      endPage();
    }
    assertThat(blocks())
        .containsExactly(
            "Quay Press, page 1 of 3", bodies.get(0), "both islands", "today.", "Port handbook");
  }

  @Test
  void numbersAndTotalsInTheMarginsAreNoRunningLines() {
    for (int page = 1; page <= 2; page++) {
      line(72, 40, "Invoice " + page);
      line(72, 200, "Rope.");
      line(72, 760, "Total 48.00");
      endPage();
    }
    assertThat(blocks())
        .containsExactly("Invoice 1", "Rope.", "Total 48.00", "Invoice 2", "Rope.", "Total 48.00");
  }

  @Test
  void uprightColumnsAreReadDownwardsFromTheRight() {
    column(500, 10, "案内");
    column(480, 10, "会議は十時から始まります。");
    column(460, 10, "以上");
    endPage();
    assertThat(String.join("\n", blocks())).isEqualToIgnoringWhitespace("案内会議は十時から始まります。以上");
    assertThat(String.join("\n", blocks())).contains("会議は十時から始まります。");
  }

  @Test
  void aTableOfSingleCharactersIsReadAcross() {
    column(100, 16, "月火水木金土");
    column(200, 16, "晴雨曇晴雪晴");
    endPage();
    assertThat(blocks().get(0)).startsWith("月\t晴\n火\t雨");
  }

  @Test
  void aStripeIsOneRow() {
    row(200, "No.", "Item", "Sum");
    shades.add(new Box(70, 206, 400, 42));
    line(150, 218, "Oak board,");
    row(230, "1", "Planed and", "500.00");
    line(150, 242, "Dried");
    row(260, "2", "Hinge", "51.20");
    endPage();
    assertThat(blocks().get(0))
        .isEqualTo("No.\tItem\tSum\n1\tOak board,\nPlaned and\nDried\t500.00\n2\tHinge\t51.20");
  }

  @Test
  void rowsWithoutUprightLinesKeepTheColumnsOfTheirNeighbours() {
    var strokes = new ArrayList<>(List.of(new Box(70, 188, 0, 80), new Box(470, 188, 0, 80)));
    for (int y = 188; y <= 268; y += 20) {
      strokes.add(new Box(70, y, 400, 0));
    }
    strokes.addAll(List.of(new Box(140, 208, 0, 20), new Box(390, 208, 0, 20)));
    row(202, "No.", "Item", "Sum");
    row(222, "1", "Rope", "48.00");
    row(242, "2", "Tar", "9.50");
    line(72, 262, "Prices are ex works");
    var table = (Block.Table) layout.page(letters, strokes, Place.onPage(1)).get(0);
    assertThat(table.text())
        .isEqualTo("No.\tItem\tSum\n1\tRope\t48.00\n2\tTar\t9.50\nPrices are ex works");
  }

  private void row(float y, String number, String item, String sum) {
    line(72, y, number);
    line(150, y, item);
    line(400, y, sum);
  }

  private void line(float x, float y, String text) {
    for (int i = 0; i < text.length(); i++) {
      if (text.charAt(i) != ' ') {
        letter(text.charAt(i), x + 5 * i, y, 5);
      }
    }
  }

  private void column(float x, float pitch, String text) {
    for (int i = 0; i < text.length(); i++) {
      letter(text.charAt(i), x, 200 + pitch * i, 10);
    }
  }

  private void letter(char text, float x, float y, float width) {
    letters.add(
        new Letter(String.valueOf(text), 0, x, y, width, 10, false, false, letters.size(), null));
  }

  private void endPage() {
    layout.add(letters, List.of(), shades, new Box(0, 0, 612, 792), Place.onPage(++pages));
    letters.clear();
  }

  private List<String> blocks() {
    return layout
        .blocks(
            (place, fault) -> {
              throw fault;
            })
        .stream()
        .map(Block::text)
        .toList();
  }
}
