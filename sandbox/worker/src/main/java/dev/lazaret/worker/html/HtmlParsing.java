package dev.lazaret.worker.html;

import dev.lazaret.worker.css.Term;
import java.util.regex.Pattern;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.DocumentType;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.Node;
import org.jsoup.nodes.TextNode;
import org.jsoup.parser.Parser;
import org.jsoup.parser.Tag;
import org.jsoup.parser.TagSet;

/** Parses markup into the tree that a browser would build. */
final class HtmlParsing {
  /** Browsers stop nesting here too, and it bounds every recursion over the tree. */
  static final int MAX_DEPTH = 512;

  /**
   * A browser with scripts on takes all up to the end tag of {@code noscript} as text. jsoup looks
   * for markup there, so the two would disagree on where it ends. It is therefore parsed under the
   * name of {@code noframes}, which jsoup reads as text, spelt so that it can be changed back.
   */
  private static final String FOR_NOSCRIPT = "nOfRaMeS";

  private static final String FOR_NOFRAMES = "x-nOFRAMes";
  private static final Pattern RAW_TAGS =
      Pattern.compile("(?i)(</?)no(?:(script)|frames)(?=[ \\t\\n\\r\\f/>])");

  private HtmlParsing() {}

  static Document html(String source, String address) {
    return parse(source, address, TagSet.Html());
  }

  /** In XHTML any element may close itself, a script too. */
  static Document xhtml(String source, String address) {
    return parse(source, address, TagSet.Html().onNewTag(tag -> tag.set(Tag.SelfClose)));
  }

  private static Document parse(String saved, String address, TagSet tags) {
    // Browsers take each kind of line end for a line feed before they parse; jsoup keeps them.
    String source = saved.replace("\r\n", "\n").replace('\r', '\n');
    tags.valueOf(FOR_NOFRAMES, Parser.NamespaceHtml).set(Tag.Data);
    String masked =
        RAW_TAGS
            .matcher(source)
            .replaceAll(tag -> "$1" + (tag.group(2) == null ? FOR_NOFRAMES : FOR_NOSCRIPT));
    Document document =
        Parser.htmlParser().tagSet(tags).setMaxDepth(MAX_DEPTH).parseInput(masked, address);
    if (!masked.equals(source)) {
      document.forEachNode(HtmlParsing::unmask);
    }
    return document;
  }

  private static String unmasked(String text) {
    return text.replace(FOR_NOFRAMES, "noframes").replace(FOR_NOSCRIPT, "noscript");
  }

  private static void unmask(Node node) {
    if (node instanceof TextNode text) {
      text.text(unmasked(text.getWholeText()));
    } else if (node instanceof org.jsoup.nodes.DataNode data) {
      data.setWholeData(unmasked(data.getWholeData()));
    } else if (node instanceof Element element && element.normalName().endsWith("noframes")) {
      element.tagName(element.nameIs("noframes") ? "noscript" : "noframes");
    }
  }

  /** Whether browsers would read the page by the rules of the 1990s. */
  static boolean isQuirky(Document document) {
    DocumentType type = document.documentType();
    if (type == null || document.quirksMode() == Document.QuirksMode.quirks) {
      return true;
    }
    String id = Term.lower(type.publicId());
    return id.matches(".*//dtd html ([23]|4\\.0 [tf]).*")
        || (id.matches(".*//dtd html 4\\.01 [tf].*") && type.systemId().isEmpty());
  }

  static boolean isSvg(Element element) {
    return element.tag().namespace().equals(Parser.NamespaceSvg);
  }

  /** The words of markup that stands in a comment or in {@code noscript}. */
  static String words(String source) {
    return source.indexOf('<') < 0 ? source.strip() : org.jsoup.Jsoup.parse(source).text();
  }
}
