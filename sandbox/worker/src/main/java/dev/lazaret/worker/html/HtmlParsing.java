package dev.lazaret.worker.html;

import java.util.stream.Collectors;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.jsoup.parser.Parser;
import org.jsoup.parser.Tag;
import org.jsoup.parser.TagSet;

/** Small jobs on markup and its elements. */
final class HtmlParsing {
  /** Browsers stop nesting here too, and it bounds every recursion over the tree. */
  static final int MAX_DEPTH = 512;

  private HtmlParsing() {}

  static Document html(String source, String address) {
    // Browsers take each kind of line end for a line feed before they parse; jsoup keeps them.
    return Parser.htmlParser()
        .setMaxDepth(MAX_DEPTH)
        .parseInput(source.replace("\r\n", "\n").replace('\r', '\n'), address);
  }

  /** In XHTML any element may close itself, a script too. */
  static String xhtmlAsHtml(String source) {
    TagSet tags = TagSet.Html().onNewTag(tag -> tag.set(Tag.SelfClose));
    Document document =
        Parser.htmlParser().tagSet(tags).setMaxDepth(MAX_DEPTH).parseInput(source, "");
    document.outputSettings().prettyPrint(false);
    return document.outerHtml();
  }

  static boolean isSvg(Element element) {
    return element.tag().namespace().equals(Parser.NamespaceSvg);
  }

  /** Names an element for a reviewer. */
  static String selector(Element element) {
    return element.normalName()
        + (element.id().isEmpty() ? "" : "#" + element.id())
        + element.classNames().stream().map(name -> "." + name).collect(Collectors.joining());
  }

  /** The words of markup that stands in a comment or in {@code noscript}. */
  static String words(String source) {
    return source.indexOf('<') < 0 ? source.strip() : Jsoup.parse(source).text();
  }
}
