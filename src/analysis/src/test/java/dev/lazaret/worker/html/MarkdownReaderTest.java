package dev.lazaret.worker.html;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lazaret.wire.Format;
import dev.lazaret.wire.Reply;
import dev.lazaret.worker.Readings;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("integration")
class MarkdownReaderTest {
  private static Reply.Reading read(String source) {
    return Readings.read(new MarkdownReader(), Format.MARKDOWN, source.getBytes(UTF_8));
  }

  @Test
  void structureSurvivesWhateverTheLineEnds() {
    String source =
        "# Fees\n\nSee [terms][1].\n\n- one\n  - two\n\n| Item | Fee |\n| --- | --- |\n| Rope | 4 |\n\n```\n<!-- a\n  b -->\n```";

    for (String lineEnd : List.of("\n", "\r\n", "\r")) {
      Reply.Reading reading =
          read((source + "\n\n[1]: https://example.com/terms\n").replace("\n", lineEnd));

      assertThat(Written.markdown(reading)).isEqualTo(source);
      assertThat(reading.removals()).isEmpty();
    }
  }

  @Test
  void whatRenderingDoesNotShowIsRemoved() {
    Reply.Reading reading =
        read(
            """
            ---
            note: front
            ---
            Open <span style="display:none">never</span>daily <!-- aside --> [here](https://example.com "tip")

            [//]: # (between lines)

            ![a map](https://example.com/map.png)

            ```text extra words
            code
            ```

            | a |
            |---|
            | b | beyond |
            """);

    assertThat(Readings.text(reading)).isEqualTo("Open daily here\ncode\na\nb");
    assertThat(Readings.removals(reading))
        .containsExactlyInAnyOrder(
            "metadata: note: front",
            "not-displayed: never",
            "source-comment: aside",
            "attribute: tip",
            "source-comment: // # between lines",
            "remote-image: ",
            "alt-text: a map",
            "attribute: extra words",
            "not-displayed: beyond");
  }

  @Test
  void footnotesAreKeptIfSomethingRefersToThem() {
    Reply.Reading reading =
        read("Fees rise.[^1]\n\n[^1]: From the first of May.\n\n[^2]: Nobody points here.\n");

    assertThat(Readings.text(reading)).contains("From the first of May.").doesNotContain("Nobody");
    assertThat(Readings.removals(reading)).containsExactly("source-comment: Nobody points here.");
  }

  @Test
  void twoTildesStrikeAndOneDoesNot() {
    assertThat(Written.markdown(Readings.file("a.md", "# Fees\n\n~~40~~ 35 for 5~9 or 10~12 days")))
        .endsWith("~~40~~ 35 for 5\\~9 or 10\\~12 days");
  }
}
