package dev.lazaret.worker.html;

import dev.lazaret.wire.Job;
import dev.lazaret.wire.StyleSheets;
import dev.lazaret.worker.Collector;
import dev.lazaret.worker.Decoding;
import dev.lazaret.worker.FormatReader;
import dev.lazaret.worker.Input;
import java.util.Objects;
import org.jsoup.nodes.Document;

/** Reads a page as a desktop browser shows it once it has loaded, without running its scripts. */
public final class HtmlReader implements FormatReader {
  @Override
  public void read(Input input, Collector out) {
    Job job = input.job();
    Document document =
        Markup.html(
            Decoding.html(input.bytes(), job.declaredType()),
            Objects.requireNonNullElse(job.url(), ""));
    out.title(document.title());
    StyleSheets sheets = job.url() == null ? StyleSheets.NONE : input.styleSheets();
    WebPage.reportShell(
        document, WebPage.read(document, sheets, job.options().mainOnly(), out), out);
  }

  /** Reads the decoded HTML body of a mail as a mail client shows it. It sets no title. */
  public static void readMailBody(String html, Input mail, Collector out) {
    WebPage.read(Markup.html(html, ""), StyleSheets.NONE, false, out);
  }
}
