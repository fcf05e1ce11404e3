package dev.lazaret.worker.html;

import dev.lazaret.wire.Block;
import dev.lazaret.wire.Extra;
import dev.lazaret.wire.Job;
import dev.lazaret.wire.PageNotes;
import dev.lazaret.wire.PageResources.Kind;
import dev.lazaret.wire.Place;
import dev.lazaret.wire.RemovalRule;
import dev.lazaret.worker.ReaderInput;
import dev.lazaret.worker.ReadingBuilder;
import dev.lazaret.worker.browser.Hiding;
import dev.lazaret.worker.browser.PageRequests;
import dev.lazaret.worker.browser.PageWord;
import dev.lazaret.worker.browser.PixelJudge;
import dev.lazaret.worker.browser.Snapshot;
import dev.lazaret.worker.browser.Tab;
import dev.lazaret.worker.browser.WholePage;
import dev.lazaret.worker.image.Ocr;
import java.util.List;
import org.jsoup.nodes.Document;

/** Reads a page that is loaded in the browser, doing what a reader does. */
final class BrowserReading {
  /** A page with fewer letters than this may be a shell that its missing scripts would fill. */
  private static final int SHELL_LETTERS = 300;

  /** A page with a password field and more letters than this has content of its own. */
  private static final int SIGN_IN_LETTERS = 1500;

  private final Tab tab;
  private final Job job;
  private final ReadingBuilder out;
  private final DrawnText drawn;
  private Snapshot page;
  private boolean consentDismissed;

  BrowserReading(Tab tab, ReaderInput input, ReadingBuilder out) {
    this.tab = tab;
    job = input.job();
    this.out = out;
    drawn = new DrawnText(new Ocr(input, out), out);
    page = new Snapshot(tab);
  }

  Snapshot page() {
    return page;
  }

  BrowserReading dismissConsent() {
    ConsentDialog.click(tab, page)
        .ifPresent(
            button -> {
              String key = page.key(button);
              tab.scrollThrough();
              page = new Snapshot(tab);
              consentDismissed =
                  page.document().stream()
                      .noneMatch(
                          each ->
                              page.key(each).equals(key)
                                  && page.wordsWithin(each).findAny().isPresent());
            });
    return this;
  }

  /** Judges the words, and delivers what is seen. */
  BrowserReading deliver(boolean mainOnly) {
    new PixelJudge(tab, page).judge(page.words().stream().filter(this::needsJudging).toList());
    check(page);
    var rendered = new RenderedPage(page);
    List<Block> canvases = drawn.canvases(page);
    int closed =
        out.includes(Extra.COLLAPSED)
            ? CollapsedSections.open(tab, rendered, this::check)
            : CollapsedSections.count(page);
    WebPage.deliver(rendered, mainOnly, out);
    canvases.forEach(out::add);
    PageRequests requests = tab.requests();
    if (requests.missed(Kind.STYLE) || requests.missed(Kind.SCRIPT)) {
      out.markVisibilityPartial();
    }
    if (requests.missed(Kind.SCRIPT) && isShell()) {
      out.remove(
          RemovalRule.NEEDS_JAVASCRIPT,
          Place.NOWHERE,
          "",
          "missing scripts and little text in view");
    }
    if (page.hasUnreadFrames()) {
      out.remove(RemovalRule.UNREADABLE_PART, Place.NOWHERE, "", "frames");
    }
    out.page(new PageNotes(requests.missing(), closed, consentDismissed, isSignIn()));
    return this;
  }

  BrowserReading drawIfAsked() {
    if (job.options().pictures().contains(1)) {
      out.picture(WholePage.picture(tab));
    }
    return this;
  }

  /**
   * A picture is looked for only if something hangs on it. Otherwise its description is left out.
   */
  private boolean needsJudging(PageWord word) {
    boolean matters =
        !word.isPicture()
            || word.element.normalName().matches("canvas|input")
            || (word.element.hasAttr("alt") && out.includes(Extra.ALT_TEXT));
    if (!matters) {
      word.hiding = new Hiding(RemovalRule.ALT_TEXT, "alt");
    }
    return matters;
  }

  private void check(Snapshot judged) {
    drawn.checkFonts(judged);
    if (judged.words().stream().anyMatch(word -> word.inDoubt)) {
      out.markVisibilityPartial();
    }
  }

  private int letters(boolean seen) {
    return page.words().stream()
        .filter(word -> word.isSeen() == seen)
        .mapToInt(PageWord::letters)
        .sum();
  }

  private boolean isShell() {
    Document document = page.document();
    int letters = letters(true);
    boolean asks =
        letters == 0
            || document.text().matches("(?is).*(loading|please wait|javascript).*")
            || document
                .select("#root, #app, #__next, #__nuxt, #___gatsby, app-root, [ng-app]")
                .stream()
                .anyMatch(mount -> !mount.hasText());
    // Pages fade their text in, or lift a loading screen off it, by script.
    return letters(false) > 4 * letters || (letters < SHELL_LETTERS && asks);
  }

  private boolean isSignIn() {
    return tab.isFetched()
        && letters(true) < SIGN_IN_LETTERS
        && page.document().select("input[type=password], input[autocomplete~=username]").stream()
            .anyMatch(field -> page.style(field) != null);
  }
}
