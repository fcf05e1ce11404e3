package dev.lazaret.worker.html;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lazaret.wire.Format;
import dev.lazaret.worker.Readings;

/** Any style sheet and markup is read without a fault, and never reveals a comment. */
public final class CascadeFuzzer {
  private CascadeFuzzer() {}

  public static void fuzzerTestOneInput(byte[] data) {
    String text = new String(data, UTF_8);
    String page =
        "<!doctype html><meta charset=utf-8><!--qzxjkvw--><style>"
            + text
            + "</style><div id=a class=b><p style=\""
            + text
            + "\">One <b>two</b></p><ul><li>Three</ul></div>";
    assertThat(
            Readings.text(Readings.read(new HtmlReader(), Format.HTML, page.getBytes(UTF_8)))
                .contains("qzxjkvw"))
        .isEqualTo(text.contains("qzxjkvw"));
  }
}
