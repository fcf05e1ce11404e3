package dev.lazaret.worker.xml;

import dev.lazaret.worker.Units;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * An element or a piece of text. Its {@link XmlParser} decides how it is named. What is absent is
 * {@link #NONE} or the empty string, so that look-ups chain.
 */
public final class Xml {
  public static final String TEXT = "#text";
  public static final Xml NONE = of("", List.of());

  /** The prefix of names whose namespace we do not read. */
  public static final String UNKNOWN = "?";

  /** Takes elements out of the tree as they are completed, so that a large part fits in memory. */
  public interface Taker {
    Taker NOTHING = (element, ancestors) -> false;

    /** The ancestors, from the root down, have the children that came before the element. */
    boolean takes(Xml element, List<Xml> ancestors);
  }

  private final String namespace;
  private final String name;
  private final String[] attributes;
  private final List<Xml> children;
  private final String characters;

  Xml(
      String namespace,
      String name,
      String[] namesAndValues,
      List<Xml> children,
      String characters) {
    this.namespace = namespace;
    this.name = name;
    this.attributes = namesAndValues;
    this.children = children;
    this.characters = characters;
  }

  public static Xml of(String name, List<Xml> children) {
    return new Xml("", name, new String[0], children, "");
  }

  public String namespace() {
    return namespace;
  }

  public String name() {
    return name;
  }

  public String localName() {
    return name.substring(name.indexOf(':') + 1);
  }

  public boolean is(String wanted) {
    return name.equals(wanted);
  }

  public boolean exists() {
    return !name.isEmpty();
  }

  public Xml or(Xml other) {
    return exists() ? this : other;
  }

  /** Returns the child of that name. Of several it returns the last, which overrides the others. */
  public Xml child(String wanted) {
    for (int i = children.size() - 1; i >= 0; i--) {
      if (children.get(i).is(wanted)) {
        return children.get(i);
      }
    }
    return NONE;
  }

  /** Returns the child of that local name, for elements that several namespaces define alike. */
  public Xml local(String wanted) {
    for (Xml child : children) {
      if (child.name.endsWith(wanted)
          && child.localName().equals(wanted)
          && !child.name.startsWith(UNKNOWN)) {
        return child;
      }
    }
    return NONE;
  }

  public Xml at(String... path) {
    Xml found = this;
    for (String step : path) {
      found = found.child(step);
    }
    return found;
  }

  public Xml nth(int index) {
    return index >= 0 && index < children.size() ? children.get(index) : NONE;
  }

  public List<Xml> children() {
    return children;
  }

  public List<Xml> children(String wanted) {
    var found = new ArrayList<Xml>();
    for (Xml child : children) {
      if (child.is(wanted)) {
        found.add(child);
      }
    }
    return found;
  }

  /** Returns the children that are not text. */
  public List<Xml> elements() {
    return children.stream().filter(child -> !child.is(TEXT)).toList();
  }

  public boolean isLeaf() {
    return children.stream().allMatch(child -> child.is(TEXT));
  }

  /** Returns the outermost descendants of that name. */
  public List<Xml> all(String wanted) {
    var found = new ArrayList<Xml>();
    collect(wanted, found);
    return found;
  }

  public Xml find(String wanted) {
    List<Xml> found = all(wanted);
    return found.isEmpty() ? NONE : found.get(0);
  }

  private void collect(String wanted, List<Xml> found) {
    for (Xml child : children) {
      if (child.is(wanted)) {
        found.add(child);
      } else {
        child.collect(wanted, found);
      }
    }
  }

  /** Returns the child of that name in the first of the elements that has one. */
  public static Xml inherited(List<Xml> chain, String wanted) {
    for (Xml link : chain) {
      Xml found = link.child(wanted);
      if (found.exists()) {
        return found;
      }
    }
    return NONE;
  }

  /** Returns the first of the elements that has the attribute. */
  public static Xml having(List<Xml> chain, String attribute) {
    for (Xml link : chain) {
      if (link.has(attribute)) {
        return link;
      }
    }
    return NONE;
  }

  public static String inheritedAttribute(List<Xml> chain, String attribute) {
    return having(chain, attribute).get(attribute);
  }

  /** Returns the first of the elements that passes the test, or {@link #NONE}. */
  public static Xml first(List<Xml> elements, Predicate<Xml> test) {
    return elements.stream().filter(test).findFirst().orElse(NONE);
  }

  public List<Map.Entry<String, String>> attributes() {
    return IntStream.range(0, attributes.length / 2)
        .mapToObj(i -> Map.entry(attributes[2 * i], attributes[2 * i + 1]))
        .toList();
  }

  public String get(String attribute) {
    for (int i = 0; i < attributes.length; i += 2) {
      if (attributes[i].equals(attribute)) {
        return attributes[i + 1];
      }
    }
    return "";
  }

  public boolean has(String attribute) {
    return !get(attribute).isEmpty();
  }

  public String val() {
    return get("val");
  }

  public double number(String attribute, double absent) {
    return Units.number(get(attribute), absent);
  }

  /** Returns a length in points that Word writes in twentieths of a point, or with a unit. */
  public double twips(String attribute, double absent) {
    return Units.length(get(attribute), Units.TWIP, absent);
  }

  /** Returns a length in points that DrawingML writes in English Metric Units, or 0. */
  public double emus(String attribute) {
    return number(attribute, 0) * Units.EMU;
  }

  public int integer(String attribute, int absent) {
    return (int) number(attribute, absent);
  }

  public boolean flag(String attribute, boolean absent) {
    return switch (get(attribute).strip().toLowerCase(Locale.ROOT)) {
      case "" -> absent;
      case "0", "false", "off", "f" -> false;
      default -> true;
    };
  }

  /** Returns whether this is a switch that is present and not turned off. */
  public boolean isOn() {
    return exists() && flag("val", true);
  }

  /** Returns all text inside the element, with a line end between paragraphs. */
  public String text() {
    if (children.isEmpty()) {
      return characters;
    }
    if (children.size() == 1) {
      return children.get(0).text();
    }
    var text = new StringBuilder();
    for (Xml child : children) {
      if (child.name.endsWith(":p") && !text.isEmpty()) {
        text.append('\n');
      }
      text.append(child.text());
    }
    return text.toString();
  }
}
