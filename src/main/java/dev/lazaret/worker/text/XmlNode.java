package dev.lazaret.worker.text;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** An element or a run of text in an XML document. */
sealed interface XmlNode {
  /** All the text inside, in order. */
  String text();

  record Text(String text) implements XmlNode {}

  record Attribute(String name, String value) {}

  /** An element by its local name. Namespace declarations are not among its attributes. */
  record Element(String namespace, String name, List<Attribute> attributes, List<XmlNode> content)
      implements XmlNode {
    @Override
    public String text() {
      return content.stream().map(XmlNode::text).collect(Collectors.joining());
    }

    Stream<Element> children() {
      return content.stream().filter(Element.class::isInstance).map(Element.class::cast);
    }

    boolean isLeaf() {
      return content.stream().noneMatch(Element.class::isInstance);
    }

    /** The attribute's value, or an empty string. */
    String attribute(String wanted) {
      return attributes.stream()
          .filter(attribute -> attribute.name().equals(wanted))
          .map(Attribute::value)
          .findFirst()
          .orElse("");
    }
  }
}
