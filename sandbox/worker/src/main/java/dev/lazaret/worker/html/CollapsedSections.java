package dev.lazaret.worker.html;

import dev.lazaret.worker.browser.BoxStyle;
import dev.lazaret.worker.browser.PageWord;
import dev.lazaret.worker.browser.PixelJudge;
import dev.lazaret.worker.browser.Snapshot;
import dev.lazaret.worker.browser.Tab;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.TextNode;
import org.jsoup.select.Evaluator;
import org.jsoup.select.Selector;
import org.jspecify.annotations.Nullable;

/** Finds tabs and accordions, and opens them as a reader does: by clicking what is visible. */
final class CollapsedSections {
  private static final int MAX_CLICKS = 40;

  /** Clicking stops when less time is left, so that what was read is still delivered. */
  private static final long RESERVE_MILLIS = 10_000;

  private static final Evaluator TOGGLES =
      Selector.evaluatorOf(
          "details:not([open]) > summary, [role=tab]:not([aria-selected=true]), [aria-expanded=false]:not([aria-haspopup]),"
              + "[data-toggle~=^(tab|pill|collapse)$]:not(.active, [aria-expanded=true]),"
              + "[data-bs-toggle~=^(tab|pill|collapse)$]:not(.active, [aria-expanded=true])");

  private final Tab tab;
  private final RenderedPage first;
  private final Set<String> seen;
  private final Set<String> known = new HashSet<>();
  private int clicks;
  private int closed;

  private CollapsedSections(Tab tab, RenderedPage first) {
    this.tab = tab;
    this.first = first;
    seen = seenKeys(first.snapshot());
  }

  static int count(Snapshot page) {
    return toggles(page).size();
  }

  /** Adds what each click shows to the page, and returns how many sections stay closed. */
  static int open(Tab tab, RenderedPage page, Consumer<Snapshot> check) {
    var sections = new CollapsedSections(tab, page);
    sections.open(page.snapshot(), null, check);
    return sections.closed;
  }

  private static List<Element> toggles(Snapshot page) {
    return page.document().stream()
        .filter(
            element ->
                page.style(element) != null
                    && (element.is(TOGGLES) || looksLikeToggle(element, page)))
        .filter(
            element -> !leavesPage(element) && page.wordsWithin(element).anyMatch(PageWord::isSeen))
        .toList();
  }

  /** A control without roles, just before text that is all out of sight. */
  private static boolean looksLikeToggle(Element element, Snapshot page) {
    Element next = element.nextElementSibling();
    Element parent = element.parent();
    boolean control =
        element.nameIs("button")
            || (isPointer(element, page) && (parent == null || !isPointer(parent, page)));
    return control
        && next != null
        && !element.nameIs("summary")
        && !next.normalName().matches("script|style|template|noscript")
        && next.hasText()
        && page.wordsWithin(next).noneMatch(PageWord::isSeen);
  }

  private static boolean isPointer(Element element, Snapshot page) {
    BoxStyle style = page.style(element);
    return style != null && style.pointer();
  }

  private static boolean leavesPage(Element element) {
    return element.nameIs("a") && !element.attr("href").matches("(?is)\\s*(#.*|javascript:.*|)");
  }

  private static Set<String> seenKeys(Snapshot page) {
    return page.document()
        .nodeStream(TextNode.class)
        .filter(text -> page.words(text).stream().anyMatch(PageWord::isSeen))
        .map(page::key)
        .collect(Collectors.toCollection(HashSet::new));
  }

  /** A section inside another is opened while that is open, and is delivered after it. */
  private void open(Snapshot page, @Nullable Element outer, Consumer<Snapshot> check) {
    for (Element toggle :
        toggles(page).stream().filter(each -> known.add(page.key(each))).toList()) {
      PageWord label = page.wordsWithin(toggle).filter(PageWord::isSeen).findFirst().orElseThrow();
      if (++clicks > MAX_CLICKS
          || tab.millisLeft() < RESERVE_MILLIS
          || !new PixelJudge(tab, page).click(label)) {
        closed++;
        continue;
      }
      var next = new Snapshot(tab);
      List<PageWord> fresh =
          next.document()
              .nodeStream(TextNode.class)
              .filter(text -> !seen.contains(next.key(text)))
              .flatMap(text -> next.words(text).stream())
              .toList();
      new PixelJudge(tab, next).judge(fresh);
      check.accept(next);
      Set<String> shown = seenKeys(next);
      seen.addAll(shown);
      closed += shown.isEmpty() ? 1 : 0;
      Element anchor = outer == null ? toggle : outer;
      first.addOpened(anchor, section(next, shown), shown);
      open(next, anchor, check);
    }
  }

  private static PageBox section(Snapshot page, Set<String> shown) {
    page.document()
        .nodeStream(TextNode.class)
        .filter(text -> !text.isBlank() && !shown.contains(page.key(text)))
        .toList()
        .forEach(text -> text.replaceWith(new TextNode(" ")));
    PageBox section = BoxTree.of(new RenderedPage(page));
    dropFindings(section);
    section.unfolded = true;
    return section;
  }

  /** The first reading has reported these already. */
  private static void dropFindings(PageBox box) {
    box.children.removeIf(Omitted.class::isInstance);
    box.items().forEach(CollapsedSections::dropFindings);
  }
}
