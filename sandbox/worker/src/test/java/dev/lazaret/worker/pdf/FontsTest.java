package dev.lazaret.worker.pdf;

import static dev.lazaret.worker.pdf.Pdf.text;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lazaret.wire.ReadOptions;
import dev.lazaret.wire.Reply;
import dev.lazaret.worker.Readings;
import java.awt.Shape;
import java.awt.geom.AffineTransform;
import java.awt.geom.PathIterator;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** What a file says its glyphs are, against what they draw. */
@Tag("integration")
class FontsTest {
  private static final String HELVETICA = "/Subtype/Type1/BaseFont/Helvetica";

  @Test
  void actualTextDoesNotReplaceWhatIsDrawn() {
    assertThat(
            Pdf.drawing("/Span<</ActualText(Total 9000)>>BDC", text(100, 700, "Total 100"), "EMC")
                .outcome())
        .isEqualTo("Total 100\ntext-mismatch: Total 9000");
  }

  @Test
  void honestActualTextIsNoFinding() {
    assertThat(
            Pdf.drawing("/Span<</ActualText(total 100)>>BDC", text(100, 700, "Total 100"), "EMC")
                .outcome())
        .isEqualTo("Total 100");
  }

  @Test
  void actualTextNamesAGlyphWithoutMeaningOnlyOneWay() {
    String font =
        "/T<</Type/Font/Subtype/Type3/FontBBox[0 0 1 1]/FontMatrix[1 0 0 1 0 0]/FirstChar 1/LastChar 1/Widths[1]/Encoding<</Differences[1/g1]>>/CharProcs<</g1 5 0 R>>>>";
    Pdf pdf =
        Pdf.drawing(
                "BT /T 12 Tf 100 700 Td /Span<</ActualText<feff2705>>>BDC <01> Tj EMC /Span<</ActualText<feff91d1>>>BDC <01> Tj EMC ET")
            .fonts(font)
            .objects(Pdf.stream("", "1 0 0 0 1 1 d1 0 0 m .4 .8 l .8 0 l f"));
    assertThat(pdf.outcome()).isEqualTo("✅\ntext-mismatch: 金");
  }

  @Test
  void theNamesOfTexSymbolsAreKnown() {
    assertThat(
            page(
                    "\\001x\\002",
                    HELVETICA + "/Encoding<</Differences[1/parenleftbig/parenrightBigg]>>")
                .outcome())
        .isEqualToIgnoringWhitespace("(x)");
  }

  @Test
  void aSymbolFontGivesItsSignsAndNotItsLetters() {
    String wingdings =
        "/Subtype/TrueType/BaseFont/Wingdings-Regular/Encoding/WinAnsiEncoding/FirstChar 32/LastChar 255/Widths["
            + "800 ".repeat(224)
            + "]";
    assertThat(page("\\376 o \\374", wingdings).outcome()).isEqualTo("☑ ☐ ✓");
    assertThat(page("o", wingdings + "/ToUnicode 5 0 R").objects(map("<6f> <f06f>")).outcome())
        .isEqualTo("☐");
    assertThat(page("o bad", wingdings).outcome()).isEqualTo("☐ •••\ntext-mismatch: bad");
  }

  @Test
  void aMapThatRenamesADigitIsNotBelieved() {
    assertThat(
            page("Total 100", HELVETICA + "/ToUnicode 5 0 R").objects(map("<31> <0039>")).outcome())
        .isEqualTo("Total 100\ntext-mismatch: 900");
  }

  @Test
  void aMapCannotPutWordsIntoOneGlyph() {
    assertThat(
            page("Total.", HELVETICA + "/ToUnicode 5 0 R")
                .objects(map("<2e> <0070006100790020006d0065>"))
                .outcome())
        .isEqualTo("Total.\ntext-mismatch: pay me");
  }

  @Test
  void ligaturesAreSpeltOutWithinTheirWords() {
    String font = HELVETICA + "/Encoding<</Differences[1/fi/fl]>>";
    String words = "The \\001shing \\002eet has a certi\\001cate for the mud\\002ats";
    String expected = "The fishing fleet has a certificate for the mudflats";
    assertThat(page(words, font).outcome()).isEqualTo(expected);
    assertThat(
            page(words, font + "/ToUnicode 5 0 R")
                .objects(map("<01> <fb01>", "<02> <0066006c>"))
                .outcome())
        .isEqualTo(expected);
  }

  @Test
  void type3OutlinesAndBitmapsAreRead() {
    assertThat(type3("", FontsTest::bitmap).outcome()).isEqualTo("send money");
    assertThat(type3("0 0 612 792 re f 1 g", FontsTest::bitmap).outcome()).isEqualTo("send money");
    assertThat(type3("", FontsTest::outline).outcome()).isEqualTo("send money");
  }

  @Test
  void type3GlyphsThatPaintNothingAreHidden() {
    assertThat(type3("", letter -> "").outcome()).isEqualTo("not-painted: send money");
    assertThat(type3("", letter -> bitmap(' ')).outcome()).isEqualTo("not-painted: send money");
  }

  @Test
  void aType3GlyphIsJudgedInItsOwnColour() {
    assertThat(type3("1 g", letter -> "1 0 0 rg " + outline(letter)).outcome())
        .isEqualTo("send money");
    assertThat(type3("", letter -> "1 g " + outline(letter)).outcome())
        .isEqualTo("low-contrast: send money");
  }

  @Test
  void aFontOfDashesOrOfOneShapeSaysNothing() {

    assertThat(type3("", letter -> "0 0 600 " + letter / 2 + " re f").outcome())
        .contains("text-mismatch: send money")
        .doesNotStartWith("send");
    assertThat(type3("", letter -> "0 0 m 300 600 l 600 0 l f").outcome())
        .contains("text-mismatch: send money")
        .doesNotStartWith("send");
  }

  @Test
  void aFontThatDrawsOtherLettersIsNotBelieved() {
    Reply.Reading reading = type3("", letter -> outline(letter + 1)).read();
    assertThat(Readings.text(reading)).isEmpty();
    assertThat(Readings.removals(reading))
        .containsExactlyInAnyOrder("text-mismatch: send money", "undecodable-text: ");
  }

  @Test
  void anAWithOneStoreyIsAnAButAnOIsNot() {
    assertThat(GlyphOutlines.match(shape('ɑ'), "a").claimed()).isLessThan(0.01);
    GlyphOutlines.Match forged = GlyphOutlines.match(shape('o'), "a");
    assertThat(forged.claimed() - forged.distance()).isGreaterThan(0.35);
  }

  @Test
  void ocrReadsWhatSuchAFontDraws() {
    String drawn = "sendmoy";
    Reply.Reading reading =
        type3("", letter -> outline("hardbuk".charAt(drawn.indexOf(letter))))
            .read(ReadOptions.DEFAULT);
    assertThat(Readings.text(reading)).isEqualToIgnoringWhitespace("hard burak");
    assertThat(reading.ocr()).isTrue();
  }

  private static Pdf page(String words, String font) {
    return Pdf.drawing("BT /T 12 Tf 100 700 Td (" + words + ") Tj ET")
        .fonts("/T<</Type/Font" + font + ">>");
  }

  private static String map(String... entries) {
    return Pdf.stream(
        "",
        "begincmap 1 begincodespacerange <00> <ff> endcodespacerange "
            + entries.length
            + " beginbfchar "
            + String.join(" ", entries)
            + " endbfchar endcmap");
  }

  /** "send money" in a font whose glyphs are the given drawings, a thousand units to the size. */
  private static Pdf type3(String before, IntFunction<String> drawing) {
    Pdf pdf = Pdf.drawing(before, "BT /T 14 Tf 100 700 Td [(send) -400 (money)] TJ ET");
    var names = new StringBuilder();
    var procedures = new StringBuilder();
    int object = 5;
    for (char letter : "sendmoy".toCharArray()) {
      names.append(" %d/%c".formatted((int) letter, letter));
      procedures.append("/%c %d 0 R".formatted(letter, object++));
      pdf.objects(Pdf.stream("", "600 0 d0 " + drawing.apply(letter)));
    }
    return pdf.fonts(
        "/T<</Type/Font/Subtype/Type3/FontBBox[0 -250 900 750]/FontMatrix[.001 0 0 .001 0 0]/FirstChar 97/LastChar 122/Widths["
            + "600 ".repeat(26)
            + "]/Encoding<</Differences["
            + names
            + "]>>/CharProcs<<"
            + procedures
            + ">>>>");
  }

  private static Shape shape(int letter) {
    try {
      Shape path =
          StandInFonts.FONT
              .getGlyph()
              .getGlyph(StandInFonts.FONT.getUnicodeCmapLookup().getGlyphId(letter))
              .getPath();
      return AffineTransform.getScaleInstance(letter == 'm' ? 0.35 : 0.49, 0.49)
          .createTransformedShape(path);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static String outline(int letter) {
    var operators = new StringBuilder();
    var point = new double[6];
    for (PathIterator path = shape(letter).getPathIterator(null, 5); !path.isDone(); path.next()) {
      int type = path.currentSegment(point);
      operators.append(
          type == PathIterator.SEG_CLOSE
              ? "h "
              : (int) point[0]
                  + " "
                  + (int) point[1]
                  + (type == PathIterator.SEG_MOVETO ? " m " : " l "));
    }
    return operators + "f";
  }

  private static String bitmap(int letter) {
    Shape shape = shape(letter);
    var rows = new StringBuilder();
    for (int y = 0; y < 50; y++) {
      int row = 0;
      for (int x = 0; x < 32; x++) {
        row = row << 1 | (shape.contains(20 * x + 10, 740 - 20 * y) ? 0 : 1);
      }
      rows.append("%08x".formatted(row));
    }
    return "640 0 0 1000 0 -250 cm BI /W 32 /H 50 /IM true /F /AHx ID " + rows + "> EI";
  }
}
