package dev.lazaret.worker.css;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jsoup.nodes.Attribute;
import org.jsoup.nodes.Element;

/**
 * Files each rule under a key that its element must have and one that an ancestor must have, so
 * that an element is tested against few rules however many there are.
 */
final class RuleIndex {
  static final Pattern SPACES = Pattern.compile("[ \\t\\n\\r\\f]+");

  private final Map<String, Map<String, List<Rule>>> rules = new HashMap<>();

  void add(Rule rule) {
    for (String key : rule.selector.keys.isEmpty() ? List.of("") : rule.selector.keys) {
      rules
          .computeIfAbsent(key, absent -> new HashMap<>())
          .computeIfAbsent(rule.selector.ancestorKey(), absent -> new ArrayList<>())
          .add(rule);
    }
  }

  /** The keys of an element; the empty one stands for rules that name none. */
  static Collection<String> keys(Element element) {
    Set<String> keys = new LinkedHashSet<>(List.of("", element.normalName()));
    if (element.attributesSize() > 0) {
      for (Attribute attribute : element.attributes()) {
        String name = Term.lower(attribute.getKey());
        String value = Term.lower(attribute.getValue());
        keys.add("[" + name);
        keys.add("[" + name + "=" + value);
        if (name.equals("id")) {
          keys.add("#" + value);
        } else if (name.equals("class")) {
          for (String word : SPACES.split(value)) {
            keys.add("." + word);
          }
        }
      }
    }
    return keys;
  }

  void collect(Element element, Collection<String> keys, Set<String> above, List<Rule> matched) {
    for (String key : keys) {
      Map<String, List<Rule>> byAncestor = rules.getOrDefault(key, Map.of());
      for (String ancestor : byAncestor.size() < above.size() ? byAncestor.keySet() : above) {
        if (above.contains(ancestor)) {
          for (Rule rule : byAncestor.getOrDefault(ancestor, List.of())) {
            if (rule.selector.matches(element)) {
              matched.add(rule);
            }
          }
        }
      }
    }
  }
}
