package dev.lazaret.worker.html;

import dev.lazaret.wire.RemovalRule;
import java.util.List;
import java.util.function.Predicate;
import org.jsoup.nodes.Comment;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.Node;
import org.jsoup.nodes.TextNode;
import org.jsoup.select.NodeFilter;

/** Accounts for the parts of a page that get no box at all. */
final class Unrendered {
  private Unrendered() {}

  /** Reports the text of the nodes as one removal, after the active content among them. */
  static void report(
      List<? extends Node> nodes,
      RemovalRule rule,
      String cause,
      Predicate<TextNode> delivered,
      PageBox into) {
    var text = new StringBuilder();
    for (Node root : nodes) {
      root.filter(
          (node, depth) ->
              node instanceof TextNode words && delivered.test(words)
                  ? NodeFilter.FilterResult.CONTINUE
                  : visit(node, root, text, into));
    }
    into.add(new Omitted(rule, text.toString().strip().replaceAll("\\s+", " "), cause));
  }

  static void comment(Comment comment, PageBox into) {
    // Outlook's conditional comments mostly hold markup without a word in it.
    String words =
        HtmlParsing.words(
            comment.getData().replaceAll("\\[(if [^]]{0,80}|endif)]>?|<!$", "").replace("<!", ""));
    if (words.codePoints().anyMatch(Character::isLetterOrDigit)) {
      into.add(new Omitted(RemovalRule.SOURCE_COMMENT, words, "comment"));
    }
  }

  private static NodeFilter.FilterResult visit(
      Node node, Node root, StringBuilder text, PageBox into) {
    if (node instanceof Element element) {
      HtmlActiveContent.report(element, into::add);
      boolean pageTitle =
          element.nameIs("title") && element.parentElementIs("head", element.tag().namespace());
      if (element.nameIs("noscript") && node != root) {
        report(List.of(element), RemovalRule.FALLBACK, "noscript", words -> false, into);
        return NodeFilter.FilterResult.SKIP_ENTIRELY;
      } else if (pageTitle || element.nameIs("script") || element.nameIs("style")) {
        return NodeFilter.FilterResult.SKIP_ENTIRELY;
      }
      text.append(element.isBlock() || element.nameIs("br") ? " " : "");
      text.append(element.nameIs("input") ? " " + element.val() + " " : "");
      text.append(element.nameIs("img") ? " " + element.attr("alt") + " " : "");
    } else if (node instanceof TextNode words) {
      boolean raw =
          words.parent() != null && words.parent().normalName().matches("noscript|noframes|iframe");
      text.append(raw ? HtmlParsing.words(words.getWholeText()) : words.getWholeText());
    } else if (node instanceof Comment comment) {
      comment(comment, into);
    }
    return NodeFilter.FilterResult.CONTINUE;
  }
}
