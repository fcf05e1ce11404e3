package dev.lazaret.worker.css;

import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jsoup.nodes.Element;
import org.jspecify.annotations.Nullable;

/** Numbers elements among their siblings of the same sort, once a parent, for {@code :nth-*}. */
final class Positions {
  private static final Pattern FORMULA =
      Pattern.compile("(?:([+-]?\\d{0,9})n *)?(?:([+-]?) *(\\d{1,9}))?");

  private record Position(int fromStart, int[] total) {}

  private final Function<Element, Object> sort;
  private final Map<Element, Position> known = new IdentityHashMap<>();

  Positions(Function<Element, Object> sort) {
    this.sort = sort;
  }

  /** The test for a formula such as "2n+1", or null if it is none. */
  @Nullable Predicate<Element> matching(List<Term> formula, boolean fromEnd) {
    String text = Term.lower(Term.source(formula, ""));
    Matcher parts = FORMULA.matcher(text.replace("odd", "2n+1").replace("even", "2n"));
    if (text.isEmpty() || !parts.matches()) {
      return null;
    }
    String factor = parts.group(1) == null ? "0" : parts.group(1);
    int step = Integer.parseInt(factor.matches("[+-]?") ? factor + "1" : factor);
    int offset = parts.group(3) == null ? 0 : Integer.parseInt(parts.group(2) + parts.group(3));
    return element -> {
      int distance = index(element, fromEnd) - offset;
      return step == 0 ? distance == 0 : distance % step == 0 && distance / step >= 0;
    };
  }

  /** Counted from 1. */
  int index(Element element, boolean fromEnd) {
    if (!known.containsKey(element)) {
      Map<Object, int[]> totals = new HashMap<>();
      for (Element sibling = element.firstElementSibling();
          sibling != null;
          sibling = sibling.nextElementSibling()) {
        int[] total = totals.computeIfAbsent(sort.apply(sibling), key -> new int[1]);
        known.put(sibling, new Position(++total[0], total));
      }
    }
    Position position = java.util.Objects.requireNonNull(known.get(element));
    return fromEnd ? position.total[0] + 1 - position.fromStart : position.fromStart;
  }
}
