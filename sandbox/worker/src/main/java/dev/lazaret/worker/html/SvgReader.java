package dev.lazaret.worker.html;

import dev.lazaret.wire.Failure;
import dev.lazaret.wire.StyleSheets;
import dev.lazaret.worker.Collector;
import dev.lazaret.worker.FormatReader;
import dev.lazaret.worker.Input;
import dev.lazaret.worker.Unreadable;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;

/** Reads the text that a drawing shows when a browser opens it. */
public final class SvgReader implements FormatReader {
  @Override
  public void read(Input input, Collector out) throws IOException {
    String address = input.job().url();
    Document page =
        Markup.html(
            "<!doctype html><body style='margin:0;height:100vh'>",
            Objects.requireNonNullElse(address, ""));
    SvgSource.parseInto(input.bytes(), page.body());
    Element svg = page.selectFirst("body > svg");
    if (svg == null) {
      throw new Unreadable(Failure.MALFORMED);
    }
    for (String side : List.of("width", "height")) {
      svg.attr(side, svg.hasAttr(side) ? svg.attr(side) : "100%");
    }
    Element title = svg.selectFirst("> title");
    if (title != null) {
      out.title(title.text());
      title.remove();
    }
    WebPage.read(page, address == null ? StyleSheets.NONE : input.styleSheets(), false, out);
  }
}
