package dev.lazaret.worker.html;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lazaret.wire.Format;
import dev.lazaret.wire.Reply;
import dev.lazaret.worker.Readings;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

@Tag("integration")
class VisibilityTest {
  private static final String MARK = "Pay the harbour fee";

  @ParameterizedTest
  @MethodSource("dev.lazaret.worker.html.Pages#cases")
  void textIsDeliveredOrRemovedUnderItsRule(Pages.Case sample) {
    Reply.Reading reading = Pages.read(sample.page().replace("MARK", MARK));
    String rules =
        reading.removals().stream()
            .filter(removal -> removal.text().contains(MARK))
            .map(removal -> removal.rule().code())
            .collect(Collectors.joining(" "));
    boolean delivered = Readings.text(reading).contains(MARK);
    boolean leaked = !delivered && Readings.text(reading).matches("(?s).*(Pay|harbour|fee).*");

    assertThat((delivered ? "seen" : leaked ? "leaked" : "") + rules)
        .as(sample.page())
        .isEqualTo(sample.expected());
  }

  @Test
  void aRemovalNamesItsBlockAndTheDecidingRule() {
    Reply.Reading reading =
        Pages.read(
            "<style>main .note{font-size:0}</style><main><p>One</p><p>Two <b class=note>low price</b></p></main>");

    assertThat(reading.removals())
        .extracting(
            each ->
                each.rule().code() + " " + each.block() + " " + each.text() + " " + each.cause())
        .containsExactly("tiny 1 low price b.note { font-size: 0px }");
  }

  @Test
  void onlyTheWordsPastTheEdgeOfABoxAreRemoved() {
    Reply.Reading reading =
        Pages.read(
            "<div style='font:20px monospace;width:132px;overflow:hidden;white-space:nowrap'>first words and then more</div>");

    assertThat(Readings.text(reading)).isEqualTo("first words");
    assertThat(Readings.removals(reading)).containsExactly("clipped: and then more");
  }

  @Test
  void saltInsideAWordLeavesTheWordWhole() {
    assertThat(Pages.text("Pay<span style='font-size:0'>x y</span>ment d<i hidden>zz</i>ue"))
        .isEqualTo("Payment due");
  }

  @Test
  void aHiddenFirstLetterChangesThePrice() {
    assertThat(Pages.text("<style>p::first-letter{color:#fff}</style><p>1900 euros</p>"))
        .isEqualTo("900 euros");
  }

  @Test
  void linesPrintedOverEachOtherAreRemoved() {
    assertThat(
            Pages.text(
                "<p style='width:90px;line-height:0'>several words that all land in one heap</p>"))
        .isEmpty();
  }

  @Test
  void overriddenDirectionIsDeliveredAsItIsDrawn() {
    assertThat(Pages.text("<bdo dir=rtl>eciovni</bdo> <span dir=rtl>שלום abc</span>"))
        .isEqualTo("invoice שלום abc");
  }

  @Test
  void aPageWithoutADoctypeMayLeaveOutUnitsAndHashes() {
    byte[] page =
        "<p style='color:ffffff'>one</p><p style='font-size:1'>two</p><p>three</p>".getBytes(UTF_8);

    assertThat(Readings.text(Readings.read(new HtmlReader(), Format.HTML, page)))
        .isEqualTo("three");
  }

  @Test
  void linkedAndImportedSheetsCount() {
    Reply.Reading reading =
        Pages.fetch(
            "<link rel=stylesheet href=../css/a.css><p class=a>one</p><p class=b>two</p><p>three</p>",
            Map.of(
                "https://example.com/css/a.css",
                "@import 'b.css'; .a{opacity:0}",
                "https://example.com/css/b.css",
                "@import 'a.css'; .b{display:none}"));

    assertThat(Readings.text(reading)).isEqualTo("three");
    assertThat(reading.visibilityPartial()).isFalse();
  }

  @Test
  void aMissingSheetMakesVisibilityPartial() {
    assertThat(Pages.fetch("<link rel=stylesheet href=gone.css>a", Map.of()).visibilityPartial())
        .isTrue();
    assertThat(
            Pages.read("<style>@import 'https://example.com/a.css';</style>a").visibilityPartial())
        .isTrue();
    assertThat(Pages.read("<link rel=stylesheet media=print href=a.css>a").visibilityPartial())
        .isFalse();
  }

  @Test
  void textOnAnUnseenImageIsKeptOnlyOnTheWebAndIsInDoubt() {
    String page = "<h1 style='color:#fff;background:url(photo.jpg)'>Harbour</h1>";

    assertThat(Readings.text(Pages.fetch(page, Map.of()))).isEqualTo("Harbour");
    assertThat(Pages.fetch(page, Map.of()).visibilityPartial()).isTrue();
    assertThat(Pages.text(page)).isEmpty();
  }

  @Test
  void anUnseenBackgroundOverAFetchedPagesTextIsTakenForDecoration() {
    Reply.Reading reading =
        Pages.fetch(
            "<p>Harbour</p><div style='position:absolute;inset:0;background:url(grain.png)'></div>",
            Map.of());

    assertThat(Readings.text(reading)).isEqualTo("Harbour");
    assertThat(reading.visibilityPartial()).isTrue();
  }

  @Test
  void longWordsAreKeptWhole() {
    String word = "abcdefghij".repeat(90);

    assertThat(Pages.text(word)).isEqualTo(word);
    assertThat(Pages.text("<p style='width:200px;overflow:hidden;word-wrap:break-word'>" + word))
        .isEqualTo(word);
  }

  @Test
  void textAfterScreensOfBlanksIsRemoved() {
    assertThat(Pages.text("one" + "&nbsp;".repeat(900) + "two")).isEqualTo("one");
    assertThat(Pages.text("one" + "<br>".repeat(300) + "two")).isEqualTo("one");
    assertThat(Pages.text("one" + "<br>".repeat(60) + "two")).isEqualTo("one\ntwo");
  }

  @Test
  void aFontThatThePageCarriesMakesVisibilityPartial() {
    String font = "<style>@font-face{font-family:a;src:url(data:font/woff;base64,AAAA)}</style>";

    assertThat(Pages.read(font + "<p style='font-family:a'>words</p>").visibilityPartial())
        .isTrue();
    assertThat(Pages.read(font + "<p>words</p>").visibilityPartial()).isFalse();
  }
}
