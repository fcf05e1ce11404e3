package dev.lazaret.worker.text;

import dev.lazaret.wire.Failure;
import dev.lazaret.wire.RemovalRule;
import dev.lazaret.worker.TextDecoder;
import dev.lazaret.worker.UnreadableException;
import dev.lazaret.worker.xml.Xml;
import dev.lazaret.worker.xml.XmlParser;
import java.io.StringReader;
import java.nio.charset.StandardCharsets;
import java.util.function.BiConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.xml.XMLConstants;
import org.jspecify.annotations.Nullable;
import org.xml.sax.Attributes;
import org.xml.sax.InputSource;

/** Parses an XML file of any vocabulary. Elements and attributes go by their local names. */
final class GenericXmlParser extends XmlParser {
  /** Business documents nest about ten deep. */
  private static final int MAX_DEPTH = 200;

  private static final int DECLARATION_REACH = 200;
  private static final Pattern ENCODING =
      Pattern.compile("\\s*<\\?xml[^>]*encoding\\s*=\\s*[\"']([\\w.:-]+)");

  private final BiConsumer<RemovalRule, String> leftOut;

  private GenericXmlParser(BiConsumer<RemovalRule, String> leftOut) {
    this.leftOut = leftOut;
  }

  /**
   * Returns the root element.
   *
   * @param leftOut gets comments, processing instructions and references to outside entities
   */
  static Xml parse(
      byte[] bytes, @Nullable String declaredType, BiConsumer<RemovalRule, String> leftOut) {
    String start =
        new String(bytes, 0, Math.min(bytes.length, DECLARATION_REACH), StandardCharsets.US_ASCII);
    Matcher encoding = ENCODING.matcher(start);
    // A declaration that can be read as ASCII is not in UTF-16, whatever it says.
    boolean declares = encoding.lookingAt() && !encoding.group(1).matches("(?i)utf-?16.*");
    String type = declares ? "application/xml; charset=" + encoding.group(1) : declaredType;
    String source = TextDecoder.text(bytes, type).trim();
    var parser = new GenericXmlParser(leftOut);
    try {
      parser.build(new InputSource(new StringReader(source)), MAX_DEPTH);
    } catch (UnreadableException e) {
      boolean unclosed =
          !parser.open.isEmpty() && !source.endsWith(parser.open.get(0).name() + ">");
      throw unclosed && e.failure() == Failure.MALFORMED
          ? new UnreadableException(Failure.TRUNCATED, e)
          : e;
    }
    return parser.document.nth(0);
  }

  @Override
  protected @Nullable String attributeName(String element, Attributes given, int index) {
    return given.getURI(index).equals(XMLConstants.W3C_XML_SCHEMA_INSTANCE_NS_URI)
        ? null
        : given.getLocalName(index);
  }

  @Override
  protected String whiteSpace(String text, Xml parent, boolean isWholeContent) {
    return " ";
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
