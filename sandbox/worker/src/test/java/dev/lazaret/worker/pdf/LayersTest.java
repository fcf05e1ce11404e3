package dev.lazaret.worker.pdf;

import static dev.lazaret.worker.pdf.Pdf.text;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LayersTest {
  private static final String WORD = text(100, 600, "Pay today");

  @ParameterizedTest
  @CsvSource({
    "5 0 R, true",
    "6 0 R, false",
    "7 0 R, false",
    "8 0 R, false",
    "<</Type/OCMD/OCGs[5 0 R 6 0 R]>>, true",
    "<</Type/OCMD/OCGs[5 0 R 6 0 R]/P/AllOn>>, false",
    "<</Type/OCMD/OCGs 5 0 R/P/AllOff>>, false",
    "<</Type/OCMD/VE[/Not 6 0 R]>>, true",
    "<</Type/OCMD/VE[/And 5 0 R[/Not 5 0 R]]>>, false"
  })
  void contentAndFormsFollowTheirLayer(String control, boolean shown) {
    String expected = shown ? "Pay today" : "hidden-layer: Pay today";
    assertThat(page("/OC /L BDC " + WORD + "EMC", control).outcome()).isEqualTo(expected);
    assertThat(page("/X Do", control).outcome()).isEqualTo(expected);
  }

  @Test
  void aSequenceWithoutPropertiesDoesNotEndTheLayer() {
    assertThat(page("/OC /L BDC /Span /Missing BDC EMC " + WORD + "EMC", "6 0 R").outcome())
        .isEqualTo("hidden-layer: Pay today");
  }

  @Test
  void aBoxOnAHiddenLayerIsNeitherCoverNorGround() {
    String box = "/OC /L BDC 0 g 90 590 100 30 re f EMC ";
    assertThat(page(WORD + box, "6 0 R").outcome()).isEqualTo("Pay today");
    assertThat(page(box + "1 g " + WORD, "6 0 R").outcome()).isEqualTo("low-contrast: Pay today");
  }

  private static Pdf page(String content, String control) {
    return Pdf.drawing(content)
        .objects(
            "<</Type/OCG/Name(on)>>",
            "<</Type/OCG/Name(off)>>",
            "<</Type/OCG/Name(print)/Usage<</View<</ViewState/OFF>>>>>>",
            "<</Type/OCG/Name(detail)/Usage<</Zoom<</min 20>>>>>>",
            Pdf.form("/OC " + control, WORD))
        .resources("/Properties<</L " + control + ">>/XObject<</X 9 0 R>>")
        .catalog("/OCProperties<</OCGs[5 0 R 6 0 R 7 0 R 8 0 R]/D<</OFF[6 0 R]>>>>");
  }
}
