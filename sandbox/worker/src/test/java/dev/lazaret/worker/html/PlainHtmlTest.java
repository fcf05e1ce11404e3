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
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("integration")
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
          "background:white",
          "width:100%");

  private static final String OUTLOOK =
      """
      <html xmlns:o="urn:schemas-microsoft-com:office:office"><head><meta name=Generator content="Microsoft Word 15">
      <style><!-- /* Fonts */ @font-face {font-family:"Cambria Math"; panose-1:2 4 5 3;}
      p.MsoNormal, li.MsoNormal {margin:0cm; margin-bottom:.0001pt; font-size:11.0pt; font-family:"Calibri",sans-serif; mso-ligatures:none;}
      a:link, span.MsoHyperlink {mso-style-priority:99; color:#0563C1; text-decoration:underline;}
      .MsoChpDefault {mso-style-type:export-only; font-size:1pt;} @page WordSection1 {size:612.0pt 792.0pt; margin:72.0pt;}
      div.WordSection1 {page:WordSection1;} @list l0:level1 {mso-level-text:"%1\\.";} --></style></head>
      <body lang=EN-GB link="#0563C1" vlink="#954F72" style='word-wrap:break-word'><div class=WordSection1>
      <p class=MsoNormal>Berth four<o:p></o:p></p><img width=96 style='width:1.0in;height:.5in' src="cid:a">
      <div style='border:none;border-top:solid #E1E1E1 1.0pt;padding:3.0pt 0cm 0cm 0cm'><p class=MsoNormal><b>From:</b> Quay</div></div>
      """;

  @Test
  void theBrowserAgreesOnWhatSkipsIt() {
    int compared = 0;
    for (int seed = 0; seed < Integer.getInteger("lazaret.html.seeds", 16); seed++) {
      var random = new Random(seed);
      String page =
          (seed % 2 == 0 ? "<!doctype html>" : "")
              + "<style>div, li{"
              + pick(STYLES, random)
              + "}</style>"
              + blocks(random, 3)
              + blocks(random, 2);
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
    assertThat(compared).isGreaterThan(6);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "<style>p{color:#fff}</style><p>",
        "<style>.A{display:none}</style><p class=a>",
        "<style>body p{color:red}</style>",
        "<style>i{font-family:'}b{'}p{color:#fff}</style><p>",
        "<style>@font-face{font-family:a;src:local(Symbol)}</style>",
        "<style>@import 'a.css';</style>",
        "<style>b{margin:9px}</style><b>",
        "<p style='mso-hide:all'>",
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

  @ParameterizedTest
  @ValueSource(
      strings = {
        OUTLOOK,
        "<style type=text/css style='display:none;'> P {margin-top:0;margin-bottom:0;} </style><div style='font-family: Aptos, Aptos_EmbeddedFont; font-size: 12pt; color: rgb(0, 0, 0);'>Berth</div><hr style='display:inline-block;width:98%' tabindex=-1>",
        "<div dir=auto>Berth<br clear=all><blockquote class=gmail_quote style='margin:0px 0px 0px 0.8ex;border-left:1px solid rgb(204,204,204);padding-left:1ex'>Quay",
        "<body style='overflow-wrap: break-word; -webkit-nbsp-mode: space; line-break: after-white-space;'>Berth<blockquote type=cite>Quay"
      })
  void whatMailProgramsWriteIsPlain(String mail) {
    assertThat(PlainHtml.admits(HtmlParsing.html(mail, ""), true)).isTrue();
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
