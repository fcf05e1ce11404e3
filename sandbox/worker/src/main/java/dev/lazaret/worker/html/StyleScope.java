package dev.lazaret.worker.html;

import dev.lazaret.worker.css.Cascade;
import dev.lazaret.worker.css.Term;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.Node;
import org.jsoup.select.NodeFilter;
import org.jspecify.annotations.Nullable;

/**
 * A document or a shadow root, with the sheets that hold in it.
 *
 * @param slotted the host's children by the name of the slot that they ask for
 * @param outer the scope of the host
 */
record StyleScope(
    Cascade cascade,
    Map<String, List<Node>> slotted,
    @Nullable StyleScope outer,
    Cascade.Reach reach) {
  /** The same scope for the nodes that a slot shows. */
  StyleScope reachedBy(Cascade.Reach rules) {
    return new StyleScope(cascade, slotted, outer, rules);
  }

  static StyleScope of(Document document, Cascade cascade) {
    addSheets(document, cascade);
    return new StyleScope(cascade, Map.of(), null, Cascade.Reach.NONE);
  }

  /** The {@code template} that declares an element's shadow root. */
  static @Nullable Element shadowTemplate(Element host) {
    for (Element child = host.firstElementChild();
        child != null;
        child = child.nextElementSibling()) {
      if (child.nameIs("template") && child.attr("shadowrootmode").matches("(?i)open|closed")) {
        boolean mayHost =
            host.normalName()
                .matches(
                    ".+-.*|article|aside|blockquote|body|div|footer|h[1-6]|header|main|nav|p|section|span");
        return mayHost ? child : null;
      }
    }
    return null;
  }

  /** Moves a template's content into a tree of its own, so that no selector leaves it. */
  static Element shadowRoot(Element host, Element template) {
    var root = new Element(Cascade.SHADOW_HOST);
    root.attributes().addAll(host.attributes());
    root.removeAttr("style").appendChildren(template.childNodes());
    new Document(host.baseUri()).appendChild(root);
    template.remove();
    return root;
  }

  StyleScope shadow(Element host, Element root, Cascade.Reach parts) {
    Map<String, List<Node>> children = new LinkedHashMap<>();
    for (Node child : host.childNodes()) {
      String slot = child instanceof Element element ? element.attr("slot") : "";
      children.computeIfAbsent(slot, name -> new ArrayList<>()).add(child);
    }
    Cascade inner = cascade.forShadowRoot();
    addSheets(root, inner);
    return new StyleScope(inner, children, this, parts);
  }

  private static void addSheets(Element root, Cascade cascade) {
    String base = root.baseUri();
    List<String> titles = new ArrayList<>();
    root.filter(
        (node, depth) -> {
          if (!(node instanceof Element element) || element.nameIs("template")) {
            return NodeFilter.FilterResult.SKIP_ENTIRELY;
          }
          if (isSheet(element) && isPreferred(element.attr("title"), titles)) {
            if (element.nameIs("link")) {
              cascade.link(element.attr("href"), element.attr("media"), base);
            } else {
              cascade.add(element.data() + element.wholeOwnText(), element, base);
            }
          }
          return NodeFilter.FilterResult.CONTINUE;
        });
  }

  private static boolean isSheet(Element element) {
    if (element.nameIs("style")) {
      return element.attr("type").matches("(?i)|text/css");
    } else if (!element.nameIs("link")
        || element.hasAttr("disabled")
        || element.attr("href").isBlank()) {
      return false;
    }
    List<String> relations = List.of(Term.lower(element.attr("rel")).split("\\s+"));
    return relations.contains("stylesheet")
        && !relations.contains("alternate")
        && element.attr("type").strip().matches("(?is)|text/css.*");
  }

  /** Of the sheets that have titles, only those with the first title apply. */
  private static boolean isPreferred(String title, List<String> titles) {
    if (!title.isEmpty()) {
      titles.add(title);
    }
    return title.isEmpty() || title.equals(titles.get(0));
  }
}
