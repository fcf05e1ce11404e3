package dev.lazaret.worker.html;

import dev.lazaret.wire.RemovalRule;
import dev.lazaret.worker.css.Cascade;
import dev.lazaret.worker.css.Term;
import dev.lazaret.worker.layout.CssBox;
import dev.lazaret.worker.layout.Omitted;
import dev.lazaret.worker.layout.TextRun;
import java.util.List;
import java.util.stream.Collectors;
import org.jsoup.nodes.Element;

/** The text that form controls show. */
final class FormControlText {
  private FormControlText() {}

  static void input(Element input, CssBox box, Cascade.Styles styles) {
    String value = input.attr("value");
    switch (Term.lower(input.attr("type"))) {
      case "checkbox", "radio" ->
          box.add(new TextRun(input.hasAttr("checked") ? "☑" : "", box.style));
      case "password", "file", "range", "color", "image" ->
          box.add(new Omitted(RemovalRule.ATTRIBUTE, value, "value"));
      case "number" -> field(value.matches("[-+.\\deE]*") ? value : "", box, styles);
      case "date", "time", "month", "week", "datetime-local" ->
          field(value.matches("[-:.\\dTW ]*") ? value : "", box, styles);
      default -> field(value.replaceAll("[\\r\\n]", ""), box, styles);
    }
  }

  static void field(String value, CssBox box, Cascade.Styles styles) {
    box.add(
        value.isEmpty()
            ? new TextRun(
                box.attribute("placeholder"),
                styles.pseudo().getOrDefault("placeholder", box.style))
            : new TextRun(value, box.style));
  }

  /** A closed list shows its chosen option, and the others once it is opened. */
  static void select(Element select, CssBox box) {
    List<Element> options = select.getElementsByTag("option");
    Element chosen =
        options.stream()
            .filter(option -> option.hasAttr("selected"))
            .reduce((earlier, later) -> later)
            .or(() -> options.stream().filter(option -> !option.hasAttr("disabled")).findFirst())
            .orElse(null);
    if (chosen != null) {
      box.add(new TextRun(label(chosen), box.style));
    }
    String others =
        options.stream()
            .filter(option -> option != chosen && !option.hasAttr("hidden"))
            .map(FormControlText::label)
            .collect(Collectors.joining(", "));
    box.add(new Omitted(RemovalRule.COLLAPSED, others, "options of a list"));
  }

  static boolean isListBox(CssBox select) {
    return select.number(
            "size", select.element != null && select.element.hasAttr("multiple") ? 4 : 1)
        > 1;
  }

  private static String label(Element option) {
    return option.attr("label").isEmpty() ? option.text() : option.attr("label");
  }
}
