package dev.lazaret.worker.word;

import dev.lazaret.wire.Box;
import dev.lazaret.wire.Member;
import dev.lazaret.wire.RemovalRule;
import dev.lazaret.worker.Legibility;
import dev.lazaret.worker.Units;
import dev.lazaret.worker.office.FormattedRun;
import dev.lazaret.worker.office.HiddenReason;
import dev.lazaret.worker.office.ListCounters;
import dev.lazaret.worker.office.OfficeContent;
import dev.lazaret.worker.office.OfficeContent.PageBreak;
import dev.lazaret.worker.office.OfficeContent.Paragraph;
import dev.lazaret.worker.office.OfficeFill;
import dev.lazaret.worker.office.OoxmlPart;
import dev.lazaret.worker.office.ParagraphRole;
import dev.lazaret.worker.xml.Xml;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The paragraphs and tables of the body, a header, a note or a text box. */
final class DocxStory {
  private static final Pattern HEADING = Pattern.compile("(?i)heading ?([1-9])");

  final Docx document;
  final OoxmlPart part;
  final WordFields fields = new WordFields();

  private final @Nullable OfficeFill automatic;

  /** {@code automatic} is the colour that an enclosing shape gives to its text, if any. */
  DocxStory(Docx document, OoxmlPart part, @Nullable OfficeFill automatic) {
    this.document = document;
    this.part = part;
    this.automatic = automatic;
  }

  List<OfficeContent> read(Xml root) {
    List<OfficeContent> contents = blocks(root, List.of());
    fields.endStory(contents);
    return contents;
  }

  List<OfficeContent> blocks(Xml parent, List<Xml> tableStyles) {
    var contents = new ArrayList<OfficeContent>();
    int foldLevel = 0;
    int foldStart = 0;
    for (Xml child : parent.children()) {
      int level =
          child.is("w:p") && (foldLevel > 0 || child.at("w:pPr", "ms:collapsed").isOn())
              ? headingLevel(child)
              : 0;
      if (level > 0 && level <= foldLevel) {
        fold(contents, foldStart);
        foldLevel = 0;
      }
      switch (child.name()) {
        case "w:p" -> paragraph(child, tableStyles, contents);
        case "w:tbl" -> contents.add(new DocxTable(this, child).read());
        case "w:sdt", "w:sdtContent", "w:customXml", "w:ins", "w:moveTo" ->
            contents.addAll(blocks(child, tableStyles));
        case "w:del", "w:moveFrom" ->
            contents.add(
                OfficeContent.hidden(
                    RemovalRule.TRACKED_DELETION, child.name(), blocks(child, tableStyles)));
        case "w:altChunk" -> chunk(part.byId(child.get("r:id")), contents);
        default -> {}
      }
      if (foldLevel == 0 && level > 0 && child.at("w:pPr", "ms:collapsed").isOn()) {
        foldLevel = level;
        foldStart = contents.size();
      }
    }
    if (foldLevel > 0) {
      fold(contents, foldStart);
    }
    return contents;
  }

  private int headingLevel(Xml paragraph) {
    Xml own = paragraph.child("w:pPr");
    List<Xml> styles = document.styles.chain(own.child("w:pStyle").val(), "paragraph");
    return role(styles, document.styles.paragraphProperties(own, styles, List.of())).heading();
  }

  /** Hides the content under a heading that is collapsed when the file opens. */
  private static void fold(List<OfficeContent> contents, int start) {
    List<OfficeContent> under = contents.subList(start, contents.size());
    OfficeContent folded =
        OfficeContent.hidden(
            RemovalRule.COLLAPSED, "under a collapsed heading", List.copyOf(under));
    under.clear();
    contents.add(folded);
  }

  /**
   * Unpacks a file that Word merges into the text on opening. It is read in a sandbox of its own.
   */
  private void chunk(OoxmlPart chunk, List<OfficeContent> contents) {
    if (chunk.exists()) {
      String name = chunk.name().substring(chunk.name().lastIndexOf('/') + 1);
      document.out.member(Member.of(name, null, chunk.archive().bytes(chunk.name())));
    } else {
      contents.add(new OfficeContent.Omitted(RemovalRule.UNREADABLE_PART, "", "w:altChunk"));
    }
  }

  private void paragraph(Xml paragraph, List<Xml> tableStyles, List<OfficeContent> contents) {
    DocxStyles styles = document.styles;
    Xml own = paragraph.child("w:pPr");
    List<Xml> paragraphStyles = styles.chain(own.child("w:pStyle").val(), "paragraph");
    List<Xml> chain = styles.paragraphProperties(own, paragraphStyles, tableStyles);
    Function<Xml, FormattedRun> look =
        properties -> styles.look(properties, paragraphStyles, tableStyles, automatic);
    var content = new DocxRuns(this, look);
    List<FormattedRun> runs = new ArrayList<>(content.read(paragraph, null, null));
    FormattedRun mark = look.apply(own.child("w:rPr"));
    if (runs.isEmpty()) {
      runs.add(mark);
    }
    List<Xml> spacing = DocxStyles.properties(chain, "w:spacing");
    double align =
        Map.of("center", 0.5, "right", 1.0, "end", 1.0)
            .getOrDefault(Xml.inherited(chain, "w:jc").val(), 0.0);
    var setting =
        new OfficeContent.Setting(
            align, 0, Units.length(Xml.inheritedAttribute(spacing, "before"), Units.TWIP, 0), 1);
    var text = new Paragraph(role(paragraphStyles, chain), runs, setting);
    boolean gone =
        mark.hiding() != null
            || own.at("w:rPr", "w:del").exists()
            || own.at("w:rPr", "w:moveFrom").exists();
    DocxNumbering.Label label = gone ? null : document.numbering.next(chain);
    if (label != null) {
      Xml properties = label.level().child("w:rPr");
      FormattedRun labelLook = properties.exists() ? look.apply(properties) : mark;
      text = ListCounters.labelled(text, label.depth(), labelLook.withText(label.text()));
    }
    if (Xml.inherited(chain, "w:pageBreakBefore").isOn() || content.startsPage()) {
      contents.add(new PageBreak());
    }
    contents.addAll(content.floats());
    contents.add(
        new OfficeContent.Group(
            List.of(text),
            styles.shading(Xml.inherited(chain, "w:shd")),
            hiding(text, chain, spacing)));
    contents.addAll(content.after());
    if (own.child("w:sectPr").exists()
        && !own.at("w:sectPr", "w:type").val().equals("continuous")) {
      contents.add(new PageBreak());
    }
  }

  private @Nullable HiddenReason hiding(Paragraph text, List<Xml> chain, List<Xml> spacing) {
    Xml line = Xml.having(spacing, "line");
    double height = line.twips("line", 0);
    if (line.get("lineRule").equals("exact") && height > 0 && !Legibility.largeEnough(height)) {
      return new HiddenReason(RemovalRule.CLIPPED, "lines of " + height + " pt");
    }
    Xml frame = Xml.inherited(chain, "w:framePr");
    if (frame.get("hRule").equals("exact") && !Legibility.largeEnough(frame.twips("h", 100))) {
      return new HiddenReason(RemovalRule.CLIPPED, "a frame without height");
    }
    if (frame.exists()) {
      return framed(
          frame,
          "x",
          "y",
          "hAnchor",
          "vAnchor",
          frame.twips("w", document.page.textArea(0).width()));
    }
    List<Xml> indents = DocxStyles.properties(chain, "w:ind");
    ToDoubleFunction<String> indent =
        name -> Units.length(Xml.inheritedAttribute(indents, name), Units.TWIP, 0);
    double left = indent.applyAsDouble("left") + indent.applyAsDouble("start");
    // A first line that is pushed off the page hides the paragraph only if all of it fits on that
    // line.
    left -=
        Math.max(
            0, indent.applyAsDouble("hanging") - Math.min(0, indent.applyAsDouble("firstLine")));
    return document.page.pushedOff(
        text,
        left,
        indent.applyAsDouble("right") + indent.applyAsDouble("end"),
        text.setting().align());
  }

  /** Returns why a frame or a floating table, placed by the named attributes, is off the page. */
  @Nullable HiddenReason framed(
      Xml frame, String x, String y, String horizontal, String vertical, double width) {
    PageSetup page = document.page;
    double left = frame.twips(x, 0) + (frame.get(horizontal).equals("page") ? 0 : page.left());
    Box box = Units.box(left, frame.twips(y, 0), width, page.top());
    return page.outside(box, frame.get(vertical).equals("page"));
  }

  private static ParagraphRole role(List<Xml> paragraphStyles, List<Xml> chain) {
    Xml outline = Xml.inherited(chain, "w:outlineLvl");
    if (outline.exists()) {
      return outline.integer("val", 9) < 9
          ? ParagraphRole.heading(outline.integer("val", 0) + 1)
          : ParagraphRole.BODY;
    }
    String name = paragraphStyles.isEmpty() ? "" : paragraphStyles.get(0).child("w:name").val();
    Matcher heading = HEADING.matcher(name);
    if (heading.matches()) {
      return ParagraphRole.heading(Integer.parseInt(heading.group(1)));
    }
    return name.equalsIgnoreCase("title") ? ParagraphRole.heading(1) : ParagraphRole.BODY;
  }
}
