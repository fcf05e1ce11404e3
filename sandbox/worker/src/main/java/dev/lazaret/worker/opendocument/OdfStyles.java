package dev.lazaret.worker.opendocument;

import dev.lazaret.worker.Colour;
import dev.lazaret.worker.Units;
import dev.lazaret.worker.office.FormattedRun;
import dev.lazaret.worker.office.OfficeFill;
import dev.lazaret.worker.xml.Xml;
import java.util.ArrayList;
import java.util.Base64;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The styles that one part of a file can name, and the fills that they describe. */
public final class OdfStyles {
  /** No editor nests styles this deep. The limit also ends loops. */
  private static final int MAX_PARENTS = 100;

  public final OpenDocument document;
  private final Xml shared;
  private final Xml root;
  private final Map<String, Xml> common = new HashMap<>();
  private final Map<String, Xml> automatic = new HashMap<>();
  private final Map<String, OdfStyle> resolved = new HashMap<>();
  private final Map<String, Xml> masters = new LinkedHashMap<>();
  private final OdfRunFormats looks = new OdfRunFormats(this);
  private @Nullable Set<String> hiddenLayers;
  private @Nullable OdfStyles forMasters;

  OdfStyles(OpenDocument document, Xml shared, Xml root) {
    this.document = document;
    this.shared = shared;
    this.root = root;
    index(shared.child("office:font-face-decls"), common);
    index(shared.child("office:styles"), common);
    index(root.child("office:font-face-decls"), automatic);
    index(root.child("office:automatic-styles"), automatic);
    shared
        .child("office:master-styles")
        .children("style:master-page")
        .forEach(master -> masters.put(master.get("style:name"), master));
  }

  private static void index(Xml container, Map<String, Xml> index) {
    for (Xml style : container.children()) {
      String kind =
          style.is("style:style")
              ? style.get("style:family")
              : style.name().startsWith("number:") ? "data" : style.name();
      String name =
          style.is("style:default-style")
              ? style.get("style:family")
              : style.is("text:outline-style")
                  ? ""
                  : style.get("style:name") + style.get("draw:name") + style.get("table:name");
      index.put(kind + " " + name, style);
      if (style.has("style:display-name")) {
        index.putIfAbsent(kind + " " + style.get("style:display-name"), style);
      }
    }
  }

  /** Returns the styles for master pages, which have automatic styles of their own. */
  public OdfStyles forMasters() {
    if (forMasters == null) {
      forMasters = shared.equals(root) ? this : new OdfStyles(document, shared, shared);
    }
    return forMasters;
  }

  /** Returns the master page of that name, or else the first. */
  public Xml master(String name) {
    return masters.getOrDefault(
        name, masters.isEmpty() ? Xml.NONE : masters.values().iterator().next());
  }

  public Collection<Xml> masters() {
    return masters.values();
  }

  /** Returns the properties of a master's page: its size, margins and background. */
  public OdfStyle layout(Xml master) {
    return forMasters().named("style:page-layout", master.get("style:page-layout-name"));
  }

  /**
   * Returns a definition by its name and its family, its element's name, or "data" for a number
   * format.
   */
  public Xml definition(String kind, String name) {
    String key = kind + " " + name;
    return automatic.getOrDefault(key, common.getOrDefault(key, Xml.NONE));
  }

  /** Returns a style with its parents, but without the defaults. */
  public OdfStyle named(String family, String name) {
    return resolved.computeIfAbsent(
        family + " " + name,
        key -> {
          var chain = new ArrayList<Xml>();
          Xml style = definition(family, name);
          while (style.exists() && chain.size() < MAX_PARENTS && !chain.contains(style)) {
            chain.add(style);
            style =
                common.getOrDefault(family + " " + style.get("style:parent-style-name"), Xml.NONE);
          }
          return new OdfStyle(chain);
        });
  }

  /** Returns the style and the classes that an element names with attributes of that prefix. */
  public OdfStyle of(Xml element, String prefix, String family) {
    OdfStyle style = named(family, element.get(prefix + ":style-name"));
    if (element.has(prefix + ":class-names")) {
      String[] classes = element.get(prefix + ":class-names").strip().split("\\s+", MAX_PARENTS);
      for (int i = classes.length - 1; i >= 0; i--) {
        style = style.over(named(family, classes[i]));
      }
    }
    return style;
  }

  public OdfStyle defaults(String family) {
    return named("style:default-style", family);
  }

  /** Returns the text as a run in that style. */
  public FormattedRun run(String text, OdfStyle style) {
    return looks.run(text, style);
  }

  /**
   * Returns what a style paints behind text, in the properties of that kind or as a drawing's fill.
   */
  public OfficeFill background(OdfStyle style, String kind) {
    OfficeFill drawn = fill(style, kind.matches("paragraph|table-cell") ? "graphic" : kind);
    if (drawn != null && !drawn.equals(OfficeFill.NONE)) {
      return drawn;
    }
    Colour colour = drawn == null ? Units.colour(style.get(kind, "fo:background-color")) : null;
    OfficeFill plain =
        colour == null
            ? OfficeFill.NONE
            : OfficeFill.of(colour)
                .faded(1 - Units.share(style.get(kind, "style:background-transparency"), 100, 0));
    return document
        .picture(Xml.inherited(style.properties(kind), "style:background-image"))
        .over(plain);
  }

  /** Returns the fill of a shape or a slide; null if the style does not set one. */
  public @Nullable OfficeFill fill(OdfStyle style, String kind) {
    OfficeFill fill =
        switch (style.get(kind, "draw:fill")) {
          case "" -> null;
          case "solid" -> solid(style, kind);
          case "gradient" ->
              gradient(definition("draw:gradient", style.get(kind, "draw:fill-gradient-name")));
          case "bitmap" ->
              document.picture(
                  definition("draw:fill-image", style.get(kind, "draw:fill-image-name")));
          case "hatch" ->
              style.get(kind, "draw:fill-hatch-solid").equals("true")
                  ? solid(style, kind)
                  : OfficeFill.NONE;
          default -> OfficeFill.NONE;
        };
    if (fill == null || fill.equals(OfficeFill.NONE)) {
      return fill;
    }
    Xml fading = definition("draw:opacity", style.get(kind, "draw:opacity-name"));
    return fading.exists()
        ? fill.faded(Units.share(fading.get("draw:start"), 100, 1))
            .or(fill.faded(Units.share(fading.get("draw:end"), 100, 1)))
        : fill.faded(Units.share(style.get(kind, "draw:opacity"), 100, 1));
  }

  static OfficeFill solid(OdfStyle style, String kind) {
    Colour colour = Units.colour(style.get(kind, "draw:fill-color"));
    return colour == null ? OfficeFill.UNKNOWN : OfficeFill.of(colour);
  }

  private static OfficeFill gradient(Xml gradient) {
    List<Colour> stops =
        Stream.concat(
                Stream.of(gradient.get("draw:start-color"), gradient.get("draw:end-color")),
                gradient.children().stream().map(stop -> stop.get("loext:color-value")))
            .map(Units::colour)
            .filter(Objects::nonNull)
            .toList();
    return stops.isEmpty() ? OfficeFill.UNKNOWN : OfficeFill.of(stops);
  }

  /** Returns whether the layer is off the screen, by its own attribute or by the saved view. */
  boolean hidesLayer(String name) {
    if (hiddenLayers == null) {
      hiddenLayers = new HashSet<>();
      List<Xml> layers = shared.at("office:master-styles", "draw:layer-set").children();
      String view = layers.isEmpty() ? "" : document.setting(root, "VisibleLayers").strip();
      BitSet visible = BitSet.valueOf(Base64.getMimeDecoder().decode(view));
      for (int i = 0; i < layers.size(); i++) {
        String display = layers.get(i).get("draw:display");
        if (display.isEmpty()
            ? !view.isEmpty() && !visible.get(i)
            : display.matches("none|printer")) {
          hiddenLayers.add(layers.get(i).get("draw:name"));
        }
      }
    }
    return hiddenLayers.contains(name);
  }
}
