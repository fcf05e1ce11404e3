package dev.lazaret.worker.html;

import dev.lazaret.wire.Failure;
import dev.lazaret.wire.RemovalRule;
import dev.lazaret.worker.Colour;
import dev.lazaret.worker.Legibility;
import dev.lazaret.worker.UnreadableException;
import dev.lazaret.worker.css.Calc;
import dev.lazaret.worker.css.Cascade;
import dev.lazaret.worker.css.Property;
import dev.lazaret.worker.css.Style;
import dev.lazaret.worker.css.Term;
import dev.lazaret.worker.layout.CssBox;
import dev.lazaret.worker.layout.Display;
import dev.lazaret.worker.layout.Omitted;
import dev.lazaret.worker.layout.TextRun;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jsoup.nodes.Comment;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.Node;
import org.jsoup.nodes.TextNode;
import org.jspecify.annotations.Nullable;

/** Turns a page's elements into the boxes that a browser would render, and notes the rest. */
final class BoxTree {
  private static final Set<String> REPLACED =
      Set.of("img", "video", "audio", "canvas", "iframe", "frame", "embed", "meter", "progress");
  private static final Set<String> CONTROLS =
      Set.of("input", "select", "textarea", "button", "marquee");
  private static final Set<String> DRAWN =
      Set.of(
          "svg g a switch use text tspan textpath foreignobject rect circle ellipse line polyline polygon path image"
              .split(" "));
  private static final Set<String> SVG_TEXT = Set.of("text", "tspan", "textpath");
  private static final Pattern FIRST_LETTER = Pattern.compile("\\s*+\\p{P}*+\\X");

  /** References that double at each step would otherwise draw billions of elements. */
  private static final int MAX_REFERENCED = 200_000;

  private final Document document;
  private final Map<String, Element> byId;
  private final boolean unfolds;
  private final Set<String> foldedIds = new HashSet<>();
  private final Set<Element> inUse = new HashSet<>();
  private final TableRowsAndColumns tracks = new TableRowsAndColumns();
  private final Set<String> openGroups = new HashSet<>();
  private final Set<String> usedIds = new HashSet<>();
  private int referenced;
  private int depth;
  private boolean partial;

  /** With {@code unfolds}, sections that a click would open get boxes too. */
  BoxTree(Document document, Map<String, Element> byId, boolean unfolds) {
    this.document = document;
    this.byId = byId;
    this.unfolds = unfolds;
    for (Element toggle : document.getElementsByAttributeValue("aria-expanded", "false")) {
      foldedIds.addAll(List.of(toggle.attr("aria-controls").split("\\s+")));
    }
    foldedIds.remove("");
    document
        .getElementsByTag("use")
        .forEach(use -> usedIds.add(HtmlActiveContent.address(use).strip()));
  }

  CssBox build(Cascade cascade) {
    Element scheme = document.selectFirst("meta[name=color-scheme]");
    if (scheme != null && scheme.attr("content").matches("[\\w ]+")) {
      cascade.add("@layer { :root { color-scheme: " + scheme.attr("content") + " } }", scheme, "");
    }
    StyleScope scope = StyleScope.of(document, cascade);
    Element html = Objects.requireNonNull(document.firstElementChild());
    Cascade.Styles styles = cascade.enter(html, null, Cascade.Reach.NONE);
    var root = new CssBox(html, null, styles.own(), Display.BLOCK);
    for (Node node : document.childNodes()) {
      if (node instanceof Comment comment) {
        Unrendered.comment(comment, root);
      }
    }
    if (root.style.is(Property.DISPLAY, "none")) {
      Unrendered.report(
          List.of(html), RemovalRule.NOT_DISPLAYED, root.style.cause(Property.DISPLAY), root);
    } else {
      fill(html, root, styles, scope);
    }
    partial |= cascade.isPartial();
    return root;
  }

  /** Whether something that decides visibility was missing or beyond us. */
  boolean isPartial() {
    return partial;
  }

  private void nodes(List<Node> nodes, CssBox into, Style inherited, StyleScope scope) {
    for (Node node : nodes) {
      if (node instanceof Element element) {
        element(element, into, inherited, scope);
      } else if (node instanceof TextNode text) {
        text(text.getWholeText(), into, inherited, scope);
      } else if (node instanceof org.jsoup.nodes.DataNode data && into.tag().equals("xmp")) {
        text(data.getWholeData(), into, inherited, scope);
      } else if (node instanceof Comment comment) {
        Unrendered.comment(comment, into);
      }
    }
  }

  private void text(String text, CssBox into, Style style, StyleScope scope) {
    if (isDrawing(into) && !holdsSvgText(into)) {
      into.add(new Omitted(RemovalRule.NOT_DISPLAYED, text.strip(), "outside a text element"));
    } else if (into.element != null
        && into.element.tag().namespace().equals(org.jsoup.parser.Parser.NamespaceMathml)
        && !into.tag().matches("m[inos]|mtext")) {
      into.add(
          new Omitted(RemovalRule.NOT_DISPLAYED, text.strip(), "outside a token of the formula"));
    } else if (isShrunkByItsFont(style, scope) && !text.isBlank()) {
      into.add(
          new Omitted(
              RemovalRule.TINY,
              text.strip(),
              "size-adjust of " + style.cause(Property.FONT_FAMILY)));
    } else {
      partial |=
          scope.cascade().usesEmbeddedFont(style)
              && text.chars().anyMatch(Character::isLetterOrDigit);
      into.add(new TextRun(text, style));
    }
  }

  private static boolean isShrunkByItsFont(Style style, StyleScope scope) {
    double scale = scope.cascade().fontScale(style);
    return scale < 1 && !Legibility.largeEnough(style.fontSize() * scale * Calc.POINTS_PER_PIXEL);
  }

  private static boolean isDrawing(CssBox box) {
    return box.display == Display.DRAWING || box.display == Display.GRAPHIC;
  }

  private static boolean holdsSvgText(CssBox box) {
    return box.tag().equals("a") && box.parent != null
        ? holdsSvgText(box.parent)
        : SVG_TEXT.contains(box.tag());
  }

  private void element(Element element, CssBox parent, Style inherited, StyleScope scope) {
    referenced += inUse.isEmpty() ? 0 : 1;
    if (++depth > 2 * HtmlParsing.MAX_DEPTH || referenced > MAX_REFERENCED) {
      throw new UnreadableException(Failure.TOO_COMPLEX);
    }
    Cascade.Styles styles = scope.cascade().enter(element, inherited, scope.reach());
    Style style = styles.own();
    boolean undisplayed =
        style.is(Property.DISPLAY, "none")
            || style.keyword(Property.DISPLAY).startsWith("table-column");
    boolean collapsed = tracks.hides(element, style, parent);
    boolean folded = undisplayed && isFolded(element);
    if (element.nameIs("noscript")) {
      Unrendered.report(List.of(element), RemovalRule.FALLBACK, "noscript", parent);
    } else if (isDrawing(parent) && !isDrawn(element, parent)) {
      undrawn(element, parent);
    } else if (collapsed) {
      Unrendered.report(
          List.of(element), RemovalRule.NOT_DISPLAYED, "visibility: collapse", parent);
    } else if (element.nameIs("colgroup")) {
      nodes(element.childNodes(), parent, style, scope);
    } else if (folded && !unfolds) {
      Unrendered.report(
          List.of(element), RemovalRule.COLLAPSED, style.cause(Property.DISPLAY), parent);
    } else if ((undisplayed && !folded) || element.nameIs("template")) {
      Unrendered.report(
          List.of(element), RemovalRule.NOT_DISPLAYED, style.cause(Property.DISPLAY), parent);
    } else {
      Display display = display(element, style, parent);
      var box =
          new CssBox(
              element,
              parent,
              display == Display.CONTENTS ? style.anonymousChild() : style,
              display);
      box.unfolded = folded;
      box.columnColour = display == Display.CELL ? tracks.columnColour(parent) : Colour.TRANSPARENT;
      parent.add(box);
      fill(element, box, styles, scope);
    }
    scope.cascade().leave();
    depth--;
  }

  /** Definitions are reported unless a {@code use} element draws them. */
  private void undrawn(Element element, CssBox parent) {
    if (element.nameIs("defs")) {
      element.children().forEach(child -> undrawn(child, parent));
    } else if (!usedIds.contains("#" + element.id())) {
      boolean describes = element.nameIs("title") || element.nameIs("desc");
      Unrendered.report(
          List.of(element),
          describes ? RemovalRule.ALT_TEXT : RemovalRule.NOT_DISPLAYED,
          element.normalName(),
          parent);
    }
  }

  private boolean isFolded(Element element) {
    return element.attr("hidden").equalsIgnoreCase("until-found")
        || element.attr("role").equals("tabpanel")
        || foldedIds.contains(element.id());
  }

  private static boolean isDrawn(Element element, CssBox parent) {
    String tag = element.normalName();
    String languages = element.attr("systemLanguage");
    boolean inText = tag.equals("tspan") || tag.equals("textpath");
    return HtmlParsing.isSvg(element)
        && (DRAWN.contains(tag) || (tag.equals("symbol") && parent.tag().equals("use")))
        && (tag.equals("a") || inText == holdsSvgText(parent))
        && (parent.tag().matches("svg|g|a|switch|use|symbol") || holdsSvgText(parent))
        && (!element.hasAttr("systemLanguage") || languages.matches("(?is)(.*[, ])?en\\b.*"))
        && (!element.hasAttr("requiredExtensions")
            || element.attr("requiredExtensions").endsWith("/1999/xhtml"))
        && !(parent.tag().equals("switch")
            && parent.children.stream().anyMatch(CssBox.class::isInstance));
  }

  private static Display display(Element element, Style style, CssBox parent) {
    String tag = element.normalName();
    Display stated = Display.of(style);
    if (isDrawing(parent)) {
      return tag.equals("foreignobject") ? Display.BLOCK : Display.GRAPHIC;
    } else if (tag.equals("svg")) {
      return Display.DRAWING;
    } else if (tag.equals("br")) {
      return Display.LINE_BREAK;
    } else if (REPLACED.contains(tag)
        || (tag.equals("object") && element.hasAttr("data"))
        || isImage(style.get(Property.CONTENT))) {
      return Display.REPLACED;
    }
    return stated == Display.INLINE && CONTROLS.contains(tag) ? Display.BLOCK : stated;
  }

  private static boolean isImage(List<Term> content) {
    Term first = content.get(0);
    return Term.split(content, '/').get(0).size() == 1
        && (!first.url().isEmpty()
            || first.name().endsWith("gradient")
            || first.name().endsWith("image-set"));
  }

  private void fill(Element element, CssBox box, Cascade.Styles styles, StyleScope scope) {
    Style style = styles.own();
    if (!element.nameIs(Cascade.SHADOW_HOST)) {
      HtmlActiveContent.report(element, box::add);
    }
    style
        .get(Property.BACKGROUND_IMAGE)
        .forEach(layer -> HtmlActiveContent.image(layer.url(), box::add));
    box.firstLine = styles.pseudo().get("first-line");
    if (box.display == Display.REPLACED) {
      // A description stands in for its picture, and is as visible as that is.
      box.add(new TextRun(element.attr("alt"), style));
      Unrendered.report(element.childNodes(), RemovalRule.FALLBACK, element.normalName(), box);
    } else if (style.is(Property.CONTENT_VISIBILITY, "hidden")
        && !box.isInline()
        && box.display != Display.TABLE) {
      Unrendered.report(
          element.childNodes(),
          RemovalRule.NOT_DISPLAYED,
          style.cause(Property.CONTENT_VISIBILITY),
          box);
    } else if (isDrawing(box)) {
      nodes(element.childNodes(), box, style, scope);
      if (element.nameIs("use")) {
        use(element, box, scope);
      }
    } else if (element.nameIs("input")) {
      FormControlText.input(element, box, styles);
    } else if (element.nameIs("textarea")) {
      FormControlText.field(element.wholeText(), box, styles);
    } else if (element.nameIs("select") && !FormControlText.isListBox(box)) {
      FormControlText.select(element, box);
    } else {
      generate(styles.pseudo().get("before"), element, box);
      children(element, box, styles, scope);
      generate(styles.pseudo().get("after"), element, box);
      Optional.ofNullable(styles.pseudo().get("first-letter"))
          .ifPresent(letter -> firstLetter(box, letter));
    }
  }

  private void children(Element element, CssBox box, Cascade.Styles styles, StyleScope scope) {
    Style style = styles.own();
    Element template = StyleScope.shadowTemplate(element);
    StyleScope outer = scope.outer();
    if (template != null) {
      Element root = StyleScope.shadowRoot(element, template);
      StyleScope shadow = scope.shadow(element, root, styles.reach());
      element(root, box, style, shadow);
      shadow
          .slotted()
          .values()
          .forEach(rest -> Unrendered.report(rest, RemovalRule.NOT_DISPLAYED, "in no slot", box));
      partial |= shadow.cascade().isPartial() || element.hasAttr("exportparts");
    } else if (outer != null
        && element.nameIs("slot")
        && scope.slotted().containsKey(element.attr("name"))) {
      nodes(
          Objects.requireNonNull(scope.slotted().remove(element.attr("name"))),
          box,
          style,
          outer.reachedBy(styles.reach()));
      Unrendered.report(element.childNodes(), RemovalRule.FALLBACK, "slot", box);
    } else if (element.nameIs("details")) {
      details(element, box, styles, scope);
    } else {
      nodes(element.childNodes(), box, style, scope);
    }
  }

  private void details(Element details, CssBox box, Cascade.Styles styles, StyleScope scope) {
    List<Node> rest = new ArrayList<>(details.childNodes());
    details.children().stream()
        .filter(child -> child.nameIs("summary"))
        .findFirst()
        .ifPresent(
            summary -> {
              rest.remove(summary);
              element(summary, box, styles.own(), scope);
            });
    Style style = styles.pseudo().getOrDefault("details-content", styles.own().anonymousChild());
    // Of the sections that share a name, only the first can be open.
    boolean open =
        details.hasAttr("open")
            && (details.attr("name").isEmpty() || openGroups.add(details.attr("name")));
    if (style.is(Property.DISPLAY, "none")
        || (open && style.is(Property.CONTENT_VISIBILITY, "hidden"))) {
      Unrendered.report(
          rest,
          RemovalRule.NOT_DISPLAYED,
          style.cause(Property.DISPLAY, Property.CONTENT_VISIBILITY),
          box);
    } else if (open || unfolds) {
      var content = new CssBox(null, box, style, Display.BLOCK);
      content.unfolded = !open;
      box.add(content);
      nodes(rest, content, style, scope);
    } else {
      Unrendered.report(rest, RemovalRule.COLLAPSED, "details", box);
    }
  }

  private void use(Element use, CssBox box, StyleScope scope) {
    String address = HtmlActiveContent.address(use).strip();
    Element target = address.startsWith("#") ? byId.get(address.substring(1)) : null;
    if (target != null && inUse.add(target)) {
      element(target, box, box.style, scope);
      inUse.remove(target);
    } else if (!address.isEmpty() && !address.startsWith("#")) {
      box.add(new Omitted(RemovalRule.EXTERNAL_REFERENCE, "", address));
    }
  }

  /** Adds the box of {@code ::before} or {@code ::after}. */
  private static void generate(@Nullable Style style, Element element, CssBox parent) {
    if (style == null
        || !style.sets(Property.CONTENT)
        || style.is(Property.CONTENT, "none")
        || style.is(Property.DISPLAY, "none")) {
      return;
    }
    var text = new StringBuilder();
    for (Term term : Term.split(style.get(Property.CONTENT), '/').get(0)) {
      if (term.type() == Term.Type.STRING) {
        text.append(term.text());
      } else if (term.calls("attr") && !term.arguments().isEmpty()) {
        text.append(element.attr(term.arguments().get(0).name()));
      }
    }
    var box = new CssBox(null, parent, style, Display.of(style));
    // Private-use characters here are the pictures of an icon font.
    box.add(new TextRun(text.toString().replaceAll("\\p{Co}", ""), style));
    parent.add(box);
  }

  /** Gives the first letter a box of its own; returns whether there was one. */
  private static boolean firstLetter(CssBox box, Style style) {
    for (int i = 0; i < box.children.size(); i++) {
      if (box.children.get(i) instanceof CssBox inner && firstLetter(inner, style)) {
        return true;
      } else if (box.children.get(i) instanceof TextRun run) {
        Matcher first = FIRST_LETTER.matcher(run.text);
        if (first.lookingAt()) {
          var letter = new CssBox(null, box, style, Display.INLINE);
          letter.add(new TextRun(first.group(), style));
          box.children.set(i, new TextRun(run.text.substring(first.end()), run.style));
          box.children.add(i, letter);
          return true;
        }
      }
    }
    return false;
  }
}
