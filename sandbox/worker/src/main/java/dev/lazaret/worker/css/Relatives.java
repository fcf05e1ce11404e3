package dev.lazaret.worker.css;

import java.util.IdentityHashMap;
import java.util.Map;
import java.util.function.Predicate;
import org.jsoup.nodes.Element;

/** One step of {@code :has()}. It remembers its answers, so a page is searched once. */
final class Relatives implements Predicate<Element> {
  private final char combinator;
  private final Predicate<Element> wanted;
  private final Map<Element, Boolean> holders = new IdentityHashMap<>();
  private final Map<Element, Integer> lastWantedChild = new IdentityHashMap<>();

  private Relatives(char combinator, Predicate<Element> wanted) {
    this.combinator = combinator;
    this.wanted = wanted;
  }

  /** Matches the elements from which the relative selector leads to something. */
  static Predicate<Element> of(Selector relative) {
    Predicate<Element> rest = element -> true;
    for (Selector part = relative; part != null; part = part.left) {
      Predicate<Element> fits = part::fits;
      rest = new Relatives(part.combinator, fits.and(rest));
    }
    return rest;
  }

  @Override
  public boolean test(Element element) {
    if (combinator == '+') {
      Element next = element.nextElementSibling();
      return next != null && wanted.test(next);
    } else if (combinator == '~') {
      Element parent = element.parent();
      return parent != null
          && lastWantedChild.computeIfAbsent(parent, this::lastWanted) > element.siblingIndex();
    }
    Boolean known = holders.get(element);
    if (known == null) {
      Element child = element.firstElementChild();
      while (child != null && !wanted.test(child) && !(combinator == ' ' && test(child))) {
        child = child.nextElementSibling();
      }
      known = child != null;
      holders.put(element, known);
    }
    return known;
  }

  private int lastWanted(Element parent) {
    Element child = parent.lastElementChild();
    while (child != null && !wanted.test(child)) {
      child = child.previousElementSibling();
    }
    return child == null ? -1 : child.siblingIndex();
  }
}
