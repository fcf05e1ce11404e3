package dev.lazaret.worker.html;

import dev.lazaret.wire.RemovalRule;
import dev.lazaret.worker.browser.BoxStyle;
import dev.lazaret.worker.browser.Hiding;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jsoup.nodes.Comment;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.Node;
import org.jsoup.nodes.TextNode;

/** Turns a page's rendered elements into boxes, and notes the rest. */
final class BoxTree {
  /** The cause under which the other options of a closed list are left out. */
  static final String OPTION = "option of a list";

  private final Rendering page;
  private final Set<String> foldedIds = new HashSet<>();
  private final Set<String> usedIds = new HashSet<>();

  private BoxTree(Rendering page) {
    this.page = page;
    for (Element toggle : page.document().getElementsByAttributeValue("aria-expanded", "false")) {
      foldedIds.addAll(List.of(toggle.attr("aria-controls").split("\\s+")));
    }
    foldedIds.remove("");
    page.document()
        .getElementsByTag("use")
        .forEach(use -> usedIds.add(HtmlActiveContent.address(use).strip()));
  }

  static PageBox of(Rendering page) {
    PageBox root = PageBox.wrapper(null);
    new BoxTree(page).nodes(page.document().childNodes(), root);
    return root;
  }

  private void nodes(List<Node> nodes, PageBox into) {
    for (Node node : nodes) {
      if (node instanceof Element element) {
        element(element, into);
        page.openedBy(element).forEach(into::add);
      } else if (node instanceof TextNode text && !page.isOpenedLater(text)) {
        page.runs(text).forEach(into::add);
      } else if (node instanceof Comment comment) {
        Unrendered.comment(comment, into);
      }
    }
  }

  private void omit(List<? extends Node> nodes, RemovalRule rule, String cause, PageBox into) {
    Unrendered.report(nodes, rule, cause, page::isOpenedLater, into);
  }

  private void element(Element element, PageBox parent) {
    BoxStyle style = page.style(element);
    String tag = element.normalName();
    if (tag.equals("noscript")) {
      omit(List.of(element), RemovalRule.FALLBACK, tag, parent);
    } else if (HtmlParsing.isSvg(element) && tag.matches("title|desc")) {
      omit(List.of(element), RemovalRule.ALT_TEXT, tag, parent);
    } else if (isFolded(element) && !showsText(element)) {
      omit(List.of(element), RemovalRule.COLLAPSED, HtmlParsing.selector(element), parent);
    } else if (style == null
        || (HtmlParsing.isSvg(element)
            && tag.matches("defs|symbol")
            && !parent.tag().equals("use"))) {
      undisplayed(element, parent);
    } else {
      var box = new PageBox(element, parent, style);
      parent.add(box);
      HtmlActiveContent.report(element, box::add);
      HtmlActiveContent.image(style.image(), box::add);
      fill(element, box);
    }
  }

  /** Definitions are reported unless a {@code use} element draws them. */
  private void undisplayed(Element element, PageBox parent) {
    if (element.nameIs("defs")) {
      element.children().forEach(child -> undisplayed(child, parent));
    } else if (element.normalName().matches("option|optgroup") && parent.tag().equals("select")) {
      element.getElementsByTag("option").stream()
          .filter(option -> !option.hasAttr("selected") && !option.hasAttr("hidden"))
          .forEach(option -> parent.add(new Omitted(RemovalRule.COLLAPSED, option.text(), OPTION)));
    } else if (!HtmlParsing.isSvg(element) || !usedIds.contains("#" + element.id())) {
      omit(
          List.of(element),
          RemovalRule.NOT_DISPLAYED,
          HtmlParsing.selector(element) + " { display: none }",
          parent);
    }
  }

  private boolean isFolded(Element element) {
    return element.attr("hidden").equalsIgnoreCase("until-found")
        || element.attr("role").equals("tabpanel")
        || foldedIds.contains(element.id());
  }

  private boolean showsText(Node node) {
    return node.nodeStream(TextNode.class)
        .flatMap(text -> page.runs(text).stream())
        .anyMatch(run -> run.seenLength() > 0);
  }

  private void fill(Element element, PageBox box) {
    String tag = element.normalName();
    List<Node> children = element.childNodes();
    if (box.display == Display.REPLACED) {
      // A description stands in for its picture, and is as visible as that is.
      Hiding hiding = page.picture(element);
      String alt = element.attr("alt");
      box.add(
          hiding == null
              ? new Omitted(RemovalRule.ALT_TEXT, alt, "alt")
              : new Omitted(hiding.rule(), alt, hiding.cause()));
      omit(children, RemovalRule.FALLBACK, tag, box);
    } else if (tag.matches("i?frame|object|embed|details") && !element.hasAttr("open")) {
      RemovalRule rule = tag.equals("details") ? RemovalRule.COLLAPSED : RemovalRule.FALLBACK;
      Map<Boolean, List<Node>> shown =
          children.stream()
              .collect(
                  Collectors.partitioningBy(
                      child ->
                          child.nameIs("summary") || child.nameIs("html") || showsText(child)));
      nodes(shown.getOrDefault(true, List.of()), box);
      omit(shown.getOrDefault(false, List.of()), rule, tag, box);
    } else if (tag.equals("input") && element.attr("type").matches("(?i)checkbox|radio")) {
      box.add(new TextRun(page.picture(element) == null ? "☑" : "", null));
    } else if (tag.equals("input") && children.isEmpty()) {
      box.add(new Omitted(RemovalRule.ATTRIBUTE, element.attr("value"), "value"));
    } else if (!tag.equals("script")) {
      nodes(children, box);
    }
  }
}
