package dev.lazaret.worker.html;

import dev.lazaret.worker.css.Term;
import dev.lazaret.worker.xml.Xml;
import dev.lazaret.worker.xml.XmlParser;
import java.io.ByteArrayInputStream;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jsoup.nodes.Comment;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.TextNode;
import org.jsoup.parser.Parser;
import org.xml.sax.Attributes;
import org.xml.sax.InputSource;

/** Parses an SVG file as XML, with its own entities and no outside ones, into a page's tree. */
final class SvgParser extends XmlParser {
  private static final String COMMENT = "#comment";
  private static final String STYLE_SHEET = "#xml-stylesheet";
  private static final Pattern SHEET_ADDRESS = Pattern.compile("href\\s*=\\s*([\"'])(.*?)\\1");
  private static final Pattern MIXED_CASE_NAMES =
      Pattern.compile(
          "(fe|animate)[A-Z]\\w+|foreignObject|textPath|clipPath|(linear|radial)Gradient");

  private SvgParser() {}

  static void parseInto(byte[] source, Element body) {
    var parser = new SvgParser();
    parser.build(new InputSource(new ByteArrayInputStream(source)), HtmlParsing.MAX_DEPTH);
    copyChildren(parser.document, body);
  }

  @Override
  protected String attributeName(String element, Attributes given, int index) {
    return given.getQName(index);
  }

  @Override
  public void comment(char[] characters, int start, int length) {
    add(Xml.of(COMMENT, List.of(text(new String(characters, start, length)))));
  }

  @Override
  public void processingInstruction(String target, String data) {
    Matcher address = SHEET_ADDRESS.matcher(data);
    if (target.equals("xml-stylesheet") && address.find()) {
      add(Xml.of(STYLE_SHEET, List.of(text(address.group(2)))));
    }
  }

  private static void copyChildren(Xml parent, Element into) {
    for (Xml node : parent.children()) {
      switch (node.name()) {
        case Xml.TEXT -> into.appendChild(new TextNode(node.text()));
        case COMMENT -> into.appendChild(new Comment(node.text()));
        case STYLE_SHEET ->
            into.appendElement("link").attr("rel", "stylesheet").attr("href", node.text());
        default -> copyChildren(node, element(node, into));
      }
    }
  }

  private static Element element(Xml node, Element parent) {
    // A file that names no namespace is taken for SVG all the same.
    String namespace = node.namespace().isEmpty() ? Parser.NamespaceSvg : node.namespace();
    String name = node.name();
    // XML minds letter case and the page's tree does not, so TEXT must not become text.
    boolean known =
        (name.equals(Term.lower(name)) || MIXED_CASE_NAMES.matcher(name).matches())
            && (namespace.equals(Parser.NamespaceSvg) || namespace.equals(Parser.NamespaceHtml));
    var element = new Element(known ? name : "unknown", namespace);
    node.attributes().forEach(each -> element.attributes().put(each.getKey(), each.getValue()));
    parent.appendChild(element);
    return element;
  }
}
