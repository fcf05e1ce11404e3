package dev.lazaret.worker.html;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lazaret.wire.Failure;
import dev.lazaret.wire.Reply;
import dev.lazaret.worker.Readings;
import org.junit.jupiter.api.parallel.Isolated;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The host learns only from the failure that it must read a file again with the browser. */
@Isolated
class WithoutBrowserTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          a.html | <p style=STYLE>Berth
          a.md | Quay <b style=STYLE>Berth</b>
          a.eml | From: a@example.com~Subject: a~Content-Type: text/html~~<p style=STYLE>Berth<img src=cid:a>
          a.eml | From: a@example.com~Subject: a~Content-Type: text/rtf~~{\\rtf1\\fromhtml1{\\*\\htmltag <p style=STYLE>}Berth}
          a.xml | <rss><channel><item><description>&lt;p style=STYLE>Berth&lt;/p></description></item></channel></rss>
          a.xml | <order><p xmlns="http://www.w3.org/1999/xhtml" style="STYLE">Berth</p></order>
          a.ics | BEGIN:VCALENDAR~BEGIN:VEVENT~DESCRIPTION:<p style=STYLE>Berth</p>~END:VEVENT~END:VCALENDAR
          """)
  void onlyStyledMarkupAsksForIt(String name, String source) {
    String file = source.replace("~", "\r\n");

    assertThat(Readings.withoutBrowser(name, file.replace("STYLE", "opacity:0")))
        .isInstanceOfSatisfying(
            Reply.Failed.class,
            failed -> assertThat(failed.failure()).isEqualTo(Failure.NEEDS_BROWSER));
    assertThat(Readings.withoutBrowser(name, file.replace("STYLE", "color:red")))
        .isInstanceOf(Reply.Reading.class);
  }
}
