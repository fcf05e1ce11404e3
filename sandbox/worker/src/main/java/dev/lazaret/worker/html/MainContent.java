package dev.lazaret.worker.html;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** Finds a page's main content, by its landmarks or else by where its prose stands. */
final class MainContent {
  private static final Pattern FURNITURE =
      Pattern.compile(
          "(?i)(?<![a-z])(nav|navbar|navigation|menu|sidebar|breadcrumbs?|footer|masthead|share|sharing"
              + "|social|related|comments?|cookies?|newsletter|promo|ads?|advert\\w*|banner)(?![a-z])");
  private static final Set<String> AROUND =
      Set.of(
          "nav",
          "aside",
          "footer",
          "dialog",
          "search",
          "navigation",
          "complementary",
          "contentinfo",
          "banner");

  /**
   * A landmark or an article with less of the page's prose than this is not what the page is for.
   */
  private static final double MIN_SHARE = 0.25;

  /** A box that holds this much of its parent's prose is the way to the content. */
  private static final double DOMINANT_SHARE = 0.8;

  /** Letters outside links, in each box and all that it holds. */
  private final Map<PageBox, Integer> prose = new IdentityHashMap<>();

  private final List<PageBox> landmarks = new ArrayList<>();
  private final List<PageBox> titles = new ArrayList<>();
  private final Set<PageBox> kept = new HashSet<>();

  private MainContent() {}

  /** Says which boxes lie outside the main content; none, if the page has no such thing. */
  static Predicate<PageBox> surroundings(PageBox root) {
    var main = new MainContent();
    int total = main.measure(root, false);
    PageBox start =
        main.landmarks.stream()
            .max(Comparator.comparingInt(main::prose))
            .filter(box -> main.prose(box) > MIN_SHARE * total)
            .orElse(root);
    PageBox content = start == root ? main.narrow(root) : start;
    main.keep(content, main.prose(content));
    if (main.titles.stream().noneMatch(main.kept::contains)) {
      main.titles.stream()
          .filter(title -> main.prose(title) > 0)
          .findFirst()
          .ifPresent(title -> main.keep(title, 0));
    }
    return total == 0
        ? box -> false
        : box -> main.prose.containsKey(box) && !main.kept.contains(box);
  }

  private int prose(PageBox box) {
    return prose.getOrDefault(box, 0);
  }

  private int measure(PageBox box, boolean inLink) {
    boolean linked = inLink || (box.tag().equals("a") && !box.attribute("href").isEmpty());
    if (box.tag().equals("h1")) {
      titles.add(box);
    }
    int letters = 0;
    for (BoxContent child : box.children) {
      if (child instanceof PageBox inner) {
        int within = measure(inner, linked);
        letters += isAround(inner) ? 0 : within;
      } else if (child instanceof TextRun run && !linked) {
        letters += run.seenLength();
      }
    }
    if (box.tag().equals("main")
        || box.attribute("role").equals("main")
        || box.attribute("itemprop").equals("articleBody")) {
      landmarks.add(box);
    }
    prose.put(box, letters);
    return letters;
  }

  private static boolean isAround(PageBox box) {
    return AROUND.contains(box.tag()) || AROUND.contains(box.attribute("role"));
  }

  private PageBox narrow(PageBox box) {
    List<PageBox> items = box.items().stream().filter(item -> !isAround(item)).toList();
    PageBox best = items.stream().max(Comparator.comparingInt(this::prose)).orElse(box);
    int rivals =
        items.stream()
            .filter(item -> item != best && looksLikeFurniture(item))
            .mapToInt(this::prose)
            .sum();
    boolean container =
        best.tag().matches("html|body|div|section|article|form|center|table|tbody|tr|td|.+-.+");
    boolean amidProse =
        items.stream().anyMatch(item -> item.tag().matches("p|h[2-6]") && prose(item) > 0);
    return best != box
            && container
            && !amidProse
            && !box.tag().equals("article")
            && prose(best) >= DOMINANT_SHARE * (prose(box) - rivals)
        ? narrow(best)
        : box;
  }

  private static boolean looksLikeFurniture(PageBox box) {
    return box.tag().matches("div|section|ul|ol|form")
        && FURNITURE.matcher(box.attribute("id") + " " + box.attribute("class")).find();
  }

  private void keep(PageBox box, int total) {
    kept.add(box);
    for (BoxContent child : box.children) {
      if (child instanceof PageBox inner) {
        boolean pageHeader = inner.tag().equals("header") && box.tag().equals("body");
        boolean furniture =
            pageHeader || (looksLikeFurniture(inner) && prose(inner) < MIN_SHARE * total);
        if (!isAround(inner) && !furniture) {
          keep(inner, total);
        }
      }
    }
  }
}
