package dev.lazaret.worker.css;

import dev.lazaret.wire.OutsideBytes;
import dev.lazaret.wire.StyleSheets;
import dev.lazaret.worker.TextDecoder;
import dev.lazaret.worker.css.Conditions.Truth;
import dev.lazaret.worker.css.Rule.Layer;
import dev.lazaret.worker.css.Rule.Setting;
import dev.lazaret.worker.css.SelectorParser.Context;
import dev.lazaret.worker.css.Term.Type;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.jsoup.nodes.Element;
import org.jspecify.annotations.Nullable;

/** The rules of a page's style sheets, with every at-rule worked out. */
final class Sheets {
  /** Bounds imports that fan out; the host has a smaller budget of its own for fetches. */
  private static final int MAX_LOADS = 200;

  /** Where in a sheet we are. */
  private record Site(
      String base,
      Setting setting,
      Context context,
      String selectorText,
      Predicate<Element> limit) {
    Site with(Setting other) {
      return new Site(base, other, context, selectorText, limit);
    }
  }

  final RuleIndex index = new RuleIndex();
  final Layer unlayered = new Layer();
  final Map<String, Keyframes> keyframes = new HashMap<>();
  final Map<String, Variables.Registration> registered = new HashMap<>();

  /** Families that the page carries in itself, whose letters may be drawn as anything. */
  final Set<String> embeddedFonts = new HashSet<>();

  /** The {@code size-adjust} of font families. */
  final Map<String, Double> fontScales = new HashMap<>();

  boolean missing;

  private final SelectorParser selectors;
  final StyleSheets source;
  private final boolean quirks;
  private final Set<String> loading = new HashSet<>();
  private @Nullable Element owner;
  private int loads;
  private int order;

  Sheets(StyleSheets source, boolean quirks, Effort effort) {
    this.source = source;
    this.quirks = quirks;
    selectors = new SelectorParser(effort, quirks);
  }

  void add(String css, String base, @Nullable Element styleElement) {
    owner = styleElement;
    sheet(css, top(base));
  }

  void link(String address, String base) {
    load(address, top(base));
  }

  private Site top(String base) {
    return new Site(
        base, new Setting(unlayered, List.of(), true, true), Context.TOP, "", e -> true);
  }

  private void load(String address, Site site) {
    Optional<DataUrl> data = DataUrl.parse(address);
    String url = Addresses.resolve(site.base, address);
    if (++loads > MAX_LOADS) {
      missing = true;
    } else if (data.isPresent()) {
      include(data.get().bytes(), data.get().type(), site.base, site);
    } else if (loading.add(url)) {
      Optional<StyleSheets.Sheet> found = url.isEmpty() ? Optional.empty() : source.fetch(url);
      missing |= found.isEmpty();
      found.ifPresent(sheet -> include(bytes(sheet), sheet.declaredType(), sheet.url(), site));
      loading.remove(url);
    }
  }

  private static byte[] bytes(StyleSheets.Sheet sheet) {
    try (InputStream in = sheet.content().open(OutsideBytes.Purpose.CROSS_THE_WIRE)) {
      return in.readAllBytes();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void include(byte[] bytes, @Nullable String type, String base, Site site) {
    // Outside quirks mode a browser ignores a sheet that is served as something else.
    if (quirks
        || type == null
        || type.isBlank()
        || Term.lower(type).strip().startsWith("text/css")) {
      sheet(
          TextDecoder.text(bytes, type), new Site(base, site.setting, Context.TOP, "", site.limit));
    }
  }

  private void sheet(String css, Site site) {
    boolean importsAllowed = true;
    for (Statement statement : Statement.ofSheet(Syntax.parse(css))) {
      int rulesBefore = order;
      if (statement.atName().equals("import") && importsAllowed) {
        importSheet(Term.solid(statement.prelude()), site);
      } else {
        statement(statement, site);
        importsAllowed &= order == rulesBefore;
      }
    }
  }

  private void importSheet(List<Term> prelude, Site site) {
    Setting setting = site.setting;
    int at = 1;
    if (at < prelude.size() && prelude.get(at).name().equals("layer")) {
      setting = setting.in(layer(setting.layer(), prelude.get(at++).parts()));
    }
    if (at < prelude.size() && prelude.get(at).calls("supports")) {
      setting =
          supported(
              List.of(Term.of(Type.PARENS, "").withParts(prelude.get(at++).parts())), setting);
    }
    if (!prelude.isEmpty() && Conditions.media(prelude.subList(at, prelude.size()))) {
      Term address = prelude.get(0);
      load(address.type() == Type.STRING ? address.text() : address.url(), site.with(setting));
    }
  }

  private void block(List<Term> content, Site site) {
    boolean nested = !site.context.parent().isEmpty();
    List<Declaration> declarations = new ArrayList<>();
    for (Statement statement : nested ? Statement.ofBlock(content) : Statement.ofSheet(content)) {
      if (statement.block() == null && statement.atName().isEmpty()) {
        Optional.ofNullable(Declaration.parse(statement.prelude(), site.selectorText, quirks))
            .ifPresent(declarations::add);
      } else {
        file(declarations, site);
        statement(statement, site);
      }
    }
    file(declarations, site);
  }

  private void file(List<Declaration> declarations, Site site) {
    order++;
    if (!declarations.isEmpty()) {
      List<Declaration> fixed = List.copyOf(declarations);
      site.context
          .parent()
          .forEach(selector -> index.add(new Rule(selector, fixed, site.setting, order)));
      declarations.clear();
    }
  }

  private void statement(Statement statement, Site site) {
    List<Term> prelude = Term.solid(statement.prelude());
    Setting setting = site.setting;
    List<Term> content = statement.block();
    if (content == null) {
      if (statement.atName().equals("layer")) {
        Term.split(prelude, ',').forEach(name -> layer(setting.layer(), name));
      }
      return;
    }
    String name = prelude.isEmpty() ? "" : prelude.get(0).text();
    switch (statement.atName()) {
      case "" -> styleRule(statement.prelude(), content, site);
      case "media" -> block(Conditions.media(prelude) ? content : List.of(), site);
      case "supports" -> block(content, site.with(supported(prelude, setting)));
      case "layer" -> block(content, site.with(setting.in(layer(setting.layer(), prelude))));
      case "scope" -> scope(prelude, content, site);
      case "container" -> {
        List<List<Term>> containers = new ArrayList<>(setting.containers());
        containers.add(prelude);
        block(
            content,
            site.with(new Setting(setting.layer(), containers, setting.applies(), setting.sure())));
      }
      case "keyframes", "-webkit-keyframes" -> {
        if (setting.applies()) {
          keyframes.put(name, Keyframes.parse(name, content));
        }
      }
      case "property" -> {
        Map<String, List<Term>> facts = Statement.descriptors(content);
        boolean inherits = facts.getOrDefault("inherits", List.of()).contains(Term.ident("true"));
        registered.put(name, new Variables.Registration(facts.get("initial-value"), inherits));
      }
      case "font-face" -> fontFace(Statement.descriptors(content));
      default -> {} // Pages, counters and starting styles decide nothing on a screen at rest.
    }
  }

  private void styleRule(List<Term> prelude, List<Term> content, Site site) {
    selectors.metUnknown = false;
    List<Selector> list = selectors.parse(prelude, site.context);
    Setting setting = site.setting;
    if (list.isEmpty() && selectors.metUnknown) {
      list =
          Term.split(prelude, ',').stream()
              .flatMap(one -> selectors.parse(one, site.context).stream())
              .toList();
      setting = setting.guessed(false);
    }
    if (!list.isEmpty()) {
      if (!site.context.scope().isEmpty()) {
        list.forEach(selector -> selector.tests.add(site.limit));
      }
      String text = (site.selectorText + " " + Term.source(prelude, "")).strip();
      block(
          content,
          new Site(site.base, setting, new Context(list, site.context.scope()), text, site.limit));
    }
  }

  private void scope(List<Term> prelude, List<Term> content, Site site) {
    boolean rooted = !prelude.isEmpty() && prelude.get(0).type() == Type.PARENS;
    List<Selector> roots =
        rooted
            ? selectors.parse(prelude.get(0).parts(), site.context)
            : List.of(selectors.only(owner == null ? null : owner.parent()));
    var context = new Context(roots, roots);
    boolean limited = prelude.size() == (rooted ? 3 : 2);
    Predicate<Element> isRoot = SelectorParser.anyOf(roots);
    Predicate<Element> isLimit =
        SelectorParser.anyOf(
            limited
                ? selectors.parse(prelude.get(prelude.size() - 1).parts(), context)
                : List.of());
    Predicate<Element> inScope =
        element -> {
          Element above = element;
          while (above != null && !isRoot.test(above) && !isLimit.test(above)) {
            above = Selector.parentOf(above);
          }
          return above != null && isRoot.test(above);
        };
    if (!roots.isEmpty()) {
      String text = "@scope " + Term.source(prelude, " ");
      block(content, new Site(site.base, site.setting, context, text, site.limit.and(inScope)));
    }
  }

  private Setting supported(List<Term> condition, Setting setting) {
    Truth strict = Conditions.evaluate(condition, term -> supports(term, Truth.UNKNOWN));
    if (strict == Truth.UNKNOWN) {
      return setting.guessed(
          Conditions.evaluate(condition, term -> supports(term, Truth.YES)) == Truth.YES);
    }
    boolean applies = setting.applies() && strict == Truth.YES;
    return new Setting(setting.layer(), setting.containers(), applies, setting.sure());
  }

  /** {@code otherwise} answers for the properties that we do not model. */
  private Truth supports(Term term, Truth otherwise) {
    List<Term> parts = Term.solid(term.parts());
    if (term.calls("selector")) {
      return Truth.of(!selectors.parse(term.parts(), Context.TOP).isEmpty());
    } else if (term.type() == Type.FUNCTION) {
      return term.name().matches("font-tech|font-format|at-rule") ? otherwise : Truth.NO;
    } else if (parts.size() < 3 || !parts.get(1).is(':')) {
      return Truth.NO;
    }
    Declaration declaration = Declaration.parse(parts, "", false);
    if (declaration == null) {
      boolean foreign = parts.get(0).name().matches("-(moz|ms|o)-.*|-webkit-(touch|overflow)-.*");
      return foreign ? Truth.NO : otherwise;
    }
    return Truth.of(
        declaration.isCustom() || declaration.hasReferences || !declaration.longhands().isEmpty());
  }

  private void fontFace(Map<String, List<Term>> facts) {
    boolean embedded =
        Declaration.contains(facts.getOrDefault("src", List.of()), term -> DataUrl.is(term.url()));
    String family = Cascade.familyName(facts.getOrDefault("font-family", List.of()));
    if (embedded) {
      embeddedFonts.add(family);
    }
    facts
        .getOrDefault("size-adjust", List.of())
        .forEach(scale -> fontScales.merge(family, Calc.number(scale), Math::min));
  }

  private static Layer layer(Layer parent, List<Term> name) {
    return Term.solid(name).isEmpty() ? parent.anonymous() : parent.child(Term.source(name, ""));
  }
}
