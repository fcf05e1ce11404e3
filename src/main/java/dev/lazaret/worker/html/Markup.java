package dev.lazaret.worker.html;

import dev.lazaret.worker.css.Term;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.DocumentType;
import org.jsoup.nodes.Element;
import org.jsoup.parser.Parser;
import org.jsoup.parser.Tag;
import org.jsoup.parser.TagSet;

/** Parses markup into the tree that a browser would build. */
final class Markup {
  /** Browsers stop nesting here too, and it bounds every recursion over the tree. */
  static final int MAX_DEPTH = 512;

  private Markup() {}

  static Document html(String source, String address) {
    TagSet tags = TagSet.Html();
    // With scripts on, nothing inside this element is markup, so nothing can break out of it.
    tags.valueOf("noscript", Parser.NamespaceHtml).set(Tag.Data);
    return Parser.htmlParser().tagSet(tags).setMaxDepth(MAX_DEPTH).parseInput(source, address);
  }

  static Document xml(String source, String address) {
    return Parser.xmlParser().setMaxDepth(MAX_DEPTH).parseInput(source, address);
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
