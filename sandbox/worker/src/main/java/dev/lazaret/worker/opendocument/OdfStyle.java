package dev.lazaret.worker.opendocument;

import dev.lazaret.worker.Units;
import dev.lazaret.worker.xml.Xml;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Styles laid over each other, nearest first: a property comes from the first that sets it. */
public final class OdfStyle {
  public static final OdfStyle NONE = new OdfStyle(List.of());

  private final List<Xml> chain;
  private final Map<OdfStyle, OdfStyle> combined = new IdentityHashMap<>();
  private final Map<String, List<Xml>> properties = new HashMap<>();

  OdfStyle(List<Xml> chain) {
    this.chain = chain;
  }

  public List<Xml> chain() {
    return chain;
  }

  /** Returns this style, with the other as its fallback. The same pair gives the same object. */
  public OdfStyle over(OdfStyle other) {
    if (chain.isEmpty() || other.chain.isEmpty()) {
      return chain.isEmpty() ? other : this;
    }
    return combined.computeIfAbsent(
        other, key -> new OdfStyle(Stream.concat(chain.stream(), other.chain.stream()).toList()));
  }

  /** Returns the property elements of a kind such as "text" or "table-cell", nearest first. */
  public List<Xml> properties(String kind) {
    if (chain.isEmpty()) {
      return List.of();
    }
    return properties.computeIfAbsent(
        kind,
        key ->
            chain.stream()
                .map(style -> style.local(kind + "-properties"))
                .filter(Xml::exists)
                .toList());
  }

  public String get(String kind, String name) {
    return Xml.having(properties(kind), name).get(name).strip();
  }

  /** Returns a length in points. */
  public double length(String kind, String name, double absent) {
    return Units.length(get(kind, name), 1, absent);
  }

  /** Returns an attribute of the styles themselves. */
  public String attribute(String name) {
    return Xml.inheritedAttribute(chain, name);
  }

  /** Returns the styles before the one of that name. */
  public OdfStyle without(String name) {
    return new OdfStyle(
        chain.stream().takeWhile(style -> !style.get("style:name").equals(name)).toList());
  }

  /** Returns the style that is nested under that name, such as a page layout's header style. */
  public OdfStyle part(String name) {
    return new OdfStyle(List.of(Xml.inherited(chain, name)));
  }
}
