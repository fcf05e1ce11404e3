package dev.lazaret.worker.html;

import dev.lazaret.wire.Extra;
import dev.lazaret.wire.Job;
import dev.lazaret.wire.Place;
import dev.lazaret.wire.RemovalRule;
import dev.lazaret.worker.ReaderInput;
import dev.lazaret.worker.ReadingBuilder;
import dev.lazaret.worker.browser.Chromium;
import dev.lazaret.worker.browser.PageSource;
import dev.lazaret.worker.browser.PageWord;
import dev.lazaret.worker.browser.PixelJudge;
import dev.lazaret.worker.browser.Snapshot;
import java.nio.charset.StandardCharsets;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jsoup.nodes.Document;

/** Reads HTML: plain markup by itself, and anything else in the browser. */
final class WebPage {
  private static final String HTML = "text/html; charset=utf-8";

  /** What the markup is part of. */
  enum Use {
    /** A page of its own, whose scripts run. */
    PAGE,
    /** Rendered Markdown. */
    PROSE,
    MAIL
  }

  private WebPage() {}

  static void read(String html, Use use, ReaderInput input, ReadingBuilder out) {
    Job job = input.job();
    String url = use == Use.MAIL ? null : job.url();
    Document document = HtmlParsing.html(html, Objects.requireNonNullElse(url, ""));
    boolean drawn = use != Use.MAIL && job.options().pictures().contains(1);
    if (!drawn && PlainHtml.admits(document, out.includes(Extra.ALT_TEXT))) {
      if (use == Use.PAGE) {
        out.title(document.title());
      }
      deliver(new PlainPage(document), use == Use.PAGE && job.options().mainOnly(), out);
    } else {
      SvgReferences.check(document);
      readInBrowser(html, use, input, out);
    }
  }

  static void readInBrowser(String html, Use use, ReaderInput input, ReadingBuilder out) {
    Job job = input.job();
    Chromium.read(
        source(html, use, input),
        job.allowance().millis(),
        tab -> {
          var reading = new BrowserReading(tab, input, out);
          switch (use) {
            case PAGE ->
                out.title(
                    reading
                        .dismissConsent()
                        .deliver(job.options().mainOnly())
                        .drawIfAsked()
                        .page()
                        .title());
            case PROSE -> reading.deliver(false).drawIfAsked();
            case MAIL -> MailClients.report(html, tab, reading.deliver(false).page(), out);
          }
        });
  }

  /** The sources of those images of a mail that are in view. No word is judged. */
  static Set<String> imagesInView(String html, ReaderInput mail) {
    Document document = HtmlParsing.html(html, "");
    if (PlainHtml.admits(document, true)) {
      return new HashSet<>(document.select("img").eachAttr("src"));
    }
    // A missing image takes up room only if it has a description.
    document.select("img").attr("alt", "picture");
    document.outputSettings().prettyPrint(false);
    Set<String> sources = new HashSet<>();
    Chromium.read(
        source(document.outerHtml(), Use.MAIL, mail),
        mail.job().allowance().millis(),
        tab -> {
          var page = new Snapshot(tab);
          List<PageWord> images =
              page.words().stream()
                  .filter(word -> word.isPicture() && word.element.nameIs("img"))
                  .toList();
          new PixelJudge(tab, page).judge(images);
          images.stream()
              .filter(PageWord::isSeen)
              .forEach(image -> sources.add(image.element.attr("src")));
        });
    return sources;
  }

  private static PageSource source(String html, Use use, ReaderInput input) {
    return new PageSource(
        html.getBytes(StandardCharsets.UTF_8),
        HTML,
        use == Use.MAIL ? null : input.job().url(),
        use == Use.PAGE,
        input.resources(),
        input.clock());
  }

  static void deliver(Rendering page, boolean mainOnly, ReadingBuilder out) {
    PageBox root = BoxTree.of(page);
    for (HtmlOutputItem entry :
        BlockWriter.write(root, mainOnly ? MainContent.surroundings(root) : box -> false)) {
      if (entry instanceof HtmlOutputItem.Shown shown) {
        out.add(shown.block());
      } else if (entry instanceof HtmlOutputItem.Left left) {
        leaveOut(left.omitted(), out);
      }
    }
  }

  private static void leaveOut(Omitted omitted, ReadingBuilder out) {
    if (omitted.rule() == RemovalRule.ALT_TEXT) {
      out.extra(Extra.ALT_TEXT, Place.NOWHERE, omitted.text(), omitted.cause());
    } else if (omitted.cause().equals(BoxTree.OPTION)) {
      out.extra(Extra.COLLAPSED, Place.NOWHERE, omitted.text(), omitted.cause());
    } else {
      out.remove(omitted.rule(), Place.NOWHERE, omitted.text(), omitted.cause(), omitted.box());
    }
  }
}
