package dev.lazaret.worker.word;

import dev.lazaret.wire.RemovalRule;
import dev.lazaret.worker.Units;
import dev.lazaret.worker.office.Equations;
import dev.lazaret.worker.office.Flow;
import dev.lazaret.worker.office.Hiding;
import dev.lazaret.worker.office.Ink;
import dev.lazaret.worker.office.Run;
import dev.lazaret.worker.xml.Xml;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The content of one paragraph: its runs, and the drawings, comments and fields among them. */
final class DocxRuns {
  private final DocxStory story;
  private final Function<Xml, Run> look;
  private final List<Flow> floats = new ArrayList<>();
  private final List<Flow> after = new ArrayList<>();
  private boolean startsPage;
  private boolean hasText;

  DocxRuns(DocxStory story, Function<Xml, Run> look) {
    this.story = story;
    this.look = look;
  }

  List<Flow> floats() {
    return floats;
  }

  /** What follows the paragraph: inline drawings, comments and removals. */
  List<Flow> after() {
    return after;
  }

  boolean startsPage() {
    return startsPage;
  }

  List<Run> read(Xml parent, @Nullable Hiding hiding, @Nullable String link) {
    var runs = new ArrayList<Run>();
    for (Xml child : parent.children()) {
      runs.addAll(element(child, hiding, link));
    }
    return runs;
  }

  private List<Run> element(Xml element, @Nullable Hiding hiding, @Nullable String link) {
    return switch (element.name()) {
      case "w:r", "m:r" -> run(element, hiding, link);
      case "w:del", "w:moveFrom" ->
          read(element, new Hiding(RemovalRule.TRACKED_DELETION, element.name()), link);
      case "w:hyperlink" -> read(element, hiding, story.part.link(element.get("r:id")));
      case "w:ins",
          "w:moveTo",
          "w:sdt",
          "w:sdtContent",
          "w:smartTag",
          "w:customXml",
          "w:dir",
          "w:bdo",
          "m:oMathPara" ->
          read(element, hiding, link);
      case "m:oMath" -> Equations.read(element, inner -> element(inner, hiding, link));
      case "w:fldSimple" -> {
        story.fields.begin();
        story.fields.takes(element.get("instr"));
        story.fields.separate(after);
        List<Run> result = read(element, hiding, link);
        story.fields.end(after);
        yield result;
      }
      default -> List.of();
    };
  }

  private List<Run> run(Xml run, @Nullable Hiding hiding, @Nullable String link) {
    Xml properties = run.child("w:rPr");
    Run format = look.apply(properties).hiddenBy(hiding).linkedTo(link);
    if (properties.child("w:del").exists() || properties.child("w:moveFrom").exists()) {
      format = format.hiddenBy(new Hiding(RemovalRule.TRACKED_DELETION, "w:del"));
    }
    var runs = new ArrayList<Run>();
    for (Xml child : run.children()) {
      String text = text(child);
      if (text.isEmpty()) {
        object(child, format, runs);
      } else if (!story.fields.takes(text)) {
        hasText = true;
        Run piece =
            fitted(format, properties.child("w:fitText"), text).linkedTo(story.fields.link());
        runs.add(
            piece.hiddenBy(
                Hiding.when(child.is("w:delText"), RemovalRule.TRACKED_DELETION, "w:del")));
      }
    }
    return runs;
  }

  /** The text in its formatting, squeezed into the width that {@code w:fitText} allows. */
  private static Run fitted(Run format, Xml fit, String text) {
    double room = Units.length(fit.val(), Units.TWIP, 0);
    Ink ink = format.ink();
    if (room <= 0) {
      return format.withText(text);
    }
    double width = Ink.width(ink.points(), 0, room / text.length());
    return format
        .withText(text)
        .withInk(new Ink(ink.paint(), ink.points(), Math.min(width, ink.width()), ink.font()));
  }

  private String text(Xml element) {
    return switch (element.name()) {
      case "w:t", "w:delText", "m:t" -> element.text().replace('\n', ' ');
      case "w:tab", "w:ptab" -> "\t";
      case "w:cr" -> "\n";
      case "w:br" -> {
        if (element.get("type").equals("page")) {
          after.add(new Flow.PageBreak());
        }
        yield "\n";
      }
      case "w:noBreakHyphen" -> "-";
      case "w:sym" ->
          element.get("char").matches("\\p{XDigit}{1,4}")
              ? Symbols.of(element.get("font"), Integer.parseInt(element.get("char"), 16))
              : "";
      case "w:fldChar" -> field(element);
      default -> "";
    };
  }

  private String field(Xml mark) {
    if (!mark.get("fldCharType").equals("begin")) {
      return mark.get("fldCharType").equals("end")
          ? story.fields.end(after)
          : story.fields.separate(after);
    }
    story.fields.begin();
    Xml box = mark.at("w:ffData", "w:checkBox");
    Xml list = mark.at("w:ffData", "w:ddList");
    List<Xml> entries = list.children("w:listEntry");
    int chosen = list.child("w:result").or(list.child("w:default")).integer("val", 0);
    if (box.exists()) {
      story.fields.showAtEnd(box.child("w:checked").or(box.child("w:default")).isOn() ? "☒" : "☐");
    } else if (chosen >= 0 && chosen < entries.size()) {
      story.fields.showAtEnd(entries.get(chosen).val());
    }
    return "";
  }

  private void object(Xml element, Run format, List<Run> runs) {
    switch (element.name()) {
      case "w:instrText" -> story.fields.takes(element.text());
      case "w:lastRenderedPageBreak" -> startsPage |= !hasText;
      case "w:footnoteReference", "w:endnoteReference" ->
          runs.add(
              format.asNote(
                  story.document.note(
                      element.localName().replace("Reference", ""), element.get("id"))));
      case "w:commentReference" -> after.addAll(story.document.note("comment", element.get("id")));
      case "w:ruby" -> {
        runs.addAll(read(element.child("w:rubyBase"), format.hiding(), format.link()));
        for (Run reading : read(element.child("w:rt"), format.hiding(), format.link())) {
          runs.add(reading.withText("(" + reading.text() + ")"));
        }
      }
      case "w:drawing" ->
          element
              .children()
              .forEach(anchor -> drawing(new DocxDrawing(story, anchor).read(), format));
      case "w:pict", "w:object" ->
          element.children().forEach(shape -> drawing(new Vml(story).read(shape), format));
      default -> {}
    }
  }

  private void drawing(Flow drawing, Run format) {
    Hiding hiding =
        Hiding.first(
            format.hiding(),
            Hiding.when(
                story.fields.takes(""), RemovalRule.NOT_DISPLAYED, "in a field's instruction"));
    if (hiding == null && drawing instanceof Flow.Floating) {
      floats.add(drawing);
    } else {
      after.add(Flow.hidden(hiding, List.of(drawing)));
    }
  }
}
