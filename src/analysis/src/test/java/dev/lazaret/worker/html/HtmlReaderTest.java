package dev.lazaret.worker.html;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lazaret.wire.Extra;
import dev.lazaret.wire.Format;
import dev.lazaret.wire.Job;
import dev.lazaret.wire.PageResources;
import dev.lazaret.wire.ReadOptions;
import dev.lazaret.wire.Removal;
import dev.lazaret.wire.RemovalRule;
import dev.lazaret.wire.Reply;
import dev.lazaret.worker.ReaderInput;
import dev.lazaret.worker.ReadingBuilder;
import dev.lazaret.worker.Readings;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("integration")
class HtmlReaderTest {
  private static final ReadOptions MAIN = new ReadOptions(Set.of(), true, false, List.of());
  private static final String PROSE =
      "The harbour is dredged every spring, and berths are let by the season. ";

  private static List<RemovalRule> rules(Reply.Reading reading) {
    return reading.removals().stream().map(Removal::rule).toList();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          SCRIPT          | <script>go()</script>
          SCRIPT          | <div hidden><svg><script href=a.js></script></svg></div>
          EVENT_HANDLER   | <b ONCLICK=go()></b>
          FORM            | <form action=https://example.com></form>
          FRAME           | <iframe src=https://example.com></iframe>
          EMBEDDED_OBJECT | <embed src=a.swf>
          REDIRECT        | <meta http-equiv=Refresh content=0;url=https://example.com>
          REMOTE_IMAGE    | <img src=https://example.com/a.gif width=1 height=1>
          REMOTE_IMAGE    | <img src=//example.com/a.gif>
          REMOTE_IMAGE    | <img srcset="https://example.com/a.gif 2x">
          REMOTE_IMAGE    | <p style=background:url(https://example.com/a.gif)></p>
          """)
  void activeContentBecomesAFinding(RemovalRule rule, String markup) {
    Reply.Reading reading = Pages.read("<p>Open daily</p>" + markup);

    assertThat(Readings.text(reading)).isEqualTo("Open daily");
    assertThat(rules(reading)).containsExactly(rule);
  }

  @Test
  void anOrdinaryPageHasNoFindings() {
    Reply.Reading reading =
        Pages.read(
            "<meta charset=utf-8><meta name=viewport content='width=device-width, initial-scale=1'><title>Tides</title><style>p{color:#333}</style><p>High water</p><img src=a.png alt=''>");

    assertThat(reading.title()).isEqualTo("Tides");
    assertThat(reading.removals()).isEmpty();
  }

  @Test
  void foldedSectionsAreIncludedOnRequestWithoutWhatTheyHide() {
    String page =
        "<details><summary>Fees</summary>Nine euros <b style='color:#fff'>or none</b></details><button aria-expanded=false aria-controls=m onclick=m.hidden=false>More</button><p id=m hidden>Showers</p><p hidden>Never</p>";

    assertThat(Readings.removals(Pages.read(page)))
        .containsExactly(
            "collapsed: Nine euros or none",
            "event-handler: ",
            "collapsed: Showers",
            "not-displayed: Never");
    assertThat(Pages.read(page).page().collapsedSections()).isEqualTo(2);
    assertThat(Written.markdown(Pages.read(page, Pages.including(Extra.COLLAPSED))))
        .isEqualTo(
            "Fees\n\n> **Collapsed section:** Nine euros\n\nMore\n\n> **Collapsed section:** Showers");
  }

  @Test
  void altTextIsIncludedOnRequestOnlyForImagesThatAreDisplayed() {
    String page =
        "<p>Map</p><img alt='The quay'><img hidden alt='Never'><img style='visibility:hidden' alt='Nor this'><img width=1 height=1 alt=Speck><img style='opacity:0' alt=Clear><img style='position:absolute;left:-999px' alt=Away>";

    assertThat(Written.markdown(Pages.read(page, Pages.including(Extra.ALT_TEXT))))
        .isEqualTo("Map\n\n> **Alt text:** The quay");
  }

  @Test
  void mainKeepsTheLandmarkAndThePagesHeading() {
    String page =
        "<header><h1>Dredging</h1>Port news</header><nav>Home</nav><main><p>"
            + PROSE
            + "</p><div class=share>Share</div></main><footer>Imprint</footer>";

    assertThat(Readings.text(Pages.read(page, MAIN))).isEqualTo("Dredging\n" + PROSE.strip());
  }

  @Test
  void mainFindsTheProseOfAPageWithoutLandmarks() {
    String page =
        "<div><a href=a>Home</a></div><div><div><p>"
            + PROSE
            + "<p>"
            + PROSE
            + "</div><div>Weather</div></div><div>Imprint</div>";

    assertThat(Readings.text(Pages.read(page, MAIN)))
        .isEqualTo(PROSE.strip() + "\n" + PROSE.strip());
  }

  @Test
  void mainFallsBackToEverythingVisible() {
    assertThat(Readings.text(Pages.read("<nav><a href=a>Home</a></nav><main></main>", MAIN)))
        .isEqualTo("Home");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "<div id=root></div>",
        "<p>Loading...</p>",
        "<h1>Shop</h1><noscript>Please enable JavaScript.</noscript>",
        "<p style='opacity:0'>The harbour is dredged every spring, and berths are let by the season.</p>Menu"
      })
  void aPageThatNeedsJavaScriptSaysSo(String shell) {
    assertThat(rules(Pages.read(shell + "<script src=app.js></script>")))
        .contains(RemovalRule.NEEDS_JAVASCRIPT);
    assertThat(rules(Pages.read(shell))).doesNotContain(RemovalRule.NEEDS_JAVASCRIPT);
  }

  @ParameterizedTest
  @CsvSource({
    "Shift_JIS, windows-31j, ①髙台の図書館",
    "ISO-8859-1, windows-1252, “Café” 5 €",
    "gb2312, GBK, 图书馆關閉",
    "utf-8, UTF-16, Grüße",
    "windows-1251, windows-1251, Привет"
  })
  void legacyCharsetsAreReadAsBrowsersDo(String label, String actual, String words) {
    byte[] page = ("<META CHARSET=" + label + ">\r\n<P>" + words).getBytes(Charset.forName(actual));

    assertThat(Readings.text(Readings.read(new HtmlReader(), Format.HTML, page))).isEqualTo(words);
  }

  @Test
  void inXhtmlAnyElementMayCloseItself() {
    Job job = Readings.job("page.XHTML", ReadOptions.DEFAULT);
    var out = new ReadingBuilder(job);
    byte[] page =
        "<html><head><title/><script src='a.js'/></head><body><div hidden=''/>Open daily</body></html>"
            .getBytes(UTF_8);

    new HtmlReader().read(new ReaderInput(page, Format.HTML, job, PageResources.NONE), out);

    assertThat(Readings.text(out.finish(Format.HTML))).isEqualTo("Open daily");
  }

  @Test
  void aMailBodySetsNoTitleAndFetchesNothing() {
    Job job = Readings.job("mail", ReadOptions.DEFAULT);
    var out = new ReadingBuilder(job);
    List<String> asked = new ArrayList<>();
    PageResources sheets =
        request -> {
          asked.add(request.url());
          return Optional.empty();
        };

    HtmlReader.readMailBody(
        "<title>Offer</title><link rel=stylesheet href=https://example.com/a.css><!--[if mso]><table><tr><td><![endif]-->Hello",
        new ReaderInput(new byte[0], Format.EML, job, sheets),
        out);

    Reply.Reading reading = out.finish(Format.EML);
    assertThat(Readings.text(reading)).isEqualTo("Hello");
    assertThat(reading.title()).isNull();
    assertThat(reading.removals()).isEmpty();
    assertThat(asked).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"<div>", "<b>", "<table><tr><td>", "<div style='display:flex;opacity:.999'>"})
  void deepNestingIsReadOnTheWorkersStack(String opening) throws Exception {
    var reading =
        new java.util.concurrent.FutureTask<>(
            () -> Pages.text(opening.repeat(opening.contains("table") ? 200 : 2000) + "bottom"));
    new Thread(null, reading, "deep", 16 << 20).start();

    assertThat(reading.get()).isEqualTo("bottom");
  }
}
