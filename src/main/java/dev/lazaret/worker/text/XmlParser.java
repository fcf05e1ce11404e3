package dev.lazaret.worker.text;

import dev.lazaret.wire.Failure;
import dev.lazaret.wire.RemovalRule;
import dev.lazaret.worker.Decoding;
import dev.lazaret.worker.Unreadable;
import java.io.IOException;
import java.io.StringReader;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.xml.XMLConstants;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.parsers.SAXParser;
import javax.xml.parsers.SAXParserFactory;
import org.jspecify.annotations.Nullable;
import org.xml.sax.Attributes;
import org.xml.sax.InputSource;
import org.xml.sax.SAXException;
import org.xml.sax.ext.DefaultHandler2;

/** Builds an XML document's tree. It opens nothing outside, and entities cannot multiply it. */
final class XmlParser extends DefaultHandler2 {
  /** Business documents nest about ten deep. */
  private static final int MAX_DEPTH = 200;

  /** Entities abbreviate a name or a clause; a bomb expands to gigabytes. */
  private static final int MAX_ENTITY_CHARACTERS = 5 << 20;

  private static final XmlNode SPACE = new XmlNode.Text(" ");

  private static final int DECLARATION_REACH = 200;
  private static final Pattern ENCODING =
      Pattern.compile("\\s*<\\?xml[^>]*encoding\\s*=\\s*[\"']([\\w.:-]+)");

  private final BiConsumer<RemovalRule, String> leftOut;
  private final Deque<XmlNode.Element> open = new ArrayDeque<>();
  private final StringBuilder text = new StringBuilder();
  private final List<XmlNode> top = new ArrayList<>();

  private XmlParser(BiConsumer<RemovalRule, String> leftOut) {
    this.leftOut = leftOut;
  }

  /**
   * The root element.
   *
   * @param leftOut gets comments, processing instructions and references to outside entities
   */
  static XmlNode.Element parse(
      byte[] bytes, @Nullable String declaredType, BiConsumer<RemovalRule, String> leftOut) {
    String start =
        new String(bytes, 0, Math.min(bytes.length, DECLARATION_REACH), StandardCharsets.US_ASCII);
    Matcher encoding = ENCODING.matcher(start);
    // A declaration that can be read as ASCII is not in UTF-16, whatever it says.
    boolean declares = encoding.lookingAt() && !encoding.group(1).matches("(?i)utf-?16.*");
    String type = declares ? "application/xml; charset=" + encoding.group(1) : declaredType;
    String source = Decoding.text(bytes, type).trim();
    var handler = new XmlParser(leftOut);
    try {
      SAXParser parser = newParser();
      parser.setProperty("http://xml.org/sax/properties/lexical-handler", handler);
      parser.parse(new InputSource(new StringReader(source)), handler);
    } catch (SAXException | ParserConfigurationException | IOException e) {
      throw new Unreadable(handler.cause(e, source), e);
    }
    return (XmlNode.Element) handler.top.get(0);
  }

  private static SAXParser newParser() throws SAXException, ParserConfigurationException {
    SAXParserFactory factory = SAXParserFactory.newDefaultInstance();
    factory.setNamespaceAware(true);
    factory.setFeature(XMLConstants.FEATURE_SECURE_PROCESSING, true);
    factory.setFeature("http://xml.org/sax/features/external-general-entities", false);
    factory.setFeature("http://xml.org/sax/features/external-parameter-entities", false);
    factory.setFeature("http://apache.org/xml/features/nonvalidating/load-external-dtd", false);
    SAXParser parser = factory.newSAXParser();
    parser.setProperty("jdk.xml.totalEntitySizeLimit", String.valueOf(MAX_ENTITY_CHARACTERS));
    return parser;
  }

  private Failure cause(Exception e, String source) {
    // The JDK gives each of its processing limits a code with this prefix, in every language.
    if (String.valueOf(e.getMessage()).contains("JAXP0001")) {
      return Failure.TOO_COMPLEX;
    }
    boolean unclosed = !open.isEmpty() && !source.endsWith(open.getLast().name() + ">");
    return unclosed ? Failure.TRUNCATED : Failure.MALFORMED;
  }

  @Override
  public void startElement(String namespace, String name, String qualified, Attributes given) {
    if (open.size() >= MAX_DEPTH) {
      throw new Unreadable(Failure.TOO_COMPLEX);
    }
    endText();
    List<XmlNode.Attribute> attributes = new ArrayList<>(given.getLength());
    for (int i = 0; i < given.getLength(); i++) {
      if (!given.getURI(i).equals(XMLConstants.W3C_XML_SCHEMA_INSTANCE_NS_URI)) {
        attributes.add(new XmlNode.Attribute(given.getLocalName(i), given.getValue(i)));
      }
    }
    var element = new XmlNode.Element(namespace, name, List.copyOf(attributes), new ArrayList<>(1));
    (open.isEmpty() ? top : open.element().content()).add(element);
    open.push(element);
  }

  @Override
  public void endElement(String namespace, String name, String qualified) {
    endText();
    open.pop();
  }

  private void endText() {
    if (!text.isEmpty()) {
      String run = text.toString();
      open.element().content().add(run.isBlank() ? SPACE : new XmlNode.Text(run));
      text.setLength(0);
    }
  }

  @Override
  public void characters(char[] characters, int start, int length) {
    text.append(characters, start, length);
  }

  @Override
  public void comment(char[] characters, int start, int length) {
    leftOut.accept(RemovalRule.SOURCE_COMMENT, new String(characters, start, length));
  }

  @Override
  public void processingInstruction(String target, String data) {
    leftOut.accept(RemovalRule.METADATA, target + " " + data);
  }

  @Override
  public void skippedEntity(String name) {
    leftOut.accept(RemovalRule.EXTERNAL_REFERENCE, name);
  }
}
