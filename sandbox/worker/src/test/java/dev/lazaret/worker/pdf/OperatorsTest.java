package dev.lazaret.worker.pdf;

import static dev.lazaret.worker.pdf.Pdf.text;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lazaret.wire.Reply;
import dev.lazaret.worker.Readings;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;

/** Each operator of ISO 32000-1, annex A, leaves the words that Poppler finds. */
@Tag("integration")
class OperatorsTest {
  private static final String ALL =
      """
      b B b* B* BDC BI BMC BT BX c cm CS cs d d0 d1 Do DP EI EMC ET EX f F f* G g gs h i ID j J K k \
      l m M MP n q Q re RG rg ri s S SC sc SCN scn sh T* Tc Td TD Tf Tj TJ TL Tm Tr Ts Tw Tz v w W \
      W* y ' \"""";

  private static final String BEGIN = "BT /F 12 Tf 72 650 Td ";
  private static final String SHAPE = "300 300 m 340 300 l 340 340 l ";
  private static final String WORD = text(72, 650, "middle");
  private static final String GLYPH = " 100 0 m 100 700 l 250 700 l 250 0 l f";

  static final List<String> USES =
      List.of(
          BEGIN + "14 TL (one) Tj (two) ' (three) ' ET",
          BEGIN + "14 TL (one) Tj 3 0.2 (two three) \" (four five) ' ET",
          BEGIN + "(one) Tj 0 -14 TD (two) Tj T* (three) Tj () ' (four) ' ET",
          BEGIN + "[(o) 10 (ne) -400 (two)] TJ [] TJ 1 0 0 1 72 600 Tm <7468726565> Tj ET",
          BEGIN + "0.3 Tc 4 Tw 90 Tz 1 Ts 2 Tr (one two) Tj ET",
          BEGIN + "1 Tr (one ) Tj 4 Tr (two ) Tj 5 Tr (three ) Tj 6 Tr (four) Tj ET",
          "/Font gs BT 72 650 Td 14 TL (one) ' ET",
          "BT /Drawn 12 Tf 72 650 Td 14 TL (I) ' (l) ' ET",
          "1 0 0 1 10 -10 cm " + WORD,
          "2 w 1 J 1 j 4 M [3 1] 0 d /Perceptual ri 1 i " + SHAPE + "S",
          SHAPE + "s " + SHAPE + "f " + SHAPE + "F " + SHAPE + "f* " + SHAPE + "h n",
          SHAPE + "B " + SHAPE + "B* " + SHAPE + "b " + SHAPE + "b*",
          SHAPE + "350 350 360 350 370 340 c 380 330 390 300 v 380 290 350 280 y h B",
          "0 0 600 700 re W n 0 0 500 690 re W* n " + WORD,
          "0.2 g 0.2 G 0 0 0.5 rg 0 0 0.5 RG 0 1 1 0 k 0 1 1 0 K " + WORD,
          "/DeviceRGB cs /DeviceGray CS 0 0 0.5 sc 0.2 SC 0.5 0 0 scn 0.1 SCN " + WORD,
          "/Pattern cs /Fade scn /Pattern CS /Fade SCN " + WORD + SHAPE + "B",
          "300 300 40 40 re W n /Fade sh",
          "20 0 0 20 300 300 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI",
          "/Form Do",
          "/Point MP /Point <</A 1>> DP /Span BMC /P <</MCID 0>> BDC " + WORD + "EMC EMC",
          "BX 1 2 unknown EX " + WORD,
          // Viewers pass over an operator that lacks its path or its place.
          "h f S s b b* B n W n 1 2 l n 1 2 3 4 v n 1 2 3 4 y n 1 2 3 4 5 6 c n " + WORD,
          "ET EMC EX 500 0 d0 500 0 0 0 1 1 d1 " + WORD);

  @Test
  void everyOperatorIsUsed() {
    Set<String> used =
        USES.stream()
            .flatMap(use -> Stream.of(content(use).split("\\s+")))
            .collect(Collectors.toSet());
    assertThat(ALL.split(" ")).hasSize(73).isSubsetOf(used);
  }

  @ParameterizedTest
  @FieldSource("USES")
  void theWordsArePopplers(String use) throws Exception {
    assertReadAsPopplerDoes(page(content(use)));
  }

  /** Pixels decide about text on a gradient, so the page is drawn as well as scanned. */
  @ParameterizedTest
  @FieldSource("USES")
  void theyAreTheSameWhenThePageIsDrawn(String use) throws Exception {
    assertReadAsPopplerDoes(page("/Pale sh " + content(use)));
  }

  @Test
  void textHiddenOnANextLineIsRemoved() {
    assertThat(Pdf.drawing(BEGIN + "14 TL (Seen) ' 1 g 0 0 (Not) \" ET").outcome())
        .isEqualTo("Seen\nlow-contrast: Not");
  }

  /** Poppler gives up on such a page, and other viewers draw the rest. */
  @Test
  void anOperatorWithoutOperandsCostsNoText() {
    for (String operator : ALL.replaceAll("BI |ID |EI ", "").split(" ")) {
      assertThat(Readings.text(page(content(operator)).read()))
          .as(operator)
          .isEqualTo("first\nlast");
    }
  }

  private static void assertReadAsPopplerDoes(Pdf pdf) throws Exception {
    Reply.Reading reading = pdf.read();
    assertThat(Readings.removals(reading)).isEmpty();
    assertThat(reading.visibilityPartial()).isFalse();
    assertThat(Poppler.wordsOf(Readings.text(reading)))
        .startsWith("first")
        .isEqualTo(Poppler.words(pdf.bytes()));
  }

  private static String content(String use) {
    return text(72, 720, "first") + "q " + use + " Q " + text(72, 100, "last");
  }

  private static Pdf page(String content) {
    String fade = shading("0 0 0.4", "0.4 0 0");
    return Pdf.drawing(content)
        .fonts(
            "/Drawn<</Type/Font/Subtype/Type3/FontBBox[0 0 400 700]/FontMatrix[.001 0 0 .001 0 0]"
                + "/Encoding<</Differences[73/I 108/l]>>/CharProcs<</I 7 0 R/l 8 0 R>>"
                + "/FirstChar 73/LastChar 108/Widths["
                + "400 ".repeat(36)
                + "]>>")
        .resources(
            "/XObject<</Form 5 0 R>>/ExtGState<</Font<</Font[6 0 R 12]>>>>"
                + "/Shading<</Fade"
                + fade
                + "/Pale"
                + shading("1 1 0.9", "0.9 1 1")
                + ">>"
                + "/Pattern<</Fade<</PatternType 2/Shading"
                + fade
                + ">>>>")
        .objects(
            Pdf.form("", BEGIN + "14 TL (in) ' 0 0 (form) \" ET"),
            "<</Type/Font/Subtype/Type1/BaseFont/Times-Roman>>",
            Pdf.stream("", "400 0 d0" + GLYPH),
            Pdf.stream("", "400 0 0 0 400 700 d1" + GLYPH));
  }

  private static String shading(String from, String to) {
    return "<</ShadingType 2/ColorSpace/DeviceRGB/Coords[0 0 612 0]"
        + "/Function<</FunctionType 2/Domain[0 1]/N 1/C0[%s]/C1[%s]>>>>".formatted(from, to);
  }
}
