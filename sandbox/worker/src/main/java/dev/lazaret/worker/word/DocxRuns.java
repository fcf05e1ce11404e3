package dev.lazaret.worker.word;

import dev.lazaret.wire.RemovalRule;
import dev.lazaret.worker.office.Equations;
import dev.lazaret.worker.office.FormattedRun;
import dev.lazaret.worker.office.HiddenReason;
import dev.lazaret.worker.office.OfficeContent;
import dev.lazaret.worker.office.TextAppearance;
import dev.lazaret.worker.xml.Xml;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The content of one paragraph: its runs, and the drawings, comments and fields among them. */
final class DocxRuns {
  private final DocxStory story;
  private final Function<Xml, FormattedRun> look;
  private final List<OfficeContent> floats = new ArrayList<>();
  private final List<OfficeContent> after = new ArrayList<>();
  private boolean startsPage;
  private boolean hasText;

  DocxRuns(DocxStory story, Function<Xml, FormattedRun> look) {
    this.story = story;
    this.look = look;
  }

  List<OfficeContent> floats() {
    return floats;
  }

  /** Returns what follows the paragraph: inline drawings, comments and removals. */
  List<OfficeContent> after() {
    return after;
  }

  boolean startsPage() {
    return startsPage;
  }

  List<FormattedRun> read(Xml parent, @Nullable HiddenReason hiding, @Nullable String link) {
    var runs = new ArrayList<FormattedRun>();
    boolean afterEquation = false;
    for (Xml child : parent.children()) {
      List<FormattedRun> more = element(child, hiding, link);
      boolean equation = child.name().startsWith("m:oMath");
      if (equation || afterEquation) {
        Equations.appendApart(runs, more);
      } else {
        runs.addAll(more);
      }
      afterEquation = more.isEmpty() ? afterEquation : equation;
    }
    return runs;
  }

  private List<FormattedRun> element(
      Xml element, @Nullable HiddenReason hiding, @Nullable String link) {
    return switch (element.name()) {
      case "w:r", "m:r" -> run(element, hiding, link);
      case "w:del", "w:moveFrom" ->
          read(element, new HiddenReason(RemovalRule.TRACKED_DELETION, element.name()), link);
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
        List<FormattedRun> result = read(element, hiding, link);
        story.fields.end(after);
        yield result;
      }
      default -> List.of();
    };
  }

  private List<FormattedRun> run(Xml run, @Nullable HiddenReason hiding, @Nullable String link) {
    Xml properties = run.child("w:rPr");
    FormattedRun format = look.apply(properties).hiddenBy(hiding).linkedTo(link);
    if (properties.child("w:del").exists() || properties.child("w:moveFrom").exists()) {
      format = format.hiddenBy(new HiddenReason(RemovalRule.TRACKED_DELETION, "w:del"));
    }
    var runs = new ArrayList<FormattedRun>();
    for (Xml child : run.children()) {
      String text = text(child);
      if (text.isEmpty()) {
        object(child, format, runs);
      } else if (!story.fields.takes(text)) {
        hasText = true;
        FormattedRun piece =
            fitted(format, properties.child("w:fitText"), text).linkedTo(story.fields.link());
        piece = child.is("w:sym") ? piece.asSymbol(child.get("font"), text.charAt(0)) : piece;
        runs.add(piece.hiddenIf(child.is("w:delText"), RemovalRule.TRACKED_DELETION, "w:del"));
      }
    }
    return runs;
  }

  /** Returns the text in its formatting, squeezed into the width that {@code w:fitText} allows. */
  private static FormattedRun fitted(FormattedRun format, Xml fit, String text) {
    double room = fit.twips("val", 0);
    TextAppearance ink = format.ink();
    if (room <= 0) {
      return format.withText(text);
    }
    double width = TextAppearance.width(ink.points(), 0, room / text.length());
    return format
        .withText(text)
        .withInk(
            new TextAppearance(
                ink.paint(),
                ink.points(),
                Math.min(width, ink.width()),
                ink.font(),
                ink.style(),
                ink.bold()));
  }

  private String text(Xml element) {
    return switch (element.name()) {
      case "w:t", "w:delText", "m:t" -> element.text().replace('\n', ' ');
      case "w:tab", "w:ptab" -> "\t";
      case "w:cr" -> "\n";
      case "w:br" -> {
        if (element.get("type").equals("page")) {
          after.add(new OfficeContent.PageBreak());
        }
        yield "\n";
      }
      case "w:noBreakHyphen" -> "-";
      case "w:sym" ->
          element.get("char").matches("\\p{XDigit}{1,4}")
              ? Character.toString(Integer.parseInt(element.get("char"), 16))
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

  private void object(Xml element, FormattedRun format, List<FormattedRun> runs) {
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
        for (FormattedRun reading : read(element.child("w:rt"), format.hiding(), format.link())) {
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

  private void drawing(OfficeContent drawing, FormattedRun format) {
    HiddenReason hiding = HiddenReason.first(format.hiding(), story.fields.hiding());
    if (hiding == null && drawing instanceof OfficeContent.Floating) {
      floats.add(drawing);
    } else {
      after.add(OfficeContent.hidden(hiding, List.of(drawing)));
    }
  }
}
