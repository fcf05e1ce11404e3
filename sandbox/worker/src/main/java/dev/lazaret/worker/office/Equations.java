package dev.lazaret.worker.office;

import dev.lazaret.wire.RemovalRule;
import dev.lazaret.worker.FormulaWriter;
import dev.lazaret.worker.xml.Xml;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Office Math as a line of text, such as {@code x=(-b)/(2a)}. */
public final class Equations extends FormulaWriter<Xml> {
  private static final Set<String> RUNS = Set.of("m:r", "w:r", "w:ins", "w:del");

  private final Function<Xml, List<FormattedRun>> runReader;
  private final List<FormattedRun> runs = new ArrayList<>();
  private boolean atBoundary;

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

  /** Adds runs to a line where an equation starts or ends, so that 2 and 1/4 do not become 21/4. */
  public static void appendApart(List<FormattedRun> line, List<FormattedRun> more) {
    int last = line.size() - 1;
    while (last >= 0 && !isShown(line.get(last))) {
      last--;
    }
    FormattedRun next = more.stream().filter(Equations::isShown).findFirst().orElse(null);
    if (last >= 0 && next != null) {
      String before = line.get(last).text();
      if (runTogether(before.charAt(before.length() - 1), next.text().charAt(0))) {
        line.add(next.withText(" "));
      }
    }
    line.addAll(more);
  }

  private static boolean isShown(FormattedRun run) {
    return run.hiding() == null && !run.text().isEmpty();
  }

  private void children(Xml parent) {
    parent.children().forEach(this::write);
  }

  @Override
  protected void write(Xml node) {
    switch (node.name()) {
      case "m:r", "w:r", "w:del", "w:moveFrom" -> add(runReader.apply(node));
      case "m:f" ->
          fraction(
              node.child("m:num"),
              node.child("m:den"),
              !node.at("m:fPr", "m:type").get("m:val").equals("noBar"));
      case "m:sup" -> script("^", content(node));
      case "m:sub" -> script("_", content(node));
      case "m:limLow", "m:limUpp" -> {
        write(node.child("m:e"));
        script(node.is("m:limLow") ? "_" : "^", node.child("m:lim"));
      }
      case "m:rad" ->
          root(
              node.at("m:radPr", "m:degHide").exists()
                      && node.at("m:radPr", "m:degHide").flag("m:val", true)
                  ? null
                  : node.child("m:deg"),
              node.child("m:e"));
      case "m:nary" -> {
        sign(node.at("m:naryPr", "m:chr"), "∫");
        write(node.child("m:sub"));
        write(node.child("m:sup"));
        operand(" ", node.child("m:e"));
      }
      case "m:acc", "m:bar" -> {
        operand("", node.child("m:e"));
        sign(node.at("m:accPr", "m:chr"), node.is("m:bar") ? "\u0305" : "\u0302");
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
      case "m:oMath" -> {
        boundary();
        children(node);
      }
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

  /** Returns a script's content, without the element that makes it a script. */
  private static Xml content(Xml script) {
    return Xml.of("m:e", script.children());
  }

  private void add(List<FormattedRun> more) {
    if (atBoundary && more.stream().anyMatch(Equations::isShown)) {
      atBoundary = false;
      appendApart(runs, more);
    } else {
      runs.addAll(more);
    }
  }

  @Override
  protected void sign(String sign) {
    add(List.of(FormattedRun.plain(sign)));
  }

  private void sign(Xml setting, String usual) {
    String sign = setting.exists() ? setting.get("m:val") : usual;
    sign(sign.codePointCount(0, sign.length()) == 1 ? sign : "");
  }

  @Override
  protected void boundary() {
    atBoundary = true;
  }

  @Override
  protected @Nullable String flatText(Xml node) {
    boolean flat =
        node.elements().stream()
            .allMatch(child -> RUNS.contains(child.name()) || child.name().endsWith("Pr"));
    return flat ? node.text() : null;
  }
}
