package dev.lazaret.worker.css;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jsoup.nodes.Element;
import org.jspecify.annotations.Nullable;

/**
 * A complex selector, held as its last compound with a link to the rest. jsoup's own queries are
 * not CSS: they fold the case of classes and values, and search siblings in quadratic time.
 */
final class Selector {
  static final int ID = 1 << 20;
  static final int CLASS = 1 << 10;
  static final int TYPE = 1;

  private enum Match {
    YES,
    NO,
    /** No element higher up can match either, so nobody need try. */
    NEVER
  }

  final @Nullable Selector left;

  /** How this compound stands to the one on its left: one of " >+~". */
  final char combinator;

  final List<Predicate<Element>> tests = new ArrayList<>();

  /** An element must have one of these ids, classes, names or attributes; empty if unknown. */
  List<String> keys = List.of();

  int specificity;
  String pseudoElement = "";

  /** The elements that {@code ::part()} or {@code ::slotted()} picks. */
  Predicate<Element> reaches = element -> false;

  private final Effort effort;
  private @Nullable Map<Element, Integer> firstMatchingChild;

  Selector(@Nullable Selector left, char combinator, Effort effort) {
    this.left = left;
    this.combinator = combinator;
    this.effort = effort;
    specificity = left == null ? 0 : left.specificity;
  }

  boolean matches(Element element) {
    return match(element) == Match.YES;
  }

  /** Tests the last compound alone. */
  boolean fits(Element element) {
    effort.spend(1);
    for (Predicate<Element> test : tests) {
      if (!test.test(element)) {
        return false;
      }
    }
    return true;
  }

  /** The most telling key that some ancestor must have, or the empty string. */
  String ancestorKey() {
    String best = "";
    for (Selector part = this; part.left != null; part = part.left) {
      boolean ancestor = part.combinator == ' ' || part.combinator == '>';
      if (ancestor && part.left.keys.size() == 1 && rank(part.left.keys.get(0)) > rank(best)) {
        best = part.left.keys.get(0);
      }
    }
    return best;
  }

  /** Ids are rarer than classes, and those rarer than attributes and names. */
  static int rank(String key) {
    return key.isEmpty() ? 0 : 2 + "[.#".indexOf(key.charAt(0));
  }

  static @Nullable Element parentOf(Element element) {
    Element parent = element.parent();
    return parent == null || parent.parent() == null ? null : parent;
  }

  private Match match(Element element) {
    if (!fits(element)) {
      return Match.NO;
    }
    if (left == null) {
      return Match.YES;
    }
    Element parent = parentOf(element);
    if (parent == null) {
      return Match.NEVER;
    }
    if (combinator == '>') {
      return left.match(parent);
    } else if (combinator == '+') {
      Element previous = element.previousElementSibling();
      return previous == null ? Match.NO : left.match(previous);
    } else if (combinator == '~') {
      return left.firstMatchIn(parent) < element.siblingIndex() ? Match.YES : Match.NO;
    }
    for (Element ancestor = parent; ancestor != null; ancestor = parentOf(ancestor)) {
      Match match = left.match(ancestor);
      if (match != Match.NO) {
        return match;
      }
    }
    return Match.NEVER;
  }

  private int firstMatchIn(Element parent) {
    if (firstMatchingChild == null) {
      firstMatchingChild = new IdentityHashMap<>();
    }
    return firstMatchingChild.computeIfAbsent(
        parent,
        key -> {
          Element child = parent.firstElementChild();
          while (child != null && !matches(child)) {
            child = child.nextElementSibling();
          }
          return child == null ? Integer.MAX_VALUE : child.siblingIndex();
        });
  }
}
