package dev.lazaret.worker.xml;

import dev.lazaret.wire.Failure;
import dev.lazaret.worker.UnreadableException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import javax.xml.XMLConstants;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.parsers.SAXParserFactory;
import org.jspecify.annotations.Nullable;
import org.xml.sax.Attributes;
import org.xml.sax.InputSource;
import org.xml.sax.SAXException;
import org.xml.sax.XMLReader;
import org.xml.sax.ext.DefaultHandler2;

/**
 * Builds one document's {@link Xml} tree. It opens nothing outside, and entities cannot multiply
 * the document. A subclass says how its format names things and what stays out of the tree.
 */
public abstract class XmlParser extends DefaultHandler2 {
  /** Entities abbreviate a name or a clause; a bomb expands to gigabytes. */
  private static final int MAX_ENTITY_CHARACTERS = 5 << 20;

  private static final String[] NO_ATTRIBUTES = {};

  /** The elements that have not ended yet, from the root down. */
  protected final List<Xml> open = new ArrayList<>();

  /** The parent of the root. */
  protected final Xml document = Xml.of("#document", new ArrayList<>());

  private final StringBuilder characters = new StringBuilder();
  private boolean afterStart;

  /** Fills {@link #document}. A {@code maxDepth} of 0 sets no limit. */
  protected final void build(InputSource source, int maxDepth) {
    try {
      XMLReader reader = SAXParserFactory.newDefaultNSInstance().newSAXParser().getXMLReader();
      reader.setFeature("http://xml.org/sax/features/external-general-entities", false);
      reader.setFeature("http://xml.org/sax/features/external-parameter-entities", false);
      reader.setFeature("http://apache.org/xml/features/nonvalidating/load-external-dtd", false);
      reader.setProperty(XMLConstants.ACCESS_EXTERNAL_DTD, "");
      reader.setProperty("jdk.xml.totalEntitySizeLimit", String.valueOf(MAX_ENTITY_CHARACTERS));
      reader.setProperty("jdk.xml.maxElementDepth", String.valueOf(maxDepth));
      reader.setProperty("http://xml.org/sax/properties/lexical-handler", this);
      reader.setProperty("http://xml.org/sax/properties/declaration-handler", this);
      reader.setContentHandler(this);
      reader.setErrorHandler(this);
      reader.parse(source);
    } catch (SAXException | ParserConfigurationException | IOException e) {
      // The JDK gives each of its processing limits a code with this prefix, in every language.
      boolean overLimit = String.valueOf(e.getMessage()).contains("JAXP0001");
      throw new UnreadableException(overLimit ? Failure.TOO_COMPLEX : Failure.MALFORMED, e);
    }
  }

  protected String elementName(String namespace, String localName) {
    return localName;
  }

  /** Returns the name of the element's attribute with that index; null leaves it out. */
  protected abstract @Nullable String attributeName(String element, Attributes given, int index);

  /** Returns what is kept of text that is only white space. The empty string drops it. */
  protected String whiteSpace(String text, Xml parent, boolean isWholeContent) {
    return text;
  }

  /** Puts a completed element into the tree. */
  protected void add(Xml element) {
    endText(false);
    (open.isEmpty() ? document : open.get(open.size() - 1)).children().add(element);
  }

  protected static Xml text(String text) {
    return new Xml("", Xml.TEXT, NO_ATTRIBUTES, List.of(), text);
  }

  @Override
  public void startElement(String namespace, String localName, String qualified, Attributes given) {
    endText(false);
    String name = elementName(namespace, localName);
    var attributes = new ArrayList<String>(2 * given.getLength());
    for (int i = 0; i < given.getLength(); i++) {
      String attribute = attributeName(name, given, i);
      if (attribute != null) {
        attributes.add(attribute);
        attributes.add(given.getValue(i));
      }
    }
    open.add(new Xml(namespace, name, attributes.toArray(NO_ATTRIBUTES), new ArrayList<>(0), ""));
    afterStart = true;
  }

  @Override
  public void endElement(String namespace, String localName, String qualified) {
    endText(afterStart);
    add(open.remove(open.size() - 1));
    afterStart = false;
  }

  @Override
  public void characters(char[] text, int start, int length) {
    characters.append(text, start, length);
  }

  private void endText(boolean isWholeContent) {
    if (!characters.isEmpty()) {
      Xml parent = open.get(open.size() - 1);
      String text = characters.toString();
      characters.setLength(0);
      text = text.isBlank() ? whiteSpace(text, parent, isWholeContent) : text;
      if (!text.isEmpty()) {
        parent.children().add(text(text));
      }
    }
  }
}
