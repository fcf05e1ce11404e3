package dev.lazaret.worker.html;

import dev.lazaret.wire.Failure;
import dev.lazaret.wire.Job;
import dev.lazaret.worker.FormatReader;
import dev.lazaret.worker.ReaderInput;
import dev.lazaret.worker.ReadingBuilder;
import dev.lazaret.worker.TextDecoder;
import dev.lazaret.worker.UnreadableException;
import dev.lazaret.worker.browser.Chromium;
import dev.lazaret.worker.browser.PageSource;
import java.nio.charset.StandardCharsets;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.jsoup.parser.Parser;

/** Reads the text that a drawing shows when a browser opens it. Its scripts do not run. */
public final class SvgReader implements FormatReader {
  @Override
  public void read(ReaderInput input, ReadingBuilder out) {
    Job job = input.job();
    String text = TextDecoder.text(input.bytes(), job.declaredType());
    Document xml = Jsoup.parse(text, Parser.xmlParser().setMaxDepth(HtmlParsing.MAX_DEPTH));
    SvgReferences.check(xml);
    Element root = xml.firstElementChild();
    if (root != null && root.nameIs("svg") && !root.hasAttr("xmlns")) {
      // A file that names no namespace is taken for SVG all the same.
      text = text.replaceFirst("<svg", "<svg xmlns='" + Parser.NamespaceSvg + "'");
    }
    var source =
        new PageSource(
            text.getBytes(StandardCharsets.UTF_8),
            "image/svg+xml; charset=utf-8",
            job.url(),
            false,
            input.resources(),
            input.clock());
    Chromium.read(
        source,
        job.allowance().millis(),
        tab -> {
          var reading = new BrowserReading(tab, input, out);
          Document page = reading.page().document();
          if (page.selectFirst("parsererror") != null || page.selectFirst("> svg") == null) {
            throw new UnreadableException(Failure.MALFORMED);
          }
          Element title = page.selectFirst("> svg > title");
          if (title != null) {
            out.title(title.text());
            title.remove();
          }
          reading.deliver(false).drawIfAsked();
        });
  }
}
