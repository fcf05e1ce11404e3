package dev.lazaret.worker.html;

import dev.lazaret.wire.Job;
import dev.lazaret.worker.FormatReader;
import dev.lazaret.worker.ReaderInput;
import dev.lazaret.worker.ReadingBuilder;
import dev.lazaret.worker.TextDecoder;
import java.util.Objects;
import java.util.Set;

/** Reads a page as a desktop browser shows it once it has settled. */
public final class HtmlReader implements FormatReader {
  @Override
  public void read(ReaderInput input, ReadingBuilder out) {
    Job job = input.job();
    String source = TextDecoder.html(input.bytes(), job.declaredType());
    boolean xhtml =
        Objects.requireNonNullElse(job.declaredType(), job.name())
            .matches("(?i)application/xhtml.*|.*\\.xht(ml)?");
    WebPage.read(xhtml ? HtmlParsing.xhtmlAsHtml(source) : source, WebPage.Use.PAGE, input, out);
  }

  /** Reads the decoded HTML body of a mail as a mail client shows it. It sets no title. */
  public static void readMailBody(String html, ReaderInput mail, ReadingBuilder out) {
    WebPage.read(html, WebPage.Use.MAIL, mail, out);
  }

  /** The {@code src} of each image that the HTML body of a mail has in view. */
  public static Set<String> imagesInView(String html, ReaderInput mail) {
    return WebPage.imagesInView(html, mail);
  }
}
