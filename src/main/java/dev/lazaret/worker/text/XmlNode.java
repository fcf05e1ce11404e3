package dev.lazaret.worker.text;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** An element or a run of text in an XML document. */
sealed interface XmlNode {
  /** All the text inside, in order. */
  String text();

  String asHtml();

  record Text(String text) implements XmlNode {
    @Override
    public String asHtml() {
      return text.replace("&", "&amp;").replace("<", "&lt;");
    }
  }

  record Attribute(String name, String value) {}

  /** An element by its local name. Namespace declarations are not among its attributes. */
  record Element(String namespace, String name, List<Attribute> attributes, List<XmlNode> content)
      implements XmlNode {
    @Override
    public String text() {
      return content.stream().map(XmlNode::text).collect(Collectors.joining());
    }

    @Override
    public String asHtml() {
      var html = new StringBuilder("<").append(name);
      for (Attribute attribute : attributes) {
        String value = attribute.value().replace("&", "&amp;").replace("\"", "&quot;");
        html.append(' ').append(attribute.name()).append("=\"").append(value).append('"');
      }
      html.append('>');
      content.forEach(node -> html.append(name.equals("style") ? node.text() : node.asHtml()));
      // HTML takes an end tag for a line break as a second one.
      return name.equals("br") ? html.toString() : html + "</" + name + ">";
    }

    boolean isXhtml() {
      return namespace.equals("http://www.w3.org/1999/xhtml");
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
