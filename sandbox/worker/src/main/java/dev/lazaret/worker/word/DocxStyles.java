package dev.lazaret.worker.word;

import dev.lazaret.wire.RemovalRule;
import dev.lazaret.wire.SpanStyle;
import dev.lazaret.worker.Colour;
import dev.lazaret.worker.Units;
import dev.lazaret.worker.office.ColourTransforms;
import dev.lazaret.worker.office.FormattedRun;
import dev.lazaret.worker.office.HiddenReason;
import dev.lazaret.worker.office.OfficeFill;
import dev.lazaret.worker.office.OoxmlPart;
import dev.lazaret.worker.office.TextAppearance;
import dev.lazaret.worker.office.Theme;
import dev.lazaret.worker.xml.Xml;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Works out a run's effective formatting from defaults, styles and its own properties. */
final class DocxStyles {
  /** Word's names for theme colours, and the roles they stand for. */
  private static final Map<String, String> THEME_ROLES =
      Map.of(
          "text1",
          "tx1",
          "text2",
          "tx2",
          "background1",
          "bg1",
          "background2",
          "bg2",
          "light1",
          "lt1",
          "light2",
          "lt2",
          "dark1",
          "dk1",
          "dark2",
          "dk2",
          "hyperlink",
          "hlink",
          "followedHyperlink",
          "folHlink");

  final Theme theme;

  private final OoxmlPart main;
  private final Xml defaults;
  private final Map<String, Xml> styles = new HashMap<>();
  private final Map<String, String> defaultStyles = new HashMap<>();
  private final Map<String, List<Xml>> chains = new HashMap<>();

  DocxStyles(OoxmlPart main, Xml colourMap) {
    this.main = main;
    theme =
        new Theme(
            main.first("theme"),
            role -> THEME_ROLES.getOrDefault(colourMap.get(role.replace("tx", "t")), ""));
    Xml root = main.first("styles").xml();
    defaults = root.child("w:docDefaults");
    for (Xml style : root.children("w:style")) {
      styles.put(style.get("styleId"), style);
      if (style.flag("default", false)) {
        defaultStyles.put(style.get("type"), style.get("styleId"));
      }
    }
  }

  /** Returns a style and those it is based on; for an unknown id, the default style of the type. */
  List<Xml> chain(String id, String type) {
    return chains.computeIfAbsent(
        styles.containsKey(id) ? id : defaultStyles.getOrDefault(type, ""),
        known -> {
          var chain = new LinkedHashSet<Xml>();
          Xml style = styles.get(known);
          while (style != null && chain.add(style)) {
            style = styles.get(style.child("w:basedOn").val());
          }
          return List.copyOf(chain);
        });
  }

  /** Returns the named properties of each style that has them. */
  static List<Xml> properties(List<Xml> styles, String name) {
    var found = new ArrayList<Xml>();
    for (Xml style : styles) {
      if (style.child(name).exists()) {
        found.add(style.child(name));
      }
    }
    return found;
  }

  List<Xml> paragraphProperties(Xml own, List<Xml> paragraphStyles, List<Xml> tableStyles) {
    var chain = new ArrayList<>(List.of(own));
    chain.addAll(properties(paragraphStyles, "w:pPr"));
    chain.addAll(properties(tableStyles, "w:pPr"));
    chain.add(defaults.at("w:pPrDefault", "w:pPr"));
    return chain;
  }

  /**
   * Returns an empty run in the effective formatting. {@code automatic} is the colour that a shape
   * gives its text.
   */
  FormattedRun look(
      Xml own, List<Xml> paragraphStyles, List<Xml> tableStyles, @Nullable OfficeFill automatic) {
    var chain = new ArrayList<>(List.of(own));
    boolean inStyles = false;
    for (List<Xml> level :
        List.of(chain(own.child("w:rStyle").val(), "character"), paragraphStyles, tableStyles)) {
      List<Xml> properties = properties(level, "w:rPr");
      // Word lets a second kind of style toggle "vanish" off again, but LibreOffice does not.
      inStyles |= Xml.inherited(properties, "w:vanish").isOn();
      chain.addAll(properties);
    }
    Xml base = defaults.at("w:rPrDefault", "w:rPr");
    chain.add(base);
    boolean vanished =
        own.child("w:vanish").exists()
            ? own.child("w:vanish").isOn()
            : inStyles || base.child("w:vanish").isOn();
    Colour highlight = highlight(Xml.inherited(chain, "w:highlight").val());
    OfficeFill ground =
        highlight != null ? OfficeFill.of(highlight) : shading(Xml.inherited(chain, "w:shd"));
    // The automatic colour adapts to shading, but not to a highlight.
    TextAppearance ink =
        ink(chain, automatic == null && highlight != null ? OfficeFill.BLACK : automatic);
    return FormattedRun.of("", ink)
        .on(ground)
        .hiddenBy(
            HiddenReason.whenShifted(
                Units.length(Xml.inherited(chain, "w:position").val(), 0.5, 0)))
        .hiddenIf(vanished, RemovalRule.HIDDEN_RUN, "w:vanish");
  }

  private TextAppearance ink(List<Xml> chain, @Nullable OfficeFill automatic) {
    Colour colour = colour(Xml.inherited(chain, "w:color"), "val", "themeColor", "theme");
    OfficeFill paint = theme.fill(Xml.inherited(chain, "w14:textFill"), main);
    paint = paint != null ? paint : colour != null ? OfficeFill.of(colour) : automatic;
    OfficeFill outline = theme.fill(Xml.inherited(chain, "w14:textOutline"), main);
    boolean complexScript =
        Xml.inherited(chain, "w:cs").isOn() || Xml.inherited(chain, "w:rtl").isOn();
    Xml size =
        (complexScript ? Xml.inherited(chain, "w:szCs") : Xml.NONE)
            .or(Xml.inherited(chain, "w:sz"));
    double points = Units.length(size.val(), 0.5, 10);
    double scale = Units.share(Xml.inherited(chain, "w:w").val(), 100, 1);
    double spacing = Xml.inherited(chain, "w:spacing").twips("val", 0);
    double raised = Units.length(Xml.inherited(chain, "w:position").val(), 0.5, 0);
    int shift =
        TextAppearance.shift(
            Xml.inherited(chain, "w:vertAlign").val(), TextAppearance.shift(raised / points));
    boolean struck =
        Xml.inherited(chain, "w:strike").isOn() || Xml.inherited(chain, "w:dstrike").isOn();
    return new TextAppearance(
        paint != null && outline != null ? paint.or(outline) : paint,
        points,
        TextAppearance.width(points, scale == 0 ? 1 : scale, spacing),
        Xml.inherited(chain, "w:rFonts").get("ascii"),
        SpanStyle.of(shift, struck),
        Xml.inherited(chain, "w:b").isOn());
  }

  private static @Nullable Colour highlight(String name) {
    return switch (name) {
      case "", "none" -> null;
      case "green" -> Colour.ofRgb(0x00ff00);
      case "darkYellow" -> Colour.ofRgb(0x808000);
      case "darkGray" -> Colour.ofRgb(0x808080);
      case "lightGray" -> Colour.ofRgb(0xc0c0c0);
      default -> Theme.preset(name.replace("dark", "dk"));
    };
  }

  OfficeFill shading(Xml shading) {
    if (!shading.exists() || shading.val().equals("nil")) {
      return OfficeFill.NONE;
    }
    Colour fill = colour(shading, "fill", "themeFill", "themeFill");
    String pattern = shading.val();
    if (pattern.isEmpty() || pattern.equals("clear")) {
      return fill == null ? OfficeFill.NONE : OfficeFill.of(fill);
    }
    double share = pattern.equals("solid") ? 1 : Units.number(pattern.replace("pct", ""), 25) / 100;
    return OfficeFill.pattern(
        Objects.requireNonNullElse(colour(shading, "color", "themeColor", "theme"), Colour.BLACK),
        share,
        fill);
  }

  /**
   * Returns a colour from the theme, with its tint or shade, or else from the plain attribute; null
   * if automatic.
   */
  @Nullable Colour colour(Xml element, String plain, String themed, String changePrefix) {
    String name = element.get(themed);
    if (name.isEmpty() || name.equals("none")) {
      String value = element.get(plain);
      return value.isEmpty()
          ? null
          : value.matches("[a-z]+") && Units.colour(value) == null
              ? Theme.preset(value)
              : Units.colour(value);
    }
    Colour colour = theme.named(THEME_ROLES.getOrDefault(name, name));
    return ColourTransforms.tinted(
        colour,
        share(element.get(changePrefix + "Shade")) - share(element.get(changePrefix + "Tint")));
  }

  private static double share(String hexByte) {
    return hexByte.matches("\\p{XDigit}{1,2}") ? Integer.parseInt(hexByte, 16) / 255.0 : 1;
  }
}
