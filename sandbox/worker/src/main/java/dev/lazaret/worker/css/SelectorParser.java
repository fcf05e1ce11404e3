package dev.lazaret.worker.css;

import dev.lazaret.worker.css.Term.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jsoup.nodes.Element;
import org.jspecify.annotations.Nullable;

/** Reads selectors as a browser does: one that is invalid takes its whole list with it. */
final class SelectorParser {
  private static final Set<String> OLD_PSEUDO_ELEMENTS =
      Set.of("before", "after", "first-line", "first-letter");
  private static final String PSEUDO_ELEMENTS =
      "before|after|first-l(ine|etter)|marker|placeholder|selection|backdrop|cue|part|slotted"
          + "|file-selector-button|highlight|target-text|(spelling|grammar)-error|details-content"
          + "|view-transition.*|scroll-.*|picker.*|checkmark|column|-webkit-.*";

  /** HTML compares the values of these attributes without regard to case. */
  private static final Set<String> CASELESS =
      Set.of(
          "type", "dir", "lang", "align", "valign", "rel", "media", "method", "target", "color",
          "bgcolor", "face", "scope");

  /** What {@code &} and {@code :scope} stand for; empty at the top of a sheet. */
  record Context(List<Selector> parent, List<Selector> scope) {
    static final Context TOP = new Context(List.of(), List.of());
  }

  private final Effort effort;
  private final boolean quirks;
  private final Positions amongAll = new Positions(element -> true);
  private final Positions amongType = new Positions(Element::normalName);

  /** Set on meeting something that a newer browser may know. */
  boolean metUnknown;

  SelectorParser(Effort effort, boolean quirks) {
    this.effort = effort;
    this.quirks = quirks;
  }

  /** The selectors of a rule, or none if one is invalid. */
  List<Selector> parse(List<Term> terms, Context context) {
    List<Selector> list = new ArrayList<>();
    for (List<Term> complex : Term.split(terms, ',')) {
      Selector start = null;
      boolean anchored = Declaration.contains(complex, term -> term.is('&') || term.is("scope"));
      if (!context.parent.isEmpty() && (!anchored || startsWithCombinator(complex))) {
        start = new Selector(null, ' ', effort);
        addAny(start, context.parent, context.parent != context.scope);
      }
      Selector selector = complex(complex, start, context);
      if (selector == null || (start == null && startsWithCombinator(complex))) {
        return List.of();
      }
      list.add(selector);
    }
    return list;
  }

  /** Matches this element and no other. */
  Selector only(@Nullable Element wanted) {
    var selector = new Selector(null, ' ', effort);
    selector.tests.add(element -> element == wanted);
    return selector;
  }

  private static boolean startsWithCombinator(List<Term> terms) {
    return Term.solid(terms).stream().limit(1).anyMatch(SelectorParser::isCombinator);
  }

  private static boolean isCombinator(Term term) {
    return term.is('>') || term.is('+') || term.is('~');
  }

  private @Nullable Selector complex(List<Term> terms, @Nullable Selector start, Context context) {
    Selector last = start;
    char combinator = ' ';
    int at = 0;
    while (at < terms.size()) {
      Term term = terms.get(at);
      if (term.type() == Type.SPACE) {
        at++;
      } else if (isCombinator(term) && combinator == ' ') {
        combinator = term.text().charAt(0);
        at++;
      } else {
        int end = at + 1;
        while (end < terms.size()
            && terms.get(end).type() != Type.SPACE
            && !isCombinator(terms.get(end))) {
          end++;
        }
        boolean closed = last != null && !last.pseudoElement.isEmpty();
        last = new Selector(last, combinator, effort);
        if (closed || !compound(terms.subList(at, end), last, context)) {
          return null;
        }
        combinator = ' ';
        at = end;
      }
    }
    return last == start || combinator != ' ' ? null : last;
  }

  private boolean compound(List<Term> terms, Selector into, Context context) {
    int first = terms.size() > 2 && terms.get(0).is('*') && terms.get(1).is('|') ? 2 : 0;
    for (int i = first; i < terms.size(); i++) {
      Term term = terms.get(i);
      Term next = i + 1 < terms.size() ? terms.get(i + 1) : term;
      if (i == first && term.type() == Type.IDENT) {
        add(into, element -> element.nameIs(term.name()), Selector.TYPE, term.name());
      } else if (term.type() == Type.HASH && !term.text().matches("-?\\d.*")) {
        add(into, element -> same(element.id(), term.text()), Selector.ID, "#" + term.name());
      } else if (term.is('.') && next.type() == Type.IDENT) {
        Predicate<Element> test =
            e -> hasWord(fold(e.attr("class"), quirks), fold(next.text(), quirks));
        add(into, test, Selector.CLASS, "." + next.name());
        i++;
      } else if (term.is('&')) {
        addAny(into, context.parent, true);
      } else if (term.is(':') && next.is(':') && i + 2 < terms.size()) {
        into.pseudoElement = terms.get(i + 2).name();
        into.specificity += Selector.TYPE;
        Term pseudo = terms.get(i + 2);
        if (pseudo.calls("slotted")) {
          into.reaches = anyOf(inner(pseudo.parts(), context, false));
        } else if (pseudo.calls("part")) {
          into.reaches =
              e ->
                  pseudo.arguments().stream()
                      .allMatch(part -> hasWord(e.attr("part"), part.text()));
        }
        if (!into.pseudoElement.matches(PSEUDO_ELEMENTS)) {
          return unknown(into.pseudoElement);
        }
        i += 2;
      } else if (term.is(':') && pseudoClass(next, into, context)) {
        i++;
      } else if (term.type() == Type.BRACKETS
          ? !attribute(Term.solid(term.parts()), into)
          : !(i == first && term.is('*'))) {
        metUnknown |= term.is('|');
        return false;
      }
    }
    return true;
  }

  private boolean unknown(String name) {
    metUnknown |= name.matches("[a-z][-a-z]+");
    return false;
  }

  private boolean pseudoClass(Term term, Selector into, Context context) {
    String name = term.name();
    if (term.type() == Type.FUNCTION) {
      return functional(term, into, context);
    } else if (term.type() != Type.IDENT) {
      return false;
    } else if (OLD_PSEUDO_ELEMENTS.contains(name)) {
      into.pseudoElement = name;
      into.specificity += Selector.TYPE;
      return true;
    } else if (name.equals("scope")) {
      addAny(into, context.scope, false);
      into.specificity += Selector.CLASS;
      return true;
    }
    Positions among = name.endsWith("-child") ? amongAll : amongType;
    Predicate<Element> test =
        switch (name) {
          case "first-child", "first-of-type" -> element -> among.index(element, false) == 1;
          case "last-child", "last-of-type" -> element -> among.index(element, true) == 1;
          case "only-child", "only-of-type" ->
              e -> among.index(e, false) + among.index(e, true) == 2;
          default -> States.named(name);
        };
    return test == null ? unknown(name) : add(into, test, Selector.CLASS, "");
  }

  private boolean functional(Term function, Selector into, Context context) {
    String argument = Term.lower(Term.source(function.parts(), ""));
    return switch (function.name()) {
      case "is", "where", "-webkit-any" -> {
        List<Selector> list = inner(function.parts(), context, false);
        yield list.isEmpty()
            ? add(into, element -> false, 0, "")
            : addAny(into, list, !function.calls("where"));
      }
      case "not", "has" -> {
        boolean has = function.calls("has");
        List<Selector> list = inner(function.parts(), context, has);
        Predicate<Element> test =
            has
                ? list.stream().map(Relatives::of).reduce(element -> false, Predicate::or)
                : anyOf(list).negate();
        yield list.size() == Term.split(function.parts(), ',').size()
            && add(into, test, highest(list), "");
      }
      case "nth-child", "nth-last-child", "nth-of-type", "nth-last-of-type" ->
          nth(function, into, context);
      case "lang" ->
          add(
              into,
              e -> (States.inherited(e, "lang") + "-").startsWith(argument + "-"),
              Selector.CLASS,
              "");
      case "dir" ->
          add(
              into,
              e -> States.inherited(e, "dir").equals("rtl") == argument.equals("rtl"),
              Selector.CLASS,
              "");
      case "host" ->
          add(into, States::isShadowHost, Selector.CLASS, "")
              && addAny(into, inner(function.parts(), context, false), true);
      case "host-context", "state" -> add(into, element -> false, Selector.CLASS, "");
      default -> unknown(function.name());
    };
  }

  /** The valid selectors of a list inside a pseudo-class. */
  private List<Selector> inner(List<Term> terms, Context context, boolean relative) {
    List<Selector> list = new ArrayList<>();
    for (List<Term> complex : Term.split(terms, ',')) {
      Selector selector = complex(complex, null, context);
      if (selector != null
          && selector.pseudoElement.isEmpty()
          && (relative || !startsWithCombinator(complex))) {
        list.add(selector);
      }
    }
    return list;
  }

  private boolean nth(Term function, Selector into, Context context) {
    List<Term> parts = function.parts();
    int of = (int) parts.stream().takeWhile(term -> !term.is("of")).count();
    Positions among = function.name().endsWith("-child") ? amongAll : amongType;
    if (of < parts.size()) {
      List<Selector> list = inner(parts.subList(of + 1, parts.size()), context, false);
      if (list.isEmpty() || among == amongType) {
        return false;
      }
      addAny(into, list, true);
      among = new Positions(anyOf(list)::test);
    }
    Predicate<Element> test =
        among.matching(parts.subList(0, of), function.name().contains("last"));
    return test != null && add(into, test, Selector.CLASS, "");
  }

  private boolean attribute(List<Term> terms, Selector into) {
    if (terms.isEmpty() || terms.get(0).type() != Type.IDENT) {
      return false;
    }
    String name = terms.get(0).name();
    if (terms.size() == 1) {
      return add(into, e -> e.attributes().hasKeyIgnoreCase(name), Selector.CLASS, "[" + name);
    }
    int valueAt = terms.get(1).is('=') ? 2 : 3;
    boolean flagged = terms.size() == valueAt + 2 && terms.get(valueAt + 1).is("i");
    if ((terms.size() != valueAt + 1 && !flagged)
        || !terms.get(valueAt - 1).is('=')
        || !Grammar.NAME.test(terms.get(valueAt))) {
      return false;
    }
    boolean caseless = flagged || CASELESS.contains(name);
    String wanted = fold(terms.get(valueAt).text(), caseless);
    Predicate<String> test =
        switch (terms.get(1).text()) {
          case "=" -> wanted::equals;
          case "~" -> value -> hasWord(value, wanted);
          case "|" -> value -> (value + "-").startsWith(wanted + "-");
          case "^" -> value -> !wanted.isEmpty() && value.startsWith(wanted);
          case "$" -> value -> !wanted.isEmpty() && value.endsWith(wanted);
          case "*" -> value -> !wanted.isEmpty() && value.contains(wanted);
          default -> null;
        };
    return test != null
        && add(
            into,
            e ->
                e.attributes().hasKeyIgnoreCase(name)
                    && test.test(fold(e.attributes().getIgnoreCase(name), caseless)),
            Selector.CLASS,
            "[" + name + (valueAt == 2 ? "=" + Term.lower(wanted) : ""));
  }

  private static boolean add(Selector into, Predicate<Element> test, int specificity, String key) {
    into.tests.add(test);
    into.specificity += specificity;
    if (Selector.rank(key) > (into.keys.isEmpty() ? 0 : Selector.rank(into.keys.get(0)))) {
      into.keys = List.of(key);
    }
    return true;
  }

  /** An empty list stands for the root, as {@code &} and {@code :scope} do at the top. */
  private static boolean addAny(Selector into, List<Selector> list, boolean counts) {
    if (into.keys.isEmpty() && list.stream().noneMatch(selector -> selector.keys.isEmpty())) {
      into.keys = list.stream().flatMap(selector -> selector.keys.stream()).distinct().toList();
    }
    Predicate<Element> test = list.isEmpty() ? e -> Selector.parentOf(e) == null : anyOf(list);
    return add(into, test, counts ? highest(list) : 0, "");
  }

  static Predicate<Element> anyOf(List<Selector> list) {
    Predicate<Element> test =
        element -> list.stream().anyMatch(s -> s.pseudoElement.isEmpty() && s.matches(element));
    if (list.stream().allMatch(selector -> selector.left == null)) {
      return test;
    }
    // Nested rules would otherwise search the same ancestors again at each level.
    Map<Element, Boolean> known = new IdentityHashMap<>();
    return element -> known.computeIfAbsent(element, test::test);
  }

  private static int highest(List<Selector> list) {
    return list.stream().mapToInt(selector -> selector.specificity).max().orElse(0);
  }

  private boolean same(String one, String other) {
    return fold(one, quirks).equals(fold(other, quirks));
  }

  private static String fold(String text, boolean caseless) {
    return caseless ? Term.lower(text) : text;
  }

  private static boolean hasWord(String words, String word) {
    return words.equals(word)
        ? !word.contains(" ")
        : Arrays.asList(RuleIndex.SPACES.split(words)).contains(word);
  }
}
