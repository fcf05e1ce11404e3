package dev.lazaret.worker.pdf;

import static dev.lazaret.worker.pdf.Pdf.text;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lazaret.wire.Block;
import dev.lazaret.wire.SpanStyle;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What position and paint add to the letters: exponents, strikes, bands and ticks. */
class MeaningTest {
  private static final String LINE =
      text(72, 700, "Pay 1,250.75 by August, if it's jointly agreed");
  private static final String BOX = "0.5 0.5 11 11 re S ";
  private static final String TICK = "2 6 m 5 2 l 10 10 l 5 5 l f";

  @Test
  void raisedAndLoweredLettersAreMarked() {
    Pdf pdf =
        Pdf.drawing(
            "BT /F 12 Tf 72 700 Td (10) Tj /F 8 Tf 4 Ts (-123) Tj 0 Ts /F 12 Tf ( of CO) Tj",
            "/F 8 Tf -2 Ts (2) Tj 0 Ts /F 12 Tf ( on m) Tj 4 Ts (3) Tj 0 Ts ( in S) Tj /F 9 Tf (MALL) Tj ET");
    assertThat(styled(pdf)).containsExactly("RAISED -123", "LOWERED 2", "RAISED 3");
    assertThat(pdf.outcome()).isEqualTo("10-123 of CO2 on m3 in SMALL");
  }

  @Test
  void anExponentMayFollowAnIndex() {
    Pdf pdf = Pdf.drawing("BT /F 12 Tf 72 700 Td (NH) Tj /F 7 Tf -3 Ts (4) Tj 4 Ts (+) Tj ET");
    assertThat(styled(pdf)).containsExactly("LOWERED 4", "RAISED +");
  }

  @ParameterizedTest
  @CsvSource({
    "a filled bar, 100 703.5 20 .8 re f, true",
    "a stroke, 100 704 m 120 704 l S, true",
    "an underline, 100 698.5 20 .8 re f, false",
    "the rule of a drawing, 20 704 m 500 704 l S, false",
    "a white bar, 1 g 100 703.5 20 .8 re f, false",
    "a bar that is painted out, 100 703.5 20 .8 re f 1 g 90 690 60 30 re f, false",
    "a bar that is clipped away, 0 0 m 600 0 l 600 750 l W n 100 703.5 20 .8 re f, false"
  })
  void onlyAVisibleLineThroughTheLettersStrikesThem(String name, String paint, boolean struck) {
    Pdf pdf = Pdf.drawing("q", paint, "Q", text(100, 700, "900 650"));
    assertThat(styled(pdf)).as(name).isEqualTo(struck ? List.of("STRUCK 900") : List.of());
  }

  @Test
  void anAnnotationStrikesToo() {
    Pdf pdf =
        Pdf.drawing(text(100, 700, "900 650"))
            .page(
                "/Annots[<</Subtype/StrikeOut/C[1 0 0]/Rect[100 697 120 711]"
                    + "/QuadPoints[100 711 120 711 100 697 120 697]>>]");
    assertThat(styled(pdf)).containsExactly("STRUCK 900");
  }

  @Test
  void aLineInBandsIsWhole() {
    assertThat(
            Pdf.drawing(
                    band(696, 3.5, ""), band(699.5, 3, ""), band(702.5, 3, ""), band(705.5, 5, ""))
                .outcome())
        .isEqualTo("Pay 1,250.75 by August, if it's jointly agreed");
  }

  @Test
  void bandsThatShowTooLittleHideTheirText() {
    String sliver = band(703, 1.5, "");
    for (Pdf pdf :
        List.of(
            Pdf.drawing(sliver, sliver, sliver, sliver, sliver, sliver),
            Pdf.drawing(band(700.5, 2.5, "1 g"), sliver, band(704.5, 2.5, "1 g")))) {
      assertThat(pdf.read().blocks()).isEmpty();
      assertThat(pdf.outcome()).contains("August");
    }
  }

  @ParameterizedTest
  @CsvSource({
    "/AS/Yes/AP<</N<</Yes 6 0 R/Off 7 0 R>>>>, ☒ Chairs",
    "/AS/Off/V/Yes/AP<</N<</Yes 6 0 R/Off 7 0 R>>>>, ☐ Chairs",
    "/Ff 32768/AS/2/AP<</N<</2 8 0 R>>>>, ☒ Chairs",
    "/V/Yes, ☒ Chairs",
    "/V/Off, ☐ Chairs",
    "/AS/Yes/AP<</N<</Yes 7 0 R/Off 6 0 R>>>>, ☐ Chairs",
    "/AS/Off/AP<</N<</Yes 7 0 R/Off 6 0 R>>>>, ☒ Chairs",
    "/AS/Yes/AP<</N<</Yes 7 0 R/Off 7 0 R>>>>, Chairs",
    "/V/Yes/DA(/ZaDb 0 Tf 1 g), Chairs",
    "/F 2/AS/Yes/AP<</N<</Yes 6 0 R/Off 7 0 R>>>>, Chairs",
    "/Ff 65536/V/Yes, Chairs"
  })
  void aButtonReadsAsItLooks(String entries, String expected) {
    assertThat(button(entries, "").outcome()).isEqualTo(expected);
  }

  @Test
  void aCoveredButtonSaysNothing() {
    String cover = "<</Subtype/Square/C[1 1 1]/IC[1 1 1]/Rect[95 690 115 720]>>";
    assertThat(button("/AS/Yes/AP<</N<</Yes 6 0 R/Off 7 0 R>>>>", cover).outcome())
        .isEqualTo("Chairs");
  }

  private static Pdf button(String entries, String above) {
    String form = "/Subtype/Form/BBox[0 0 12 12]";
    return Pdf.drawing(text(124, 700, "Chairs"))
        .page("/Annots[5 0 R" + above + "]")
        .objects(
            "<</Subtype/Widget/FT/Btn/T(a)/Rect[100 698 112 710]" + entries + ">>",
            Pdf.stream(form, BOX + TICK),
            Pdf.stream(form, BOX),
            Pdf.stream(
                form + "/Resources<</Font<</Z<</Subtype/Type1/BaseFont/ZapfDingbats>>>>>>",
                "BT /Z 9 Tf 2 3 Td (l) Tj ET"));
  }

  private static String band(double y, double height, String colour) {
    return "q " + colour + " 70 " + y + " 400 " + height + " re W n " + LINE + "Q";
  }

  private static List<String> styled(Pdf pdf) {
    return ((Block.Prose) pdf.read().blocks().get(0))
        .spans().stream()
            .filter(span -> span.style() != SpanStyle.PLAIN)
            .map(span -> span.style() + " " + span.text())
            .toList();
  }
}
