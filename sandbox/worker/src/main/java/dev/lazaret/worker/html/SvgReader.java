package dev.lazaret.worker.html;

import dev.lazaret.wire.Failure;
import dev.lazaret.wire.StyleSheets;
import dev.lazaret.worker.FormatReader;
import dev.lazaret.worker.ReaderInput;
import dev.lazaret.worker.ReadingBuilder;
import dev.lazaret.worker.UnreadableException;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;

/** Reads the text that a drawing shows when a browser opens it. */
public final class SvgReader implements FormatReader {
  @Override
  public void read(ReaderInput input, ReadingBuilder out) throws IOException {
    String address = input.job().url();
    Document page =
        HtmlParsing.html(
            "<!doctype html><body style='margin:0;height:100vh'>",
            Objects.requireNonNullElse(address, ""));
    SvgParser.parseInto(input.bytes(), page.body());
    Element svg = page.selectFirst("body > svg");
    if (svg == null) {
      throw new UnreadableException(Failure.MALFORMED);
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
