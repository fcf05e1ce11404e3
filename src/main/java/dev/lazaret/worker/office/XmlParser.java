package dev.lazaret.worker.office;

import dev.lazaret.wire.Failure;
import dev.lazaret.wire.Place;
import dev.lazaret.wire.RemovalRule;
import dev.lazaret.worker.Collector;
import dev.lazaret.worker.Unreadable;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.jspecify.annotations.Nullable;

/** Builds {@link Xml} without DTDs or entities, and settles markup compatibility as Office does. */
public final class XmlParser {
  private static final String[] NO_ATTRIBUTES = {};

  private final XMLStreamReader reader;
  private final Xml.Taker taken;
  private final List<Xml> ancestors = new ArrayList<>();
  private final Collector out;
  private final Map<String, Map<String, String>> names = new HashMap<>();
  private final StringBuilder characters = new StringBuilder();

  private XmlParser(XMLStreamReader reader, Xml.Taker taken, Collector out) {
    this.reader = reader;
    this.taken = taken;
    this.out = out;
  }

  /** The root. An element that {@code taken} accepts stays out of the tree, to spare memory. */
  public static Xml parse(InputStream bytes, Xml.Taker taken, Collector out) {
    XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
    factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
    factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
    try {
      XMLStreamReader reader = factory.createXMLStreamReader(bytes);
      while (!reader.isStartElement()) {
        reader.next();
      }
      return new XmlParser(reader, taken, out).element();
    } catch (XMLStreamException e) {
      throw new Unreadable(Failure.MALFORMED, e);
    }
  }

  private Xml element() throws XMLStreamException {
    String name = qualified(reader.getNamespaceURI(), reader.getLocalName());
    String[] attributes = name.equals("mc:Choice") ? choice() : attributes(name.startsWith("w:"));
    boolean mixed = name.startsWith("text:") || name.startsWith("loext:");
    boolean leaf = true;
    var children = new ArrayList<Xml>(0);
    var element = new Xml(name, attributes, children, "");
    ancestors.add(element);
    while (true) {
      int event = reader.next();
      if (event == XMLStreamConstants.START_ELEMENT) {
        leaf = false;
        flush(children, mixed);
        Xml child = element();
        if (child.is("mc:AlternateContent")) {
          children.addAll(chosen(child).children());
        } else if (!taken.takes(child, ancestors)) {
          children.add(child);
        }
      } else if (event == XMLStreamConstants.END_ELEMENT) {
        flush(children, mixed || leaf);
        return ancestors.remove(ancestors.size() - 1);
      } else if (reader.isCharacters() || event == XMLStreamConstants.CDATA) {
        characters.append(
            reader.getTextCharacters(), reader.getTextStart(), reader.getTextLength());
      }
    }
  }

  private void flush(List<Xml> children, boolean keepBlank) {
    if (!characters.isEmpty()) {
      String text = characters.toString();
      characters.setLength(0);
      if (keepBlank || !text.isBlank()) {
        children.add(new Xml(Xml.TEXT, NO_ATTRIBUTES, List.of(), text));
      }
    }
  }

  /**
   * Word's own attributes lose their prefix, and on its elements those without one count for
   * nothing.
   */
  private String[] attributes(boolean word) {
    int count = reader.getAttributeCount();
    String[] attributes = count == 0 ? NO_ATTRIBUTES : new String[2 * count];
    for (int i = 0; i < count; i++) {
      String uri = reader.getAttributeNamespace(i);
      String local = reader.getAttributeLocalName(i);
      if (uri == null || uri.isEmpty()) {
        attributes[2 * i] = word ? Namespaces.UNKNOWN : local;
      } else {
        String name = qualified(uri, local);
        attributes[2 * i] = name.startsWith("w:") || name.startsWith("w14:") ? local : name;
      }
      attributes[2 * i + 1] = reader.getAttributeValue(i);
    }
    return attributes;
  }

  private String[] choice() {
    String required = Objects.requireNonNullElse(reader.getAttributeValue(null, "Requires"), "");
    boolean understood =
        Arrays.stream(required.strip().split("\\s+"))
            .noneMatch(
                prefix ->
                    Namespaces.prefix(reader.getNamespaceURI(prefix)).equals(Namespaces.UNKNOWN));
    return new String[] {"understood", String.valueOf(understood)};
  }

  private Xml chosen(Xml alternatives) {
    Xml chosen =
        alternatives.children("mc:Choice").stream()
            .filter(choice -> choice.flag("understood", false))
            .findFirst()
            .orElse(alternatives.child("mc:Fallback"));
    String shown = words(chosen);
    for (Xml other : alternatives.children()) {
      String text = words(other);
      if (!shown.contains(text)) {
        out.remove(RemovalRule.FALLBACK, Place.NOWHERE, text, other.name());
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

  private String qualified(@Nullable String uri, String local) {
    return names
        .computeIfAbsent(uri == null ? "" : uri, key -> new HashMap<>())
        .computeIfAbsent(local, key -> Namespaces.prefix(uri) + ":" + local);
  }
}
