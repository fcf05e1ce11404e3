package dev.lazaret.worker.office;

import dev.lazaret.wire.RemovalRule;
import dev.lazaret.worker.xml.Xml;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Office Math as a line of text, such as {@code x=(-b)/(2a)}. */
public final class Equations {
  private final Function<Xml, List<FormattedRun>> runReader;
  private final List<FormattedRun> runs = new ArrayList<>();

  private Equations(Function<Xml, List<FormattedRun>> runReader) {
    this.runReader = runReader;
  }

  /** Returns the equation's runs; {@code runReader} reads each {@code m:r} and tracked change. */
  public static List<FormattedRun> read(Xml math, Function<Xml, List<FormattedRun>> runReader) {
    var equation = new Equations(runReader);
    equation.children(math);
    // The signs that we add take the letters' formatting, so that they are removed with them.
    FormattedRun look =
        equation.runs.stream()
            .filter(run -> !run.ink().equals(TextAppearance.PLAIN))
            .findFirst()
            .orElse(FormattedRun.plain(""));
    return equation.runs.stream()
        .map(
            run ->
                run.ink().equals(TextAppearance.PLAIN) && run.hiding() == null
                    ? look.withText(run.text())
                    : run)
        .toList();
  }

  private void children(Xml parent) {
    parent.children().forEach(this::element);
  }

  private void element(Xml node) {
    switch (node.name()) {
      case "m:r", "w:r", "w:del", "w:moveFrom" -> runs.addAll(runReader.apply(node));
      case "m:f" -> {
        operand("", node.child("m:num"));
        operand("/", node.child("m:den"));
      }
      case "m:sup" -> operand("^", node);
      case "m:sub", "m:lim" -> operand("_", node);
      case "m:rad" -> {
        operand("", node.at("m:radPr", "m:degHide").exists() ? Xml.NONE : node.child("m:deg"));
        operand("√", node.child("m:e"));
      }
      case "m:nary" -> {
        sign(node.at("m:naryPr", "m:chr"), "∫");
        element(node.child("m:sub"));
        element(node.child("m:sup"));
        operand(" ", node.child("m:e"));
      }
      case "m:d" -> {
        sign(node.at("m:dPr", "m:begChr"), "(");
        list(node.children("m:e"), ", ");
        sign(node.at("m:dPr", "m:endChr"), ")");
      }
      case "m:func" -> list(List.of(node.child("m:fName"), node.child("m:e")), " ");
      case "m:m" -> list(node.children("m:mr"), "; ");
      case "m:mr" -> list(node.children("m:e"), ", ");
      case "m:eqArr" -> list(node.children("m:e"), "; ");
      case "m:phant" -> {
        int start = runs.size();
        children(node.child("m:e"));
        HiddenReason hiding =
            HiddenReason.when(
                !node.at("m:phantPr", "m:show").flag("m:val", true),
                RemovalRule.NOT_PAINTED,
                "m:phant");
        runs.subList(start, runs.size()).replaceAll(run -> run.hiddenBy(hiding));
      }
      default -> {
        if (node.is("w:ins") || (node.name().startsWith("m:") && !node.name().endsWith("Pr"))) {
          children(node);
        }
      }
    }
  }

  private void operand(String before, Xml node) {
    int length = node.text().strip().length();
    if (length > 0) {
      runs.add(FormattedRun.plain(length > 1 ? before + "(" : before));
      children(node);
      runs.add(FormattedRun.plain(length > 1 ? ")" : ""));
    }
  }

  private void list(List<Xml> items, String separator) {
    for (int i = 0; i < items.size(); i++) {
      runs.add(FormattedRun.plain(i == 0 ? "" : separator));
      element(items.get(i));
    }
  }

  private void sign(Xml setting, String usual) {
    String sign = setting.exists() ? setting.get("m:val") : usual;
    runs.add(FormattedRun.plain(sign.codePointCount(0, sign.length()) == 1 ? sign : ""));
  }
}
