package dev.lazaret.worker.opendocument;

import dev.lazaret.wire.Extra;
import dev.lazaret.wire.RemovalRule;
import dev.lazaret.worker.Units;
import dev.lazaret.worker.office.Equations;
import dev.lazaret.worker.office.FormattedRun;
import dev.lazaret.worker.office.HiddenReason;
import dev.lazaret.worker.office.OfficeContent;
import dev.lazaret.worker.xml.Xml;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The content of one paragraph: its runs, and the notes, drawings and comments among them. */
final class OdfParagraph {
  /** These elements display their content. An editor drops the content of unknown elements. */
  private static final Pattern SHOWN =
      Pattern.compile(
          "loext:content-control|text:(meta|meta-field|ruby-base|date|time|page-.+"
              + "|sender-.+|author-.+|chapter|file-name|template-name|sheet-name|variable-.+|user-field-(get|input)|sequence|expression"
              + "|text-input|drop-down|initial-creator|creation-.+|description|user-defined|print-.+|printed-by|title|subject|keywords"
              + "|editing-.+|modification-.+|creator|.+-count|database-.+|placeholder|.+-ref|execute-macro|dde-connection|measure"
              + "|table-formula|bibliography-mark)");

  private static final Pattern SPACE = Pattern.compile("[ \\t\\r\\n]{2,}|[\\t\\r\\n]");

  /** A longer run of spaces is cut to this length. */
  private static final int MAX_SPACES = 80;

  private final OdfStory story;
  private final List<FormattedRun> runs = new ArrayList<>();
  private final List<OfficeContent> floats = new ArrayList<>();
  private final List<OfficeContent> after = new ArrayList<>();
  private @Nullable HiddenReason hiding;
  private boolean afterSpace = true;

  OdfParagraph(OdfStory story, Xml paragraph, OdfStyle style) {
    this.story = story;
    read(paragraph, style, null);
  }

  List<FormattedRun> runs() {
    return runs;
  }

  List<OfficeContent> floats() {
    return hiding == null ? floats : List.of(OfficeContent.hidden(hiding, floats));
  }

  List<OfficeContent> after() {
    return hiding == null ? after : List.of(OfficeContent.hidden(hiding, after));
  }

  /** Returns why the whole paragraph is hidden. */
  @Nullable HiddenReason hiding() {
    return hiding;
  }

  private void read(Xml parent, OdfStyle style, @Nullable String link) {
    for (Xml child : parent.children()) {
      switch (child.name()) {
        case Xml.TEXT -> {
          String text = SPACE.matcher(child.text()).replaceAll(" ");
          add(afterSpace && text.startsWith(" ") ? text.substring(1) : text, style, link);
          afterSpace = text.endsWith(" ");
        }
        case "text:s" ->
            add(" ".repeat(Units.clamp(child.integer("text:c", 1), 1, MAX_SPACES)), style, link);
        case "text:tab" -> add("\t", style, link);
        case "text:line-break" -> add(story.context.role().heading() > 0 ? " " : "\n", style, link);
        case "text:span", "text:ruby" ->
            read(child, story.styles.of(child, "text", "text").over(style), link);
        case "text:a" ->
            read(
                child,
                story.styles.of(child, "text", "text").over(style),
                child.get("xlink:href").startsWith("#") ? null : child.get("xlink:href"));
        case "text:ruby-text" ->
            add("(" + child.text() + ")", story.styles.of(child, "text", "text").over(style), link);
        case "text:note" ->
            runs.add(
                look("", style)
                    .asNote(story.inner(story.context).read(child.child("text:note-body"))));
        case "office:annotation" ->
            after.add(
                OfficeContent.hidden(
                    look("", style).hiding(),
                    List.of(new OfficeContent.Aside(Extra.COMMENTS, OdfStory.words(child)))));
        case "text:change-start", "text:change-end" -> story.variables.track(child);
        case "presentation:footer", "presentation:header", "presentation:date-time" ->
            add(story.host.field(child.localName()), style, link);
        case "text:number", "text:script" -> {}
        default -> other(child, style, link);
      }
    }
  }

  private void other(Xml element, OdfStyle style, @Nullable String link) {
    if (element.name().startsWith("draw:")) {
      OfficeContent drawing = story.drawing(element);
      HiddenReason hidden = look("", style).hiding();
      if (hidden == null && drawing instanceof OfficeContent.Floating) {
        floats.add(drawing);
      } else if (hidden == null && isFormula(element)) {
        addFormula(drawing, look("", style));
      } else {
        after.add(OfficeContent.hidden(hidden, List.of(drawing)));
      }
    } else if (element.is("text:hidden-paragraph")) {
      hiding =
          HiddenReason.first(
              hiding,
              HiddenReason.when(
                  story.variables.holds(element), RemovalRule.HIDDEN_RUN, element.name()));
    } else if (element.is("text:hidden-text")) {
      String text =
          element.has("text:string-value") ? element.get("text:string-value") : element.text();
      runs.add(
          look(text, style)
              .hiddenIf(story.variables.holds(element), RemovalRule.HIDDEN_RUN, element.name()));
    } else if (element.is("text:conditional-text")) {
      add(element.get("text:string-value-if-" + story.variables.holds(element)), style, link);
    } else {
      field(element, style, link);
    }
  }

  private boolean isFormula(Xml frame) {
    Xml object = frame.child("draw:object");
    return object.exists()
        && !OpenDocument.pointsOutside(object)
        && story.styles.document.object(object).is("math:math");
  }

  /** A formula stands in its sentence, unless its frame hides it or gives it a ground. */
  private void addFormula(OfficeContent content, FormattedRun around) {
    if (content instanceof OfficeContent.Paragraph line) {
      List<FormattedRun> formula =
          line.runs().stream().map(run -> run.on(around.ground())).toList();
      Equations.appendApart(runs, formula);
      afterSpace = false;
    } else if (content instanceof OfficeContent.Group group
        && group.hiding() == null
        && group.fill().isClear()) {
      group.content().forEach(inner -> addFormula(inner, around));
    } else {
      after.add(content);
    }
  }

  private void field(Xml element, OdfStyle style, @Nullable String link) {
    story.variables.declare(element);
    if (element.children().isEmpty()) {
      return;
    }
    if (!SHOWN.matcher(element.name()).matches() || element.get("text:display").equals("none")) {
      runs.add(
          look(element.text(), style)
              .hiddenBy(new HiddenReason(RemovalRule.NOT_DISPLAYED, element.name())));
      return;
    }
    String current = story.variables.textOf(element);
    if (current == null || current.equals(element.text())) {
      read(element, style, link);
    } else {
      // The editor shows the variable, not the copy that the file has stored.
      runs.add(
          look(element.text(), style)
              .hiddenBy(new HiddenReason(RemovalRule.TEXT_MISMATCH, element.name())));
      add(current, style, link);
    }
  }

  private void add(String text, OdfStyle style, @Nullable String link) {
    runs.add(look(text, style).linkedTo(link));
    afterSpace = false;
  }

  private FormattedRun look(String text, OdfStyle style) {
    return story.styles.run(text, style).hiddenBy(story.variables.deletion());
  }
}
