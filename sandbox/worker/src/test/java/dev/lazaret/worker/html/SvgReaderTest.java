package dev.lazaret.worker.html;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lazaret.wire.Failure;
import dev.lazaret.wire.Format;
import dev.lazaret.wire.Reply;
import dev.lazaret.worker.Readings;
import dev.lazaret.worker.UnreadableException;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("integration")
class SvgReaderTest {
  private static Reply.Reading read(String source) {
    return Readings.read(new SvgReader(), Format.SVG, source.getBytes(UTF_8));
  }

  @Test
  void readsTheDrawnTextAndTheTitle() {
    Reply.Reading reading =
        read(
            """
            <?xml version="1.0"?>
            <!-- drawn at night -->
            <svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 200 100" onload="go()">
              <title>Harbour plan</title>
              <style><![CDATA[ g > .pale { fill: #fff } ]]></style>
              <text x="10" y="20">North <tspan>quay</tspan><tspan x="10" dy="20">berths</tspan></text>
              <g><text class="pale" y="60">pale</text></g>
              <text x="900" y="20">far</text>
              <metadata>made up</metadata>
            </svg>
            """);

    assertThat(reading.title()).isEqualTo("Harbour plan");
    assertThat(Readings.text(reading)).isEqualTo("North quay berths");
    assertThat(Readings.removals(reading))
        .containsExactlyInAnyOrder(
            "source-comment: drawn at night",
            "event-handler: ",
            "low-contrast: pale",
            "off-page: far",
            "not-displayed: made up");
  }

  @Test
  void onlyElementsOfSvgsNamespaceAreDrawn() {
    assertThat(
            Readings.text(
                read(
                    "<s:svg xmlns:s='http://www.w3.org/2000/svg' xmlns:x='urn:x'><s:text y='20'>one</s:text><x:text y='40'>two</x:text><s:TEXT y='60'>three</s:TEXT></s:svg>")))
        .isEqualTo("one");
  }

  @Test
  void entitiesOfTheFilesOwnAreExpanded() {
    assertThat(
            Readings.text(
                read(
                    "<!DOCTYPE svg [<!ENTITY ns 'http://www.w3.org/2000/svg'><!ENTITY off 'display:none'>]><svg xmlns='&ns;'><text y='20'>one</text><text y='40' style='&off;'>two</text></svg>")))
        .isEqualTo("one");
  }

  @Test
  void referencesThatMultiplyAreRefused() {
    String levels =
        IntStream.range(0, 30)
            .mapToObj(
                i ->
                    "<g id='g%d'><use href='#g%d'/><use href='#g%d'/></g>"
                        .formatted(i, i + 1, i + 1))
            .collect(Collectors.joining());

    assertThatThrownBy(() -> read("<svg>" + levels + "</svg>"))
        .isInstanceOfSatisfying(
            UnreadableException.class, e -> assertThat(e.failure()).isEqualTo(Failure.TOO_COMPLEX));
  }
}
