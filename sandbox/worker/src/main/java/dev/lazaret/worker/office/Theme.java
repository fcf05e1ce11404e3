package dev.lazaret.worker.office;

import dev.lazaret.worker.Colour;
import dev.lazaret.worker.Units;
import dev.lazaret.worker.xml.Xml;
import java.awt.Color;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.poi.sl.usermodel.PresetColor;
import org.jspecify.annotations.Nullable;

/** DrawingML's colours and fills, through a theme and the map from roles to its colours. */
public final class Theme {
  /** DrawingML writes 100% as this number. */
  static final double WHOLE = 100_000;

  private static final Map<String, String> USUAL_MAP =
      Map.of("bg1", "lt1", "tx1", "dk1", "bg2", "lt2", "tx2", "dk2");

  /** These colours replace a missing theme. Any other colour is then a middle blue. */
  private static final Map<String, Integer> USUAL_COLOURS =
      Map.of("lt1", 0xffffff, "dk1", 0, "lt2", 0xe7e6e6, "dk2", 0x44546a);

  private final OoxmlPart part;
  private final UnaryOperator<String> map;
  private final @Nullable Colour placeholder;

  /** Makes a theme. The map gives the empty string for a role that keeps its usual colour. */
  public Theme(OoxmlPart part, UnaryOperator<String> map) {
    this(part, map, null);
  }

  private Theme(OoxmlPart part, UnaryOperator<String> map, @Nullable Colour placeholder) {
    this.part = part;
    this.map = map;
    this.placeholder = placeholder;
  }

  public Colour named(String role) {
    String mapped = map.apply(role);
    String name = mapped.isEmpty() ? USUAL_MAP.getOrDefault(role, role) : mapped;
    Xml slot = part.xml().at("a:themeElements", "a:clrScheme", "a:" + name);
    Colour colour = slot.local("schemeClr").exists() ? null : colour(slot);
    return colour != null ? colour : Colour.ofRgb(USUAL_COLOURS.getOrDefault(name, 0x4472c4));
  }

  /** Returns the colour that the element holds as a child. */
  public @Nullable Colour colour(Xml holder) {
    for (Xml choice : holder.children()) {
      Colour colour = base(choice);
      if (colour != null) {
        for (Xml change : choice.children()) {
          colour = ColourTransforms.apply(colour, change);
        }
        return colour;
      }
    }
    return null;
  }

  private @Nullable Colour base(Xml choice) {
    return switch (choice.localName()) {
      case "srgbClr" -> Units.colour(choice.val());
      case "schemeClr" -> choice.val().equals("phClr") ? placeholder : named(choice.val());
      case "sysClr" ->
          switch (choice.val()) {
            case "window" -> Colour.WHITE;
            case "windowText" -> Colour.BLACK;
            default ->
                choice.has("lastClr") ? Units.colour(choice.get("lastClr")) : preset(choice.val());
          };
      case "prstClr" -> preset(choice.val());
      case "scrgbClr" ->
          new Colour(gamma(choice.get("r")), gamma(choice.get("g")), gamma(choice.get("b")), 1);
      case "hslClr" ->
          ColourTransforms.ofHsl(
              choice.number("hue", 0) / ColourTransforms.FULL_TURN,
              Units.share(choice.get("sat"), WHOLE, 0),
              Units.share(choice.get("lum"), WHOLE, 0),
              1);
      default -> null;
    };
  }

  private static double gamma(String linear) {
    return Math.pow(Units.clamp(Units.share(linear, WHOLE, 0)), 1 / ColourTransforms.GAMMA);
  }

  public static @Nullable Colour preset(String name) {
    PresetColor preset = PresetColor.valueOfOoxmlId(name);
    Color colour = preset == null ? null : preset.color;
    return colour == null ? null : Colour.ofRgb(colour.getRGB());
  }

  /**
   * Returns the fill among the properties, whose pictures belong to {@code owner}; null if they set
   * none.
   */
  public @Nullable OfficeFill fill(Xml properties, OoxmlPart owner) {
    for (Xml choice : properties.children()) {
      OfficeFill fill = choice.name().startsWith(Xml.UNKNOWN) ? null : fillOf(choice, owner);
      if (fill != null) {
        return fill;
      }
    }
    return null;
  }

  OfficeFill fillOrNone(Xml properties, OoxmlPart owner) {
    return Objects.requireNonNullElse(fill(properties, owner), OfficeFill.NONE);
  }

  private @Nullable OfficeFill fillOf(Xml choice, OoxmlPart owner) {
    return switch (choice.localName()) {
      case "noFill" -> OfficeFill.NONE;
      case "solidFill" -> OfficeFill.of(Objects.requireNonNullElse(colour(choice), Colour.BLACK));
      case "gradFill" -> {
        List<Colour> stops = colours(choice.local("gsLst").children());
        yield stops.isEmpty() ? OfficeFill.UNKNOWN : OfficeFill.of(stops);
      }
      case "pattFill" -> OfficeFill.of(colours(choice.children()));
      case "blipFill" -> {
        Xml blip = choice.child("a:blip");
        boolean recoloured =
            Stream.of("a:duotone", "a:lum", "a:clrChange", "a:biLevel")
                .anyMatch(name -> blip.child(name).exists());
        OfficeFill picture = recoloured ? OfficeFill.UNKNOWN : owner.picture(blip.get("r:embed"));
        yield picture.faded(Units.share(blip.child("a:alphaModFix").get("amt"), WHOLE, 1));
      }
      default -> null;
    };
  }

  private List<Colour> colours(List<Xml> holders) {
    return holders.stream().map(this::colour).filter(Objects::nonNull).toList();
  }

  /**
   * Returns the theme's fill that an {@code a:fillRef} or {@code p:bgRef} picks, in the colour it
   * gives.
   */
  public OfficeFill referenced(Xml reference) {
    int index = reference.integer("idx", 0);
    if (index == 0 || index == 1000) {
      return OfficeFill.NONE;
    }
    Xml formats = part.xml().at("a:themeElements", "a:fmtScheme");
    Xml style =
        formats.child(index > 1000 ? "a:bgFillStyleLst" : "a:fillStyleLst").nth(index % 1000 - 1);
    Colour colour = colour(reference);
    OfficeFill fill = new Theme(part, map, colour).fillOf(style, part);
    return fill != null ? fill : OfficeFill.of(colour);
  }
}
