package dev.lazaret.worker.pdf;

import static dev.lazaret.worker.pdf.Pdf.text;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.lazaret.wire.Reply;
import dev.lazaret.worker.Readings;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Text that the graphics state hides, and its lookalikes that stay. */
class PaintTest {
  private static final String WORD = text(100, 600, "Pay today");
  private static final String BOX = " 90 590 100 30 re f ";
  private static final String WHITE_IMAGE = " q 100 0 0 30 90 590 cm /White Do Q ";
  private static final String BLACK_IMAGE = " q 100 0 0 30 90 590 cm /Black Do Q ";
  private static final String RAMP = "<</FunctionType 2/Domain[0 1]/C0[1]/C1[0]/N 1>>";
  private static final String BLEACH = "<</FunctionType 2/Domain[0 1]/C0[1]/C1[1]/N 1>>";

  static Stream<Arguments> hidden() {
    return Stream.of(
        arguments("render mode 3", "3 Tr " + WORD, "not-painted"),
        arguments("render mode 7, never filled", "7 Tr " + WORD, "not-painted"),
        arguments("render mode 7, filled white", "7 Tr " + WORD + "1 g" + BOX, "covered"),
        arguments("a white outline", "1 Tr 1 G " + WORD, "low-contrast"),
        arguments("an outline that is all gaps", "1 Tr [.01 999] 1 d " + WORD, "low-contrast"),
        arguments("a blot over a plain copy", WORD + " 2 Tr 9 w " + WORD, "covered"),
        arguments("an outline that blots", "2 Tr 9 w " + WORD, "blurred"),
        arguments("white", "1 g " + WORD, "low-contrast"),
        arguments("nearly white", ".97 .97 .96 rg " + WORD, "low-contrast"),
        arguments("no process ink", "0 0 0 0 k " + WORD, "low-contrast"),
        arguments("no spot ink", "/Spot cs 0 scn " + WORD, "low-contrast"),
        arguments("the colourant None", "/None cs 1 scn " + WORD, "transparent"),
        arguments("white as the last of too many operands", "0 1 g " + WORD, "low-contrast"),
        arguments("a transfer function", "/Bleach gs " + WORD, "low-contrast"),
        arguments(
            "a transfer function on a gradient",
            "/Pattern cs /Dusk scn /Bleach gs " + WORD,
            "transparent"),
        arguments("the colour of its box", "0 0 1 rg" + BOX + WORD, "low-contrast"),
        arguments("the colour of an image", BLACK_IMAGE + WORD, "low-contrast"),
        arguments(
            "the colour of a masked stencil",
            "q /Open gs 100 0 0 30 90 590 cm BI /W 8 /H 1 /IM true /F /AHx ID 00> EI Q " + WORD,
            "low-contrast"),
        arguments("no alpha", "/Clear gs " + WORD, "transparent"),
        arguments("little alpha", "/Faint gs " + WORD, "transparent"),
        arguments("a clear group", "/Clear gs /Group Do", "transparent"),
        arguments("a black soft mask", "/Shut gs " + WORD, "transparent"),
        arguments("screened onto white", "q 1 g" + BOX + "Q /Screen gs " + WORD, "transparent"),
        arguments("screened onto bare paper", "/Screen gs " + WORD, "transparent"),
        arguments("white subtracted from bare paper", "1 g /Difference gs " + WORD, "transparent"),
        arguments("a knockout group", "/Knockout Do", "covered"),
        arguments("one point", "BT /F 1 Tf 100 600 Td (Pay today) Tj ET", "tiny"),
        arguments("scaled down", ".1 0 0 .1 0 0 cm " + WORD, "tiny"),
        arguments("squeezed", "5 Tz " + WORD, "tiny"),
        arguments("sheared flat", "BT /F 12 Tf 1 0 9 1 100 600 Tm (Pay today) Tj ET", "tiny"),
        arguments("beside the page", text(700, 600, "Pay today"), "off-page"),
        arguments("raised off the page", "900 Ts " + WORD, "off-page"),
        arguments("a small clip", "0 0 5 5 re W n " + WORD, "clipped"),
        arguments("the hole of a clip", "0 0 612 792 re 90 590 100 30 re W* n " + WORD, "clipped"),
        arguments("under a box", WORD + "1 g" + BOX, "covered"),
        arguments(
            "under two half boxes", WORD + "1 g 90 590 100 14 re f 90 604 100 14 re f", "covered"),
        arguments("under an image", WORD + WHITE_IMAGE, "covered"),
        arguments("under a thick veil", WORD + "/Thick gs 1 g" + BOX, "covered"),
        arguments("under a wide line", WORD + "1 G 30 w 90 604 m 190 604 l S", "covered"),
        arguments(
            "under the point of a corner",
            WORD + "1 G 30 w 99 M -200 600 m 50 604 l -200 608 l S",
            "covered"),
        arguments(
            "under the outline of a dot",
            WORD + "1 G 1 j 120 w BT /F 1 Tf 1 Tr 130 604 Td ( .) Tj ET",
            "covered"));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource
  void hidden(String way, String content, String rule) {
    Reply.Reading reading = page(text(100, 700, "Dear customer") + content).read();
    assertThat(Readings.text(reading)).isEqualTo("Dear customer");
    assertThat(Readings.removals(reading)).contains(rule + ": Pay today");
  }

  static Stream<Arguments> visible() {
    return Stream.of(
        arguments("grey", ".7 g " + WORD),
        arguments("small print", "BT /F 4.5 Tf 100 600 Td (Pay today) Tj ET"),
        arguments("a unit font scaled up", "BT /F 1 Tf 12 0 0 12 100 600 Tm (Pay today) Tj ET"),
        arguments("condensed", "60 Tz " + WORD),
        arguments(
            "slanted across the page", "BT /F 12 Tf .7 .7 -.7 .7 100 600 Tm (Pay today) Tj ET"),
        arguments("outlined", "1 Tr .4 w " + WORD),
        arguments("white with a black outline", "2 Tr .4 w 1 g " + WORD),
        arguments("a window on a gradient", "7 Tr " + WORD + "/Dusk sh"),
        arguments("filled with a gradient", "/Pattern cs /Dusk scn " + WORD),
        arguments("white on a box", BOX + "1 g " + WORD),
        arguments("white on an image", BLACK_IMAGE + "1 g " + WORD),
        arguments("white on a gradient", "/Dusk sh 1 g " + WORD),
        arguments("white subtracted from black", BOX + "1 g /Difference gs " + WORD),
        arguments("under a highlighter", WORD + "/Multiply gs 1 1 0 rg" + BOX),
        arguments("under a thin veil", WORD + "/Faint gs 1 g" + BOX),
        arguments("struck through", WORD + "90 604 m 190 604 l S"),
        arguments("in a frame", WORD + "80 580 120 50 re 90 590 100 30 re f*"),
        arguments("a white soft mask", "/Open gs " + WORD),
        arguments("in a group", "/Group Do"),
        arguments("with a shadow", ".6 g " + text(100.6, 599.4, "Pay today") + "0 g " + WORD));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource
  void visible(String way, String content) {
    assertThat(page(content).outcome()).isEqualTo("Pay today");
  }

  @Test
  void operatorsThatViewersTakeForPixelsDrawNothing() {
    String image = "q BI /W 200 /H 1 /BPC 8 /CS /G ID x\nEI Q ";
    assertThat(page(text(100, 700, "Dear customer") + image + WORD).outcome())
        .isEqualTo("Dear customer\nnot-painted: Pay today\nunreadable-part:");
  }

  @Test
  void lettersPrintedOnOneSpotAreAHeap() {
    assertThat(
            page(text(100, 700, "Dear customer") + "-6 Tc " + text(100, 600, "abdeghnopqu"))
                .outcome())
        .isEqualTo("Dear customer\ncovered: abdeghnopqu");
  }

  @Test
  void blendingThroughATranslucentGroupIsOnlyPartlyChecked() {
    assertThat(page("/Thick gs /Group Do").read().visibilityPartial()).isFalse();
    assertThat(page("/Thick gs /Screened Do").read().visibilityPartial()).isTrue();
  }

  @Test
  void theCropBoxIsThePage() {
    assertThat(
            Pdf.drawing(text(100, 700, "Dear customer"), WORD)
                .page("/CropBox[0 650 612 792]/Rotate 90")
                .outcome())
        .isEqualTo("Dear customer\noff-page: Pay today");
  }

  private static Pdf page(String content) {
    String mask = "/Group<</S/Transparency/CS/DeviceGray>>";
    String pixel = "/Subtype/Image/ColorSpace/DeviceGray/BitsPerComponent 8/Width 1/Height 1";
    return Pdf.drawing(content)
        .objects(
            Pdf.form(mask, "0 g 0 0 612 792 re f"),
            Pdf.form(mask, "1 g 0 0 612 792 re f"),
            "<</ShadingType 2/ColorSpace/DeviceGray/Coords[0 0 612 0]/Function<</FunctionType 2/Domain[0 1]/C0[0]/C1[.4]/N 1>>>>",
            Pdf.stream(pixel, "\u00ff"),
            Pdf.stream(pixel, "\0"),
            Pdf.form("/Group<</S/Transparency>>", WORD),
            Pdf.form("/Group<</S/Transparency/K true>>", WORD + "/Clear gs" + BOX),
            Pdf.form("/Group<</S/Transparency>>", "/Screen gs " + WORD))
        .resources(
            """
            /ExtGState<</Clear<</ca 0>>/Faint<</ca .04>>/Thick<</ca .97>>/Bleach<</TR %2$s>>
              /Multiply<</BM/Multiply>>/Screen<</BM/Screen>>/Difference<</BM/Difference>>
              /Shut<</SMask<</S/Luminosity/G 5 0 R>>>>/Open<</SMask<</S/Luminosity/G 6 0 R>>>>>>
            /ColorSpace<</Spot[/Separation/Spot/DeviceGray %1$s]/None[/Separation/None/DeviceGray %1$s]>>
            /Shading<</Dusk 7 0 R>>/Pattern<</Dusk<</PatternType 2/Shading 7 0 R>>>>
            /XObject<</White 8 0 R/Black 9 0 R/Group 10 0 R/Knockout 11 0 R/Screened 12 0 R>>
            """
                .formatted(RAMP, BLEACH));
  }
}
