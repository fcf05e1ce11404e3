package dev.lazaret.worker.html;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lazaret.wire.Format;
import dev.lazaret.wire.Job;
import dev.lazaret.wire.PageResources;
import dev.lazaret.wire.ReadOptions;
import dev.lazaret.worker.ReaderInput;
import dev.lazaret.worker.ReadingBuilder;
import dev.lazaret.worker.Readings;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PlainHtmlTest {
  private static final List<String> BLOCKS =
      List.of(
          "<div>%s</div>",
          "<blockquote>%s</blockquote>",
          "<ul><li>%s<li>more</ul>",
          "<ol start=3><li>%s</ol>",
          "<dl><dt>term<dd>%s</dl>",
          "<table border=1 cellpadding=4><tr><td>%s<td>cell<tr><td>left<td align=right>right</table>",
          "<center>%s</center>",
          "<pre>a  b\n%s</pre>");
  private static final List<String> INLINES =
      List.of(
          "<b>%s</b>",
          "<span>%s</span>",
          "<s>%s</s>",
          "<small>%s</small>",
          "<sup>%s</sup>",
          "<code>%s</code>",
          "<u>%s</u>",
          "<a href=https://example.com/>%s</a>",
          "<font size=2 color=#999999>%s</font>",
          "<i>%s</i><br>");
  private static final List<String> STYLES =
      List.of(
          "",
          "",
          "color:#959f9f",
          "color:rgb(149,149,255)",
          "font-size:10px",
          "font-size:18pt",
          "font-family:monospace",
          "line-height:1.2",
          "margin:0 0 0 40px",
          "padding:29pt",
          "border-left:3px solid #000",
          "text-align:right",
          "width:100%");

  @Test
  void theBrowserAgreesOnWhatSkipsIt() {
    int compared = 0;
    for (int seed = 0; seed < Integer.getInteger("lazaret.html.seeds", 25); seed++) {
      var random = new Random(seed);
      String page =
          (seed % 2 == 0 ? "<!doctype html>" : "") + blocks(random, 3) + blocks(random, 2);
      if (PlainHtml.admits(HtmlParsing.html(page, ""), false)) {
        Job job = Readings.job("mail", ReadOptions.DEFAULT);
        var input = new ReaderInput(new byte[0], Format.EML, job, PageResources.NONE);
        var plain = new ReadingBuilder(job);
        var rendered = new ReadingBuilder(job);

        WebPage.read(page, WebPage.Use.MAIL, input, plain);
        WebPage.readInBrowser(page, WebPage.Use.MAIL, input, rendered);

        assertThat(plain.finish(Format.EML))
            .as("seed %d: %s", seed, page)
            .isEqualTo(rendered.finish(Format.EML));
        compared++;
      }
    }
    assertThat(compared).isGreaterThan(10);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "<style></style>",
        "<p hidden>",
        "<p style='color:#eee'>",
        "<p style='color:red;c\\6flor:white'>",
        "<p style='margin:-9px'>",
        "<font size=1>",
        "<td bgcolor=black><table bgcolor=black>",
        "<meta name=color-scheme content=dark>",
        "<b onclick=go()>",
        "<details>",
        "<x-y>"
      })
  void anythingElseGoesToTheBrowser(String markup) {
    assertThat(PlainHtml.admits(HtmlParsing.html(markup + "words", ""), false)).isFalse();
  }

  private static String blocks(Random random, int depth) {
    if (depth == 0) {
      return inline(random, 2) + " and " + inline(random, 1);
    }
    return styled(pick(BLOCKS, random), pick(STYLES, random))
        .replace("%s", inline(random, 1) + blocks(random, depth - 1));
  }

  private static String inline(Random random, int depth) {
    return depth == 0
        ? "berth " + random.nextInt(1000)
        : styled(pick(INLINES, random), pick(STYLES.subList(0, 8), random))
            .replace("%s", inline(random, depth - 1));
  }

  private static String styled(String markup, String style) {
    return style.isEmpty() ? markup : markup.replaceFirst(">", " style='" + style + "'>");
  }

  private static String pick(List<String> choices, Random random) {
    return choices.get(random.nextInt(choices.size()));
  }
}
