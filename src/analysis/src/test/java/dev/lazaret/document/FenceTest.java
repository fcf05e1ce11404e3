package dev.lazaret.document;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lazaret.wire.TextFormat;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class FenceTest {
  static Document document(String text, TextFormat format, List<Link> links) {
    var source =
        new Source(Channel.FILE, "![a](b) <b>.txt", null, "text/plain", 1L, null, Instant.EPOCH);
    var checks =
        new Checks(
            "gvisor",
            "cgroup",
            null,
            Checks.Malware.CLEAN,
            Checks.Extent.PARTIAL,
            Checks.Extent.FULL,
            false,
            "sha256:0");
    return new Document(
        Document.SCHEMA,
        "id",
        Document.EXTERNAL,
        Verdict.SANITIZED,
        null,
        1,
        source,
        Context.local("test"),
        null,
        null,
        text,
        format,
        links,
        Map.of(),
        List.of(),
        null,
        checks,
        List.of());
  }

  static void assertInert(String markdown) {
    String html =
        org.commonmark.renderer.html.HtmlRenderer.builder()
            .build()
            .render(org.commonmark.parser.Parser.builder().build().parse(markdown));
    assertThat(html).as(markdown).doesNotContain("<img", "<b>", "<script");
  }

  @Test
  void textCannotCloseItsFenceEvenWithAnEarlierNonce() {
    String earlier = Fence.render(document("A.", TextFormat.PLAIN, List.of()));
    String closing = earlier.lines().reduce((first, last) -> last).orElseThrow();

    String fenced =
        Fence.render(document("```\n" + closing + "\n<script>", TextFormat.PLAIN, List.of()));

    assertThat(fenced).contains("visibility: partial").doesNotEndWith(closing + "\n");
    assertInert(fenced);
  }

  @Test
  void everyPageIsInertWhereverItIsCut() {
    String text = "A \\<b> and !\\[a\\](b) 📦\n\n````\n<script>\n```\n![a](b)\n````\n\nEnd \\<b>";
    Document document = document(text, TextFormat.MARKDOWN, List.of());
    for (int start = 0; start <= text.length(); start++) {
      for (int length = 1; length <= text.length(); length++) {
        assertInert(Fence.render(TextPage.of(document, start, length).inert(document)));
      }
    }
  }

  @Test
  void aPageHasTheLinksThatItCites() {
    var links = List.of(new Link(1, "https://example.com/1"), new Link(2, "https://example.com/2"));
    Document document =
        document("[one][1] and then, a good while later, [two][2]", TextFormat.MARKDOWN, links);
    assertThat(TextPage.of(document, 0, 20).inert(document).links()).containsExactly(links.get(0));
    assertThat(TextPage.of(document, 20, 99).inert(document).links()).containsExactly(links.get(1));
  }
}
