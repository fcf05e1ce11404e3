package dev.lazaret.worker.rtf;

import dev.lazaret.wire.Block;
import dev.lazaret.wire.Extra;
import dev.lazaret.wire.Notation;
import dev.lazaret.wire.Place;
import dev.lazaret.wire.RemovalRule;
import dev.lazaret.wire.Span;
import dev.lazaret.worker.ReadingBuilder;
import dev.lazaret.worker.SymbolFonts;
import dev.lazaret.worker.office.OfficePictures;
import dev.lazaret.worker.rtf.RtfFormatting.Property;
import dev.lazaret.worker.rtf.RtfNode.Group;
import dev.lazaret.worker.rtf.RtfNode.Word;
import dev.lazaret.worker.text.WordComparison;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One flow of text: the body, a header, a footnote or a text box. */
final class RtfStory extends RtfVisitor {
  private static final Pattern LINK =
      Pattern.compile("(?i)HYPERLINK\\s+(?:\"([^\"]+)\"|([^\\s\\\\]+))");
  private static final Pattern SYMBOL =
      Pattern.compile("(?i)SYMBOL\\s+(\\d{1,5})\\s+\\\\f\\s*\"([^\"]+)\"");

  /** A check box with this result shows its default. */
  private static final int UNSET = 25;

  private static final Pattern PICTURE_FONT =
      Pattern.compile("wingdings|webdings|dingbats|marlett");

  /** These groups hold definitions, or copies of the body's text for older readers. */
  private static final Pattern ROUTINE =
      Pattern.compile(
          "(font|color|rev|rsid)tbl|stylesheet|list(override)?table|latentstyles|themedata|datastore"
              + "|colorschememapping|nonesttables|nonshppict|shprslt|generator");

  /** What the stories of one document share. */
  private static final class Shared {
    final List<Runnable> afterBody = new ArrayList<>();
    final Set<String> margins = new HashSet<>();
    boolean titlePage;
    int footnotes;
  }

  private final ReadingBuilder out;
  private final Shared shared;
  private final TableBuilder table = new TableBuilder();
  private final TableBuilder nested = new TableBuilder();
  private Consumer<Block> sink;
  private RtfBackground surface;
  private RtfParagraph paragraph = new RtfParagraph();
  private @Nullable String link;
  private boolean definesNested;
  private int footnote;

  private RtfStory(
      RtfHeaderTables definitions, RtfBackground surface, Shared shared, ReadingBuilder out) {
    super(definitions);
    this.surface = surface;
    this.shared = shared;
    this.out = out;
    this.sink = out::add;
  }

  static void readDocument(Group document, ReadingBuilder out) {
    var shared = new Shared();
    new RtfStory(new RtfHeaderTables(document), RtfBackground.PAPER, shared, out).read(document);
    // A footer can hold a footnote, so the list can grow meanwhile.
    for (int i = 0; i < shared.afterBody.size(); i++) {
      shared.afterBody.get(i).run();
    }
  }

  private void read(Group content) {
    walk(content);
    endParagraph(paragraph.formatting);
    endTable();
  }

  /** Returns a story that is anchored here, and so is hidden if this place is. */
  private RtfStory inner(RtfBackground innerSurface) {
    var story =
        new RtfStory(definitions, innerSurface.alsoHiddenBy(formatting.absence()), shared, out);
    story.sink = sink;
    story.formatting = formatting.with(new Word("pard", 1));
    return story;
  }

  @Override
  void text(String text) {
    show(font().name(), text);
  }

  void boundary() {
    paragraph.atBoundary = true;
  }

  private void show(String font, String text) {
    String shown = SymbolFonts.asDrawn(font, text);
    if (PICTURE_FONT.matcher(font).find()
        && (text.strip().length() > 3 || !SymbolFonts.includes(font))) {
      shown = text.isBlank() ? text : "•";
      out.remove(RemovalRule.TEXT_MISMATCH, text.strip().length() > 3 ? text : "", font);
    }
    if (!shown.isEmpty()) {
      paragraph.add(shown, formatting, link);
      paragraph.formatting = formatting;
    }
  }

  @Override
  void control(Word word) {
    switch (word.name()) {
      case "par", "sect", "page", "column" -> {
        // A hidden paragraph mark joins its paragraph to the next.
        if (formatting.absence() == null) {
          endParagraph(formatting);
        }
      }
      case "cell" -> {
        nested.takeParagraphs().forEach(table::add);
        table.add(takeParagraph(formatting));
        table.endCell();
      }
      case "nestcell" -> {
        nested.add(takeParagraph(formatting));
        nested.endCell();
      }
      case "row" -> table.endRow();
      case "nestrow" -> nested.takeParagraphs().forEach(table::add);
      case "chftn" -> text("[" + (footnote > 0 ? footnote : shared.footnotes + 1) + "]");
      case "titlepg" -> shared.titlePage = true;
      case "sectd" -> shared.titlePage = false;
      default -> (definesNested ? nested : table).define(word);
    }
  }

  private RtfParagraph takeParagraph(RtfFormatting atItsEnd) {
    RtfParagraph ended = paragraph;
    ended.formatting = atItsEnd;
    paragraph = new RtfParagraph();
    return ended;
  }

  private void endParagraph(RtfFormatting atItsEnd) {
    RtfParagraph ended = takeParagraph(atItsEnd);
    if (atItsEnd.get(Property.TABLE_DEPTH) > 1) {
      nested.add(ended);
    } else if (atItsEnd.is(Property.IN_TABLE) || table.isInRow()) {
      table.add(ended);
    } else {
      endTable();
      sink.accept(ended.block(visible(ended)));
    }
  }

  private void endTable() {
    nested.takeParagraphs().forEach(table::add);
    if (!table.isEmpty()) {
      Block.Table block = table.take(this::visible);
      if (!block.rows().isEmpty()) {
        sink.accept(block);
      }
    }
  }

  private List<Span> visible(RtfParagraph each) {
    return each.visible(surface, definitions, out);
  }

  @Override
  void destination(String name, Group content) {
    switch (name) {
      case "field" -> field(content);
      case "fldrslt", "ud", "shppict", "mmath", "moMathPara" -> walk(content);
      case "moMath" -> new RtfEquation(this).read(content);
      case "upr" -> content.group("ud").ifPresent(this::walk);
      case "listtext", "pntext" -> paragraph.marker = plainText(content);
      case "nesttableprops" -> {
        definesNested = true;
        walk(content);
        definesNested = false;
      }
      case "header", "headerl", "headerr", "headerf", "footer", "footerl", "footerr", "footerf" ->
          margin(name, content);
      case "footnote" -> {
        RtfStory note = inner(surface);
        note.footnote =
            content.has("chftn") || content.groups().anyMatch(g -> g.has("chftn"))
                ? ++shared.footnotes
                : 0;
        shared.afterBody.add(() -> note.read(content));
      }
      case "annotation" -> comment(content);
      case "shp" -> {
        if (formatting.absence() == null) {
          paragraph.shapes.add(
              new RtfShape(content.group("shpinst").orElse(content), this::plainText));
        }
        shape(content, surface);
      }
      case "shpgrp" -> shape(content, surface);
      case "do" ->
          content.group("dptxbxtext").ifPresent(text -> inner(surface).read(text.content()));
      case "background" -> background(content);
      case "pict" -> picture(content);
      case "object" -> {
        out.remove(
            RemovalRule.EMBEDDED_OBJECT,
            content.group("objclass").map(this::plainText).orElse(""),
            name);
        content.group("result").ifPresent(this::walk);
      }
      case "template" -> out.remove(RemovalRule.EXTERNAL_REFERENCE, plainText(content), name);
      default -> {
        if (!ROUTINE.matcher(name).matches()) {
          removeIfProse(plainText(content), name);
        }
      }
    }
  }

  private void field(Group field) {
    String instruction = field.group("fldinst").map(this::plainText).orElse("");
    String outside = link;
    Matcher target = LINK.matcher(instruction);
    switch (instruction.split("\\s", 2)[0].toUpperCase(Locale.ROOT)) {
      case "HYPERLINK" -> {
        if (target.lookingAt()) {
          link = target.group(1) == null ? target.group(2) : target.group(1);
        }
      }
      case "SYMBOL" -> {
        Matcher symbol = SYMBOL.matcher(instruction);
        if (symbol.lookingAt()
            && field.group("fldrslt").map(this::plainText).orElse("").isEmpty()) {
          show(symbol.group(2), Character.toString(Integer.parseInt(symbol.group(1))));
        }
        removeIfProse(instruction, "field");
      }
      case "FORMCHECKBOX" -> {
        field
            .group("fldinst")
            .flatMap(RtfStory::formField)
            .ifPresent(box -> show("", isTicked(box) ? "☒" : "☐"));
        removeIfProse(instruction, "field");
      }
      case "DDE", "DDEAUTO" -> out.remove(RemovalRule.DDE, instruction, "field");
      case "MACROBUTTON" -> out.remove(RemovalRule.MACRO, instruction, "field");
      case "INCLUDE", "INCLUDETEXT", "INCLUDEPICTURE", "IMPORT", "LINK" ->
          out.remove(RemovalRule.EXTERNAL_REFERENCE, instruction, "field");
      default -> removeIfProse(instruction, "field");
    }
    field.group("fldrslt").ifPresent(this::walk);
    link = outside;
  }

  private static Optional<Group> formField(Group parent) {
    return parent.has("fftype")
        ? Optional.of(parent)
        : parent.groups().flatMap(inner -> formField(inner).stream()).findFirst();
  }

  private static boolean isTicked(Group box) {
    int result = box.value("ffres", UNSET);
    return (result == UNSET ? box.value("ffdefres", 0) : result) != 0;
  }

  /** A header or footer is delivered once, if a page uses it. */
  private void margin(String name, Group content) {
    boolean unused =
        (name.endsWith("f") && !shared.titlePage)
            || (name.endsWith("l") && !definitions.facingPages);
    if (unused) {
      String text = plainText(content);
      out.remove(RemovalRule.HIDDEN_SECTION, shared.margins.contains(text) ? "" : text, name);
    } else if (shared.margins.add(plainText(content))) {
      RtfStory story = inner(surface);
      if (name.startsWith("header")) {
        story.read(content);
      } else {
        shared.afterBody.add(() -> story.read(content));
      }
    }
  }

  /** A comment has formatting of its own, which can hide part of it. */
  private void comment(Group content) {
    var comment = new RtfStory(definitions, RtfBackground.PAPER, shared, out);
    var text = new StringBuilder();
    comment.sink = block -> text.append(Notation.written(block)).append('\n');
    comment.read(content);
    out.extra(Extra.COMMENTS, Place.NOWHERE, text.toString().strip(), "annotation");
  }

  private void shape(Group container, RtfBackground behind) {
    Group drawing = container.group("shpinst").orElse(container);
    var shape = new RtfShape(drawing, this::plainText);
    RtfBackground own = shape.on(behind, definitions);
    altText(drawing);
    if (own.hiddenBy() == null && formatting.absence() == null) {
      // This text is word art, such as a watermark.
      sink.accept(Block.paragraph(shape.text("gtextUNICODE"), Place.NOWHERE));
    }
    for (Group part : drawing.groups().toList()) {
      if (part.name().equals("shptxt")) {
        inner(own).read(part.content());
      } else if (part.name().equals("shp") || part.name().equals("shpgrp")) {
        shape(part, behind.alsoHiddenBy(own.hiddenBy()));
      }
    }
  }

  private void background(Group content) {
    if (definitions.showsBackground) {
      content
          .group("shp")
          .map(shape -> new RtfShape(shape.group("shpinst").orElse(shape), this::plainText))
          .ifPresent(
              page ->
                  surface =
                      new RtfBackground(
                          page.on(surface, definitions).colour(), surface.hiddenBy()));
    }
  }

  private void picture(Group picture) {
    picture.group("picprop").ifPresent(this::altText);
    var data =
        new Group(picture.nodes().stream().filter(node -> !(node instanceof Group)).toList());
    String digits = plainText(data).replaceAll("\\P{XDigit}+", "");
    new OfficePictures(out)
        .report(HexFormat.of().parseHex(digits, 0, digits.length() / 2 * 2), Place.NOWHERE);
  }

  private void altText(Group drawing) {
    String text = new RtfShape(drawing, this::plainText).text("wzDescription");
    out.extra(Extra.ALT_TEXT, Place.NOWHERE, text, "wzDescription");
  }

  private void removeIfProse(String text, String cause) {
    out.remove(RemovalRule.METADATA, WordComparison.isProse(text) ? text : "", cause);
  }
}
