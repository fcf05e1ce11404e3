package dev.lazaret.worker.html;

import dev.lazaret.wire.Job;
import dev.lazaret.wire.StyleSheets;
import dev.lazaret.worker.Collector;
import dev.lazaret.worker.Decoding;
import dev.lazaret.worker.FormatReader;
import dev.lazaret.worker.Input;
import dev.lazaret.worker.css.Term;
import java.util.Objects;
import org.jsoup.nodes.Document;

/** Reads a page as a desktop browser shows it once it has loaded, without running its scripts. */
public final class HtmlReader implements FormatReader {
  @Override
  public void read(Input input, Collector out) {
    Job job = input.job();
    String source = Decoding.html(input.bytes(), job.declaredType());
    String address = Objects.requireNonNullElse(job.url(), "");
    boolean xhtml =
        Term.lower(Objects.requireNonNullElse(job.declaredType(), job.name()))
            .matches("application/xhtml.*|.*\\.xht(ml)?");
    Document document = xhtml ? Markup.xhtml(source, address) : Markup.html(source, address);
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
