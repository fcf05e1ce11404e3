package dev.lazaret.worker.pdf;

import static dev.lazaret.worker.pdf.Pdf.text;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lazaret.wire.Block;
import dev.lazaret.wire.Extra;
import dev.lazaret.wire.ReadOptions;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AnnotationsTest {
  private static final String LETTER = text(100, 700, "Dear customer");
  private static final String FIELD =
      "/Subtype/Widget/FT/Tx/T(name)/DA(/Helv 12 Tf 0 g)/Rect[100 600 300 620]";

  @ParameterizedTest
  @CsvSource({
    "0, Pay today",
    "4, Pay today",
    "2, hidden-annotation: Pay today",
    "36, hidden-annotation: Pay today"
  })
  void flagsDecideAboutAnAppearance(int flags, String expected) {
    assertThat(page("/Subtype/Stamp/Rect[0 0 612 792]/AP<</N 6 0 R>>/F " + flags).outcome())
        .isEqualTo("Dear customer\n" + expected);
  }

  @Test
  void anAppearanceShrinksToItsRectangle() {
    assertThat(page("/Subtype/Stamp/Rect[0 0 61 79]/AP<</N 6 0 R>>").outcome())
        .isEqualTo("Dear customer\ntiny: Pay today");
  }

  @Test
  void onlyTheCurrentStateIsRead() {
    assertThat(
            page("/Subtype/Stamp/Rect[0 0 612 792]/AS/Off/AP<</N<</On 6 0 R>>/R 6 0 R/D 6 0 R>>")
                .outcome())
        .isEqualTo("Dear customer");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "/Subtype/Square/C[1 1 1]/IC[1 1 1]",
        "/Subtype/Link/C[1 1 1]/Border[0 0 19]",
        "/Subtype/Widget/FT/Tx/T(a)/MK<</BG[1]>>"
      })
  void anAnnotationWithoutAnAppearanceStillCovers(String kind) {
    assertThat(page(kind + "/Rect[90 694 200 714]").outcome()).isEqualTo("covered: Dear customer");
  }

  @Test
  void aNoteIsACommentAndComesOnRequest() {
    Pdf pdf = page("/Subtype/Text/Rect[300 300 320 320]/Contents(Check this)");
    assertThat(pdf.outcome()).isEqualTo("Dear customer\ncomments: Check this");
    assertThat(
            Pdf.outcome(pdf.read(new ReadOptions(Set.of(Extra.COMMENTS), false, false, List.of()))))
        .isEqualTo("Dear customer\nCheck this");
  }

  @Test
  void aLinkGoesWithTheWordsUnderIt() {
    var paragraph =
        (Block.Paragraph)
            page("/Subtype/Link/Rect[127 695 200 712]/A<</S/URI/URI(https://example.com/)>>")
                .read()
                .blocks()
                .get(0);
    assertThat(paragraph.spans())
        .filteredOn(span -> "https://example.com/".equals(span.link()))
        .extracting(span -> span.text().strip())
        .containsExactly("customer");
  }

  @Test
  void aFieldWithoutAnAppearanceShowsItsValue() {
    assertThat(form(FIELD + "/V(Ada)", "").outcome()).isEqualTo("Dear customer\nAda");
    assertThat(form(FIELD + "/V(Ada)/F 2", "").outcome())
        .isEqualTo("Dear customer\nhidden-annotation: Ada");
    assertThat(form(FIELD + "/V(Ada)/DA(/Helv 12 Tf 1 g)", "").outcome())
        .isEqualTo("Dear customer\nlow-contrast: Ada");
  }

  @Test
  void aPasswordFieldShowsNothing() {
    assertThat(form(FIELD + "/V(Ada)/Ff 8192", "").outcome()).isEqualTo("Dear customer");
  }

  @Test
  void theAppearanceCountsUnlessViewersAreToldToRedrawIt() {
    String field = FIELD + "/V(Ada)/Rect[0 0 612 792]/AP<</N 6 0 R>>";
    assertThat(form(field, "").outcome()).isEqualTo("Dear customer\nPay today");
    assertThat(form(field, "/NeedAppearances true").outcome()).isEqualTo("Dear customer\nAda");
  }

  private static Pdf form(String field, String entries) {
    return page(field).catalog("/AcroForm<</Fields[5 0 R]" + entries + ">>");
  }

  private static Pdf page(String annotation) {
    return Pdf.drawing(LETTER)
        .page("/Annots[5 0 R]")
        .objects("<</Type/Annot" + annotation + ">>", Pdf.form("", text(100, 600, "Pay today")));
  }
}
