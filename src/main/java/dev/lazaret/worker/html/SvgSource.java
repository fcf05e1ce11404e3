package dev.lazaret.worker.html;

import dev.lazaret.wire.Failure;
import dev.lazaret.worker.Unreadable;
import dev.lazaret.worker.css.Term;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.StringReader;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.xml.XMLConstants;
import javax.xml.parsers.DocumentBuilder;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import org.jsoup.nodes.Comment;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.TextNode;
import org.jsoup.parser.Parser;
import org.w3c.dom.NamedNodeMap;
import org.w3c.dom.Node;
import org.xml.sax.InputSource;
import org.xml.sax.SAXException;
import org.xml.sax.helpers.DefaultHandler;

/** Parses an SVG file as XML, with its own entities and no outside ones, into a page's tree. */
final class SvgSource {
  private static final Pattern SHEET_ADDRESS = Pattern.compile("href\\s*=\\s*([\"'])(.*?)\\1");
  private static final Pattern MIXED_CASE_NAMES =
      Pattern.compile(
          "(fe|animate)[A-Z]\\w+|foreignObject|textPath|clipPath|(linear|radial)Gradient");

  private SvgSource() {}

  static void parseInto(byte[] source, Element body) throws IOException {
    DocumentBuilderFactory factory = DocumentBuilderFactory.newDefaultNSInstance();
    try {
      factory.setFeature(XMLConstants.FEATURE_SECURE_PROCESSING, true);
      factory.setAttribute("jdk.xml.maxElementDepth", Markup.MAX_DEPTH);
      factory.setCoalescing(true);
      DocumentBuilder parser = factory.newDocumentBuilder();
      parser.setEntityResolver((name, address) -> new InputSource(new StringReader("")));
      parser.setErrorHandler(new DefaultHandler());
      copyChildren(parser.parse(new ByteArrayInputStream(source)), body);
    } catch (SAXException | ParserConfigurationException e) {
      throw new Unreadable(Failure.MALFORMED, e);
    }
  }

  private static void copyChildren(Node parent, Element into) {
    for (Node node = parent.getFirstChild(); node != null; node = node.getNextSibling()) {
      switch (node.getNodeType()) {
        case Node.ELEMENT_NODE -> copyChildren(node, element(node, into));
        case Node.TEXT_NODE -> into.appendChild(new TextNode(node.getNodeValue()));
        case Node.COMMENT_NODE -> into.appendChild(new Comment(node.getNodeValue()));
        case Node.PROCESSING_INSTRUCTION_NODE -> {
          Matcher address = SHEET_ADDRESS.matcher(node.getNodeValue());
          if (node.getNodeName().equals("xml-stylesheet") && address.find()) {
            into.appendElement("link").attr("rel", "stylesheet").attr("href", address.group(2));
          }
        }
        default -> {}
      }
    }
  }

  private static Element element(Node node, Element parent) {
    // A file that names no namespace is taken for SVG all the same.
    String namespace = Objects.requireNonNullElse(node.getNamespaceURI(), Parser.NamespaceSvg);
    String name = node.getLocalName();
    // XML minds letter case and the page's tree does not, so TEXT must not become text.
    boolean known =
        (name.equals(Term.lower(name)) || MIXED_CASE_NAMES.matcher(name).matches())
            && (namespace.equals(Parser.NamespaceSvg) || namespace.equals(Parser.NamespaceHtml));
    var element = new Element(known ? name : "unknown", namespace);
    NamedNodeMap attributes = node.getAttributes();
    for (int i = 0; i < attributes.getLength(); i++) {
      element.attributes().put(attributes.item(i).getNodeName(), attributes.item(i).getNodeValue());
    }
    parent.appendChild(element);
    return element;
  }
}
