package dev.lazaret.worker.html;

import dev.lazaret.wire.Job;
import dev.lazaret.wire.StyleSheets;
import dev.lazaret.worker.FormatReader;
import dev.lazaret.worker.ReaderInput;
import dev.lazaret.worker.ReadingBuilder;
import dev.lazaret.worker.TextDecoder;
import dev.lazaret.worker.css.Term;
import java.util.Objects;
import org.jsoup.nodes.Document;

/** Reads a page as a desktop browser shows it once it has loaded, without running its scripts. */
public final class HtmlReader implements FormatReader {
  @Override
  public void read(ReaderInput input, ReadingBuilder out) {
    Job job = input.job();
    String source = TextDecoder.html(input.bytes(), job.declaredType());
    String address = Objects.requireNonNullElse(job.url(), "");
    boolean xhtml =
        Term.lower(Objects.requireNonNullElse(job.declaredType(), job.name()))
            .matches("application/xhtml.*|.*\\.xht(ml)?");
    Document document =
        xhtml ? HtmlParsing.xhtml(source, address) : HtmlParsing.html(source, address);
    out.title(document.title());
    StyleSheets sheets = job.url() == null ? StyleSheets.NONE : input.styleSheets();
    WebPage.reportShell(
        document, WebPage.read(document, sheets, job.options().mainOnly(), out), out);
  }

  /** Reads the decoded HTML body of a mail as a mail client shows it. It sets no title. */
  public static void readMailBody(String html, ReaderInput mail, ReadingBuilder out) {
    WebPage.read(HtmlParsing.html(html, ""), StyleSheets.NONE, false, out);
  }
}
