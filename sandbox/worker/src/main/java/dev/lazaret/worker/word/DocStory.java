package dev.lazaret.worker.word;

import dev.lazaret.wire.RemovalRule;
import dev.lazaret.worker.Legibility;
import dev.lazaret.worker.Units;
import dev.lazaret.worker.office.FormattedRun;
import dev.lazaret.worker.office.HiddenReason;
import dev.lazaret.worker.office.OfficeContent;
import dev.lazaret.worker.office.OfficeContent.Paragraph;
import dev.lazaret.worker.office.ParagraphRole;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The paragraphs and tables in a stretch of a Word 97 file's text. */
final class DocStory {
  private static final char CELL_MARK = 7;

  /** The built-in styles "heading 1" to "heading 9" have these numbers, in every language. */
  private static final int LAST_HEADING = 9;

  /** A paragraph, from its first character to its mark. */
  record Item(int start, int mark, int style, Sprms sprms, int depth, boolean endsCell) {
    boolean endsRow() {
      return sprms.isOn(depth > 1 ? Sprm.INNER_ROW_END : Sprm.ROW_END);
    }
  }

  final Doc document;
  private final WordFields fields = new WordFields();

  DocStory(Doc document) {
    this.document = document;
  }

  List<OfficeContent> read(int start, int end) {
    var items = new ArrayList<Item>();
    int first = start;
    for (int at = start; at < end; at++) {
      char character = document.file.text.charAt(at);
      if (character == '\r'
          || character == CELL_MARK
          || (character == '\f' && document.endsSection(at))
          || at == end - 1) {
        DocStyles.Paragraph paragraph = document.styles.paragraph(at);
        Sprms sprms = paragraph.sprms();
        int depth = Math.max(sprms.isOn(Sprm.IN_TABLE) ? 1 : 0, sprms.number(Sprm.TABLE_DEPTH, 0));
        items.add(
            new Item(
                first,
                at,
                paragraph.style(),
                sprms,
                depth,
                depth > 1 ? sprms.isOn(Sprm.INNER_CELL_END) : character == CELL_MARK));
        first = at + 1;
      }
    }
    List<OfficeContent> contents = blocks(items, 0);
    fields.endStory(contents);
    return contents;
  }

  /** Returns the content of items that lie at least that deep in tables. */
  List<OfficeContent> blocks(List<Item> items, int depth) {
    var contents = new ArrayList<OfficeContent>();
    int next = 0;
    while (next < items.size()) {
      int first = next;
      while (next < items.size() && items.get(next).depth() > depth) {
        next++;
      }
      if (next > first) {
        contents.addAll(new DocTable(this, depth + 1).read(items.subList(first, next)));
      } else {
        paragraph(items.get(next++), contents);
      }
    }
    return contents;
  }

  private void paragraph(Item item, List<OfficeContent> contents) {
    Sprms sprms = item.sprms();
    var content = new DocRuns(document, fields, item);
    Sprms markProperties = document.styles.run(item.mark()).sprms();
    FormattedRun mark = document.styles.look(markProperties, item.style());
    int align = sprms.number(Sprm.ALIGN, sprms.number(Sprm.ALIGN_80, 0));
    var setting =
        new OfficeContent.Setting(
            align <= 2 ? align / 2.0 : 0, 0, sprms.points(Sprm.SPACE_BEFORE, 0), 1);
    var text =
        new Paragraph(
            role(item), content.runs().isEmpty() ? List.of(mark) : content.runs(), setting);
    if (mark.hiding() == null) {
      text = document.numbering.labelled(text, item, markProperties);
    }
    if (sprms.isOn(Sprm.PAGE_BREAK)) {
      contents.add(new OfficeContent.PageBreak());
    }
    contents.addAll(content.floats());
    contents.add(
        new OfficeContent.Group(
            List.of(text),
            DocColours.shading(sprms, Sprm.SHADING, Sprm.SHADING_80),
            hiding(text, sprms)));
    contents.addAll(content.after());
  }

  private ParagraphRole role(Item item) {
    int level =
        item.sprms()
            .number(
                Sprm.OUTLINE_LEVEL,
                item.style() >= 1 && item.style() <= LAST_HEADING
                    ? item.style() - 1
                    : LAST_HEADING);
    if (level < LAST_HEADING) {
      return ParagraphRole.heading(level + 1);
    }
    return document.styles.name(item.style()).equalsIgnoreCase("title")
        ? ParagraphRole.heading(1)
        : ParagraphRole.BODY;
  }

  private @Nullable HiddenReason hiding(Paragraph text, Sprms sprms) {
    // A negative height is an exact one.
    double lines = -(short) sprms.number(Sprm.LINE_SPACING, 0) * Units.TWIP;
    // The top bit of a frame's height lets it grow, and so makes the number negative.
    double frame = sprms.points(Sprm.FRAME_HEIGHT, 0);
    if ((lines > 0 && !Legibility.largeEnough(lines))
        || (frame > 0 && !Legibility.largeEnough(frame))) {
      return new HiddenReason(RemovalRule.CLIPPED, "lines or a frame without height");
    }
    PageSetup page = document.page;
    if (sprms.has(Sprm.FRAME_X) || sprms.has(Sprm.FRAME_Y)) {
      double width = sprms.points(Sprm.FRAME_WIDTH, 0);
      return page.outside(
          Units.box(
              sprms.points(Sprm.FRAME_X, 0),
              sprms.points(Sprm.FRAME_Y, 0),
              page.left() + (width > 0 ? width : page.textArea(0).width()),
              page.top()),
          false);
    }
    double left =
        sprms.points(Sprm.LEFT, sprms.points(Sprm.LEFT_80, 0))
            + Math.min(0, sprms.points(Sprm.FIRST_LINE, sprms.points(Sprm.FIRST_LINE_80, 0)));
    return page.pushedOff(
        text,
        left,
        sprms.points(Sprm.RIGHT, sprms.points(Sprm.RIGHT_80, 0)),
        text.setting().align());
  }
}
