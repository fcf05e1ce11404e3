package dev.lazaret.injection;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lazaret.wire.Block;
import dev.lazaret.wire.Cell;
import dev.lazaret.wire.Place;
import dev.lazaret.wire.Span;
import dev.lazaret.wire.TextFormat;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Secrets that spans, cells or lines divide. */
class DividedTextTest {
  private static Block neutralised(Block block) {
    return Scans.BUNDLED.blocks(List.of(block), TextFormat.MARKDOWN, Scans.FILE).value().get(0);
  }

  private static String target(String link) {
    var block = new Block.Paragraph(List.of(new Span("Terms", link, null)), Place.NOWHERE);
    return ((Block.Prose) neutralised(block)).spans().get(0).link();
  }

  private static Block row(String... cells) {
    return new Block.Table(List.of(Stream.of(cells).map(Cell::of).toList()), Place.NOWHERE);
  }

  @Test
  void aSecretRuleMatchesAcrossCellsLinesAndEncoding() {
    assertThat(neutralised(row("Key", "AKIAEXAMPLE", "EXAMPLE00", "Ann")).text())
        .isEqualTo("Key\t[masked: secret]\t[masked: secret]\tAnn");
    assertThat(neutralised(row("Password:", "Tr0ub4dor-3", "Ann")).text())
        .isEqualTo("Password:\t[masked: secret]\tAnn");
    assertThat(neutralised(Block.paragraph("Use AKIAEXAMPLE\nEXAMPLE00 now", Place.NOWHERE)).text())
        .isEqualTo("Use [masked: secret] now");
    assertThat(target("https://example.com/?k=%41KIAEXAMPLEEXAMPLE00")).isNull();
  }

  @Test
  void aBoundCredentialIsMaskedHoweverItIsDivided() {
    var secrets = new BoundSecrets(List.of("marzipan-77"), finding -> {});
    var spans = List.of(Span.of("As marzi"), new Span("pan-77", "https://example.com/", null));

    assertThat(
            secrets.maskedIn(
                List.of(new Block.Paragraph(spans, Place.NOWHERE), row("marz", "ipan-77", "Ann"))))
        .extracting(Block::text)
        .containsExactly("As [removed: secret]", "[removed: secret]\t\tAnn");
    assertThat(secrets.maskedIn("Hi marzi pan%2D77")).isEqualTo("Hi [removed: secret]");
  }
}
