package dev.lazaret.worker.office;

import dev.lazaret.wire.Failure;
import dev.lazaret.wire.RemovalRule;
import dev.lazaret.worker.ReadingBuilder;
import dev.lazaret.worker.UnreadableException;
import dev.lazaret.worker.xml.Xml;
import dev.lazaret.worker.xml.XmlParser;
import java.io.InputStream;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.xml.sax.Attributes;
import org.xml.sax.InputSource;
import org.xml.sax.ext.Attributes2;

/**
 * Parses a part of an OOXML or OpenDocument file, and settles markup compatibility as Office does.
 * Names carry the usual prefix of their namespace, whichever the file chose.
 */
public final class OfficeXmlParser extends XmlParser {
  private final Xml.Taker taken;
  private final ReadingBuilder out;
  private final Map<String, Map<String, String>> names = new HashMap<>();
  private final Map<String, Deque<String>> namespaces = new HashMap<>();
  private final Set<Xml> understood = new HashSet<>();

  private OfficeXmlParser(Xml.Taker taken, ReadingBuilder out) {
    this.taken = taken;
    this.out = out;
  }

  /**
   * Returns the root. An element that {@code taken} accepts stays out of the tree, to spare memory.
   */
  public static Xml parse(InputStream bytes, Xml.Taker taken, ReadingBuilder out) {
    var parser = new OfficeXmlParser(taken, out);
    try {
      parser.build(new InputSource(bytes), 0);
    } catch (UnreadableException e) {
      // Padding after a complete root does no harm.
      if (parser.document.isLeaf()) {
        throw e;
      }
    }
    return parser.document.nth(0);
  }

  @Override
  protected String elementName(String namespace, String localName) {
    return names
        .computeIfAbsent(namespace, key -> new HashMap<>())
        .computeIfAbsent(localName, key -> Namespaces.prefix(namespace) + ":" + localName);
  }

  /**
   * Word's own attributes lose their prefix. An attribute is ignored if it has no prefix on one of
   * Word's elements, or if it is a default from a DTD.
   */
  @Override
  protected @Nullable String attributeName(String element, Attributes given, int index) {
    String local = given.getLocalName(index);
    if (!((Attributes2) given).isSpecified(index)) {
      return null;
    }
    if (given.getURI(index).isEmpty()) {
      return element.startsWith("w:") ? null : local;
    }
    String name = elementName(given.getURI(index), local);
    return name.startsWith("w:") || name.startsWith("w14:") ? local : name;
  }

  @Override
  protected String whiteSpace(String text, Xml parent, boolean isWholeContent) {
    return isWholeContent || parent.name().startsWith("text:") || parent.name().startsWith("loext:")
        ? text
        : "";
  }

  @Override
  protected void add(Xml element) {
    if (element.is("mc:Choice") && areKnown(element.get("Requires"))) {
      understood.add(element);
    }
    if (element.is("mc:AlternateContent")) {
      chosen(element).children().forEach(super::add);
    } else if (open.isEmpty() || !taken.takes(element, open)) {
      super.add(element);
    }
  }

  private boolean areKnown(String prefixes) {
    return Arrays.stream(prefixes.strip().split("\\s+"))
        .map(namespaces::get)
        .noneMatch(
            declared -> declared == null || Namespaces.prefix(declared.peek()).equals(Xml.UNKNOWN));
  }

  private Xml chosen(Xml alternatives) {
    Xml chosen =
        alternatives.children("mc:Choice").stream()
            .filter(understood::contains)
            .findFirst()
            .orElse(alternatives.child("mc:Fallback"));
    alternatives.children().forEach(understood::remove);
    String shown = words(chosen);
    for (Xml other : alternatives.children()) {
      String text = words(other);
      if (!shown.contains(text)) {
        out.remove(RemovalRule.FALLBACK, text, other.name());
      }
    }
    return chosen;
  }

  private static String words(Xml branch) {
    return Stream.of("w:t", "a:t")
        .flatMap(name -> branch.all(name).stream())
        .map(Xml::text)
        .collect(Collectors.joining());
  }

  @Override
  public void startPrefixMapping(String prefix, String namespace) {
    namespaces.computeIfAbsent(prefix, key -> new ArrayDeque<>()).push(namespace);
  }

  @Override
  public void endPrefixMapping(String prefix) {
    namespaces.getOrDefault(prefix, new ArrayDeque<>()).poll();
  }

  /** Editors disagree on what a DTD adds, so we could read one text and a person another. */
  @Override
  public void internalEntityDecl(String name, String value) {
    throw new UnreadableException(Failure.MALFORMED);
  }

  @Override
  public void skippedEntity(String name) {
    throw new UnreadableException(Failure.MALFORMED);
  }
}
