package dev.lazaret.worker.css;

import dev.lazaret.wire.StyleSheets;
import dev.lazaret.worker.css.Conditions.Truth;
import dev.lazaret.worker.css.Style.Value;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jsoup.nodes.Element;
import org.jspecify.annotations.Nullable;

/**
 * Computes the styles of one tree: a document, or a shadow root. Add its sheets, then {@link
 * #enter} and {@link #leave} its elements from the top down.
 */
public final class Cascade {
  /** An element's style, and those of its pseudo-elements by name. */
  public record Styles(Style own, Map<String, Style> pseudo, Reach reach) {}

  /** The {@code ::part} rules of a shadow host, or the {@code ::slotted} rules of a slot. */
  public static final class Reach {
    public static final Reach NONE = new Reach(List.of());

    private final List<Rule> rules;

    private Reach(List<Rule> rules) {
      this.rules = rules;
    }
  }

  /** Elements that agree in all of this share one style. */
  private record Key(
      @Nullable Style parent,
      List<Rule> matched,
      List<Rule> guests,
      String inline,
      Map<String, String> hints) {}

  /** Declarations that stand together in the cascade. */
  private record Tier(int rank, List<Declaration> declarations) {}

  /** The name of the element that stands for the host in a shadow root. No tag can have it. */
  public static final String SHADOW_HOST = "#host";

  private static final int DEFAULTS = 0;
  private static final int HINTS = 1;
  private static final int INLINE = Integer.MAX_VALUE;
  private static final Comparator<Rule> PRECEDENCE =
      Comparator.<Rule>comparingInt(rule -> rule.setting.layer().rank)
          .thenComparingInt(rule -> rule.selector.specificity)
          .thenComparingInt(rule -> rule.order);

  /** A doubt about a rule matters when it sets one of these. */
  private static final String DECIDING =
      "(-webkit-)?(display|(content-)?visibility|opacity|(text-fill-)?color|font(-size)?|clip.*"
          + "|transform|scale|filter|text-indent|(max-)?height|left|top|background(-color)?|--.*)";

  private final Sheets defaults;
  private final Sheets authors;
  private final Effort effort;
  private final boolean quirks;
  private final Map<Key, Styles> shared = new HashMap<>();
  private final Map<String, Integer> keysAbove = new HashMap<>(Map.of("", 1));
  private final Deque<Collection<String>> path = new ArrayDeque<>();
  private String linkColour = "";
  private boolean ranked;
  private boolean unsure;

  public Cascade(StyleSheets source, boolean quirks, Effort effort) {
    this.quirks = quirks;
    this.effort = effort;
    defaults = new Sheets(StyleSheets.NONE, false, effort);
    defaults.add(Defaults.SHEET + (quirks ? Defaults.QUIRKS : ""), "", null);
    authors = new Sheets(source, quirks, effort);
  }

  private Cascade(Effort effort) {
    this.effort = effort;
    quirks = true;
    defaults = new Sheets(StyleSheets.NONE, quirks, effort);
    authors = defaults;
  }

  private Cascade(Cascade outer) {
    quirks = outer.quirks;
    effort = outer.effort;
    defaults = outer.defaults;
    authors = new Sheets(outer.authors.source, quirks, effort);
  }

  /** A cascade for a shadow root, which the page's own sheets do not reach. */
  public Cascade forShadowRoot() {
    return new Cascade(this);
  }

  /** The style that an element's own attributes give it, for those that are never rendered. */
  public static Style alone(Element element, @Nullable Style parent, Effort effort) {
    return new Cascade(effort)
        .compute(
            new Key(parent, List.of(), List.of(), element.attr("style"), Hints.of(element, "")))
        .own();
  }

  /** Adds the text of a {@code style} element. */
  public void add(String css, Element owner, String base) {
    if (Conditions.media(Syntax.parse(owner.attr("media")))) {
      authors.add(css, base, owner);
    }
  }

  public void link(String address, String media, String base) {
    if (Conditions.media(Syntax.parse(media))) {
      authors.link(address, base);
    }
  }

  /** Whether a sheet was missing, or something that decides visibility was not understood. */
  public boolean isPartial() {
    return unsure || authors.missing;
  }

  /** Whether the style's first font is the page's own, which may draw letters as anything. */
  public boolean usesEmbeddedFont(Style style) {
    return !authors.embeddedFonts.isEmpty() && authors.embeddedFonts.contains(firstFamily(style));
  }

  /** How much smaller than its stated size the style's first font draws. */
  public double fontScale(Style style) {
    return authors.fontScales.isEmpty()
        ? 1
        : authors.fontScales.getOrDefault(firstFamily(style), 1.0);
  }

  private static String firstFamily(Style style) {
    return familyName(Term.split(style.get(Property.FONT_FAMILY), ',').get(0));
  }

  static String familyName(List<Term> family) {
    return family.stream().map(term -> Term.lower(term.text())).collect(Collectors.joining(" "));
  }

  public Styles enter(Element element, @Nullable Style parent, Reach reach) {
    if (!ranked) {
      authors.unlayered.rankFrom(HINTS + 1);
      ranked = true;
    }
    if (element.nameIs("body")) {
      linkColour = element.attr("link");
    }
    Collection<String> keys = RuleIndex.keys(element);
    List<Rule> matched = new ArrayList<>();
    defaults.index.collect(element, keys, keysAbove.keySet(), matched);
    authors.index.collect(element, keys, keysAbove.keySet(), matched);
    path.push(keys);
    keys.forEach(key -> keysAbove.merge(key, 1, Integer::sum));
    List<Rule> guests =
        reach.rules.isEmpty()
            ? List.of()
            : reach.rules.stream().filter(rule -> rule.selector.reaches.test(element)).toList();
    effort.spend(reach.rules.size());
    var key =
        new Key(parent, matched, guests, element.attr("style"), Hints.of(element, linkColour));
    return shared.computeIfAbsent(key, this::compute);
  }

  public void leave() {
    path.pop().forEach(key -> keysAbove.computeIfPresent(key, (same, n) -> n == 1 ? null : n - 1));
  }

  private Styles compute(Key key) {
    Map<String, List<Rule>> byTarget =
        key.matched.stream()
            .sorted(PRECEDENCE)
            .collect(Collectors.groupingBy(rule -> rule.selector.pseudoElement));
    List<Tier> tiers = tiers(byTarget.getOrDefault("", List.of()), key.parent);
    List<Declaration> hints = new ArrayList<>();
    key.hints.forEach(
        (name, value) ->
            Optional.ofNullable(
                    Declaration.of(name, Term.solid(Syntax.parse(value)), false, "attribute", true))
                .ifPresent(hints::add));
    tiers.add(new Tier(HINTS, hints));
    // Between trees, the outer one wins.
    for (Rule guest : key.guests) {
      tiers.add(
          new Tier(
              guest.selector.pseudoElement.equals("part") ? INLINE - 1 : HINTS,
              guest.declarations));
    }
    if (!key.inline.isEmpty()) {
      tiers.add(
          new Tier(
              INLINE, Statement.declarations(Syntax.parse(key.inline), "style attribute", quirks)));
    }
    Style own = style(tiers, key.parent);
    Map<String, Style> pseudo = new HashMap<>();
    for (String name :
        List.of(
            "before", "after", "first-line", "first-letter", "details-content", "placeholder")) {
      List<Rule> rules = byTarget.getOrDefault(name, List.of());
      boolean generated = name.equals("before") || name.equals("after");
      if (rules.stream()
          .flatMap(rule -> rule.declarations.stream())
          .anyMatch(one -> !generated || one.name.equals("content"))) {
        pseudo.put(name, style(tiers(rules, own), own));
      }
    }
    List<Rule> reaching = new ArrayList<>(byTarget.getOrDefault("part", List.of()));
    reaching.addAll(byTarget.getOrDefault("slotted", List.of()));
    return new Styles(own, pseudo, new Reach(reaching));
  }

  private List<Tier> tiers(List<Rule> rules, @Nullable Style parent) {
    List<Tier> tiers = new ArrayList<>();
    for (Rule rule : rules) {
      var containers = new Containers(parent);
      boolean holds =
          rule.setting.containers().stream()
              .allMatch(query -> containers.holds(query) == Truth.YES);
      if (!rule.setting.sure() || containers.guessed) {
        unsure |= rule.declarations.stream().anyMatch(one -> one.name.matches(DECIDING));
      }
      if (holds && rule.setting.applies()) {
        tiers.add(new Tier(rule.setting.layer().rank, rule.declarations));
      }
    }
    return tiers;
  }

  private Style style(List<Tier> tiers, @Nullable Style parent) {
    Style still = resolve(tiers, List.of(), parent);
    List<Declaration> animated =
        still.sets(Property.ANIMATION_NAME)
            ? Keyframes.atRest(still, authors.keyframes)
            : List.of();
    Style style = animated.isEmpty() ? still : resolve(tiers, animated, parent);
    unsure |= style.sets(Property.OFFSET_PATH) || style.sets(Property.MASK_BOX_IMAGE);
    return style;
  }

  private Style resolve(List<Tier> tiers, List<Declaration> animated, @Nullable Style parent) {
    List<Tier> ordered = new ArrayList<>();
    tiers.stream()
        .sorted(Comparator.comparingInt(Tier::rank))
        .forEach(tier -> ordered.add(only(tier, false)));
    ordered.add(new Tier(INLINE, animated));
    // Importance turns the order of origins and layers round; the style attribute still beats
    // sheets.
    tiers.stream()
        .sorted(Comparator.comparingInt(tier -> tier.rank == INLINE ? -HINTS : -tier.rank))
        .forEach(tier -> ordered.add(only(tier, true)));
    Map<String, List<Term>> custom = new HashMap<>();
    ordered.forEach(
        tier ->
            tier.declarations.stream()
                .filter(Declaration::isCustom)
                .forEach(one -> custom.put(one.name, one.value)));
    Variables variables =
        parent != null && custom.isEmpty() && authors.registered.isEmpty()
            ? parent.variables
            : new Variables(parent == null ? null : parent.variables, custom, authors.registered);
    @Nullable Value[] values = new Value[Property.ALL.size()];
    @Nullable Value[] ofDefaults = values.clone();
    @Nullable Value[] belowLayer = ofDefaults;
    int rank = DEFAULTS;
    for (Tier tier : ordered) {
      if (tier.rank != rank && !tier.declarations.isEmpty()) {
        belowLayer = values.clone();
        ofDefaults = rank == DEFAULTS ? belowLayer : ofDefaults;
        rank = tier.rank;
      }
      for (Declaration declaration : tier.declarations) {
        effort.spend(10);
        for (var longhand : longhands(declaration, variables).entrySet()) {
          int slot = longhand.getKey().ordinal();
          values[slot] =
              switch (longhand.getValue().get(0).keyword()) {
                case "revert" -> ofDefaults[slot];
                case "revert-layer" -> belowLayer[slot];
                default -> new Value(longhand.getValue(), declaration);
              };
        }
      }
    }
    return new Style(parent, values, variables);
  }

  private static Tier only(Tier tier, boolean important) {
    return new Tier(
        tier.rank, tier.declarations.stream().filter(one -> one.important == important).toList());
  }

  private Map<Property, List<Term>> longhands(Declaration declaration, Variables variables) {
    if (declaration.isCustom()) {
      return Map.of();
    } else if (!declaration.hasReferences) {
      unsure |= declaration.longhands().isEmpty() && declaration.isBeyondUs(declaration.value);
      return declaration.longhands();
    }
    List<Term> value = variables.substitute(declaration.value);
    Map<Property, List<Term>> longhands =
        value == null ? Map.of() : Shorthands.expand(declaration.name, Term.solid(value));
    unsure |= value != null && declaration.isBeyondUs(value);
    return longhands.isEmpty()
        ? Shorthands.expand(declaration.name, List.of(Term.ident("unset")))
        : longhands;
  }
}
