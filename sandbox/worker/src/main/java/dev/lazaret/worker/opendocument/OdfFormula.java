package dev.lazaret.worker.opendocument;

import dev.lazaret.worker.Colour;
import dev.lazaret.worker.FormulaWriter;
import dev.lazaret.worker.Legibility;
import dev.lazaret.worker.Units;
import dev.lazaret.worker.office.Theme;
import dev.lazaret.worker.xml.Xml;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The MathML of an embedded formula as a line of text. */
final class OdfFormula extends FormulaWriter<Xml> {
  private final StringBuilder line = new StringBuilder();
  private boolean atBoundary;

  private OdfFormula() {}

  static String text(Xml math) {
    var formula = new OdfFormula();
    formula.write(math);
    return formula.line.toString();
  }

  @Override
  protected void write(Xml node) {
    if (isUnseen(node)) {
      return;
    }
    List<Xml> parts = node.elements();
    switch (node.name()) {
      case Xml.TEXT -> sign(node.text().strip());
      case "math:mtable" -> list(parts, "; ");
      case "math:mtr" -> list(parts, ", ");
      case "math:mspace" -> boundary();
      case "math:mtext" -> {
        boundary();
        node.children().forEach(this::write);
        boundary();
      }
      default -> {
        if (isMathMlLayout(node.localName())) {
          mathMl(
              node.localName(),
              node.get("linethickness"),
              parts,
              parts.stream().map(Xml::localName).toList());
        } else {
          node.children().forEach(this::write);
        }
      }
    }
  }

  private static boolean isUnseen(Xml node) {
    String name = node.get("mathcolor");
    Colour colour =
        name.isEmpty() ? null : name.startsWith("#") ? Units.colour(name) : Theme.preset(name);
    return node.name().matches("math:(annotation|annotation-xml|mphantom)")
        || (colour != null && !Legibility.standsOut(colour, Colour.WHITE));
  }

  @Override
  protected void sign(String sign) {
    if (!sign.isEmpty()) {
      boolean apart =
          atBoundary
              && !line.isEmpty()
              && runTogether(line.charAt(line.length() - 1), sign.charAt(0));
      line.append(apart ? " " : "").append(sign);
      atBoundary = false;
    }
  }

  @Override
  protected void boundary() {
    atBoundary = true;
  }

  @Override
  protected @Nullable String flatText(Xml node) {
    List<Xml> parts = node.elements();
    if (parts.isEmpty()) {
      return node.text();
    }
    return parts.size() > 1 || isMathMlLayout(node.localName()) ? null : flatText(parts.get(0));
  }
}
