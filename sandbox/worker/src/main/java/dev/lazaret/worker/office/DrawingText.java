package dev.lazaret.worker.office;

import dev.lazaret.wire.SpanStyle;
import dev.lazaret.worker.Colour;
import dev.lazaret.worker.SymbolFonts;
import dev.lazaret.worker.Units;
import dev.lazaret.worker.office.OfficeContent.Setting;
import dev.lazaret.worker.xml.Xml;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** DrawingML text: the paragraphs of a shape, a table cell or a chart's title. */
public final class DrawingText {

  private final Theme theme;
  private final OoxmlPart part;

  public DrawingText(Theme theme, OoxmlPart part) {
    this.theme = theme;
    this.part = part;
  }

  /**
   * What a body inherits.
   *
   * @param near list styles that win over {@code paint}, nearest first
   * @param paint the colour from the shape's or the table's style
   * @param far list styles that lose to it
   * @param scale how far autofit has shrunk the text
   */
  public record Inherited(
      List<Xml> near,
      @Nullable OfficeFill paint,
      List<Xml> far,
      double scale,
      ParagraphRole role) {}

  public List<OfficeContent> paragraphs(Xml body, Inherited inherited) {
    var contents = new ArrayList<OfficeContent>();
    var counters = new ListCounters();
    for (Xml paragraph : body.children("a:p")) {
      contents.add(paragraph(paragraph, body.child("a:lstStyle"), inherited, counters));
    }
    return contents;
  }

  private OfficeContent paragraph(
      Xml paragraph, Xml ownStyles, Inherited inherited, ListCounters counters) {
    int level = Units.clamp(paragraph.child("a:pPr").integer("lvl", 0), 0, 8);
    List<Xml> near =
        levels(Stream.concat(Stream.of(ownStyles), inherited.near().stream()).toList(), level);
    List<Xml> far = levels(inherited.far(), level);
    Function<Xml, FormattedRun> look = properties -> look(properties, near, far, inherited);
    var runs = new ArrayList<FormattedRun>();
    boolean afterEquation = false;
    for (Xml child : paragraph.children()) {
      switch (child.name()) {
        case "a:r", "a:fld" -> {
          FormattedRun run = look.apply(child.child("a:rPr"));
          String symbols = child.at("a:rPr", "a:sym").get("typeface");
          run =
              run.withText(
                  SymbolFonts.withSymbols(symbols, run.ink().font(), child.child("a:t").text()));
          if (afterEquation) {
            Equations.appendApart(runs, List.of(run));
          } else {
            runs.add(run);
          }
        }
        case "a:br" ->
            runs.add(
                look.apply(child.child("a:rPr"))
                    .withText(inherited.role().heading() > 0 ? " " : "\n"));
        case "ms:m" ->
            Equations.appendApart(
                runs,
                Equations.read(
                    child,
                    run ->
                        List.of(look.apply(run.child("a:rPr")).withText(run.child("m:t").text()))));
        default -> {}
      }
      afterEquation = child.is("ms:m");
    }
    boolean empty = runs.isEmpty();
    if (empty) {
      runs.add(look.apply(paragraph.child("a:endParaRPr")));
    }
    List<Xml> chain =
        Stream.of(List.of(paragraph.child("a:pPr")), near, far).flatMap(List::stream).toList();
    var plain =
        new OfficeContent.Paragraph(inherited.role(), runs, setting(chain, inherited.scale()));
    Xml bullet =
        chain.stream()
            .flatMap(properties -> properties.children().stream())
            .filter(
                child ->
                    Set.of("a:buNone", "a:buChar", "a:buAutoNum", "a:buBlip")
                        .contains(child.name()))
            .findFirst()
            .orElse(Xml.NONE);
    if (empty) {
      return plain;
    }
    if (bullet.is("a:buAutoNum")) {
      String label = label(bullet.get("type"), counters.next(level, bullet.integer("startAt", 1)));
      return ListCounters.labelled(plain, level, runs.get(0).withText(label));
    }
    counters.restartFrom(level);
    return bullet.exists() && !bullet.is("a:buNone")
        ? ListCounters.labelled(plain, level, FormattedRun.plain(""))
        : plain;
  }

  private static String label(String type, int number) {
    String one = type.startsWith("alpha") ? "a" : type.startsWith("roman") ? "i" : "1";
    String text =
        ListCounters.spell(number, type.contains("Uc") ? one.toUpperCase(Locale.ROOT) : one);
    return type.endsWith("ParenBoth")
        ? "(" + text + ")"
        : text + (type.endsWith("ParenR") ? ")" : ".");
  }

  private static List<Xml> levels(List<Xml> listStyles, int level) {
    String name = "a:lvl" + (level + 1) + "pPr";
    return listStyles.stream().map(style -> style.child(name)).filter(Xml::exists).toList();
  }

  private static Setting setting(List<Xml> chain, double scale) {
    double align =
        switch (Xml.inheritedAttribute(chain, "algn")) {
          case "ctr" -> 0.5;
          case "r" -> 1;
          default -> 0;
        };
    // Text that autofit has shrunk also has its lines up to a fifth closer.
    double lines =
        Units.share(Xml.inherited(chain, "a:lnSpc").child("a:spcPct").val(), Theme.WHOLE, 1)
            * (scale < 1 ? 0.8 : 1);
    return new Setting(
        align,
        Xml.having(chain, "marL").emus("marL"),
        Xml.inherited(chain, "a:spcBef").child("a:spcPts").number("val", 0) / 100 * scale,
        lines);
  }

  private FormattedRun look(Xml own, List<Xml> near, List<Xml> far, Inherited inherited) {
    var chain = new ArrayList<>(List.of(own));
    near.forEach(level -> chain.add(level.child("a:defRPr")));
    OfficeFill paint = paint(chain);
    far.forEach(level -> chain.add(level.child("a:defRPr")));
    paint = paint != null ? paint : inherited.paint() != null ? inherited.paint() : paint(chain);
    paint = paint != null ? paint : OfficeFill.of(theme.named("tx1"));
    Xml click = own.child("a:hlinkClick");
    if (click.exists() && !click.find("ms:hlinkClr").val().equals("tx")) {
      paint = OfficeFill.of(theme.named("hlink"));
    }
    OfficeFill outline = theme.fill(Xml.inherited(chain, "a:ln"), part);
    double points = Xml.having(chain, "sz").number("sz", 1800) / 100 * inherited.scale();
    double spacing = Units.length(Xml.inheritedAttribute(chain, "spc"), 0.01, 0);
    String font = Xml.inherited(chain, "a:latin").get("typeface");
    double raised = Units.share(Xml.inheritedAttribute(chain, "baseline"), Theme.WHOLE, 0);
    boolean struck = Xml.inheritedAttribute(chain, "strike").matches("(sng|dbl)Strike");
    var ink =
        new TextAppearance(
            outline == null ? paint : paint.or(outline),
            points,
            TextAppearance.width(points, 1, spacing),
            font,
            SpanStyle.of((int) Math.signum(raised), struck),
            Xml.having(chain, "b").flag("b", false));
    Colour highlight = theme.colour(Xml.inherited(chain, "a:highlight"));
    return FormattedRun.of("", ink)
        .on(highlight == null ? OfficeFill.NONE : OfficeFill.of(highlight))
        .hiddenBy(HiddenReason.whenShifted(points * raised))
        .linkedTo(part.link(click.get("r:id")));
  }

  private @Nullable OfficeFill paint(List<Xml> chain) {
    for (Xml properties : chain) {
      OfficeFill fill = theme.fill(properties, part);
      if (fill != null) {
        return fill;
      }
    }
    return null;
  }
}
