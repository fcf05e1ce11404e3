package dev.lazaret.worker.rtf;

import dev.lazaret.wire.Block;
import dev.lazaret.wire.Place;
import dev.lazaret.wire.RemovalRule;
import dev.lazaret.wire.Span;
import dev.lazaret.worker.Colour;
import dev.lazaret.worker.FormulaWriter;
import dev.lazaret.worker.Legibility;
import dev.lazaret.worker.ReadingBuilder;
import dev.lazaret.worker.Units;
import dev.lazaret.worker.rtf.RtfFormatting.Property;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A paragraph's runs. They are judged late, because shading may be stated after the text. */
final class RtfParagraph {
  private static final int MAX_HEADING = 6;
  private static final int MAX_LIST_LEVEL = 8;
  private static final double LINE_SPACING = 1.15;

  private record Run(StringBuilder text, RtfFormatting formatting, @Nullable String link) {}

  private final List<Run> runs = new ArrayList<>();
  RtfFormatting formatting = RtfFormatting.INITIAL;

  /** The number or bullet in front of it, as last drawn. */
  String marker = "";

  /** The shading of the cells around it, outermost first. */
  final List<Shading> cells = new ArrayList<>();

  /** The shapes anchored in it. */
  final List<RtfShape> shapes = new ArrayList<>();

  @Nullable RemovalRule hiddenWithCell;

  /** A term of an equation has just ended, or is about to start. */
  boolean atBoundary;

  private char lastShown = ' ';

  void add(String words, RtfFormatting runFormatting, @Nullable String link) {
    String text = words;
    if (runFormatting.absence() == null) {
      text = atBoundary && FormulaWriter.runTogether(lastShown, text.charAt(0)) ? " " + text : text;
      lastShown = text.charAt(text.length() - 1);
      atBoundary = false;
    }
    Run last = runs.isEmpty() ? null : runs.get(runs.size() - 1);
    if (last != null
        && last.formatting().equals(runFormatting)
        && Objects.equals(last.link(), link)) {
      last.text().append(text);
    } else {
      runs.add(new Run(new StringBuilder(text), runFormatting, link));
    }
  }

  /** Returns the shading of its cell, and how its first words are drawn. */
  List<Object> look() {
    RtfFormatting first = runs.isEmpty() ? formatting : runs.get(0).formatting();
    return List.of(cells, first.is(Property.BOLD), first.get(Property.COLOUR), first.size());
  }

  boolean isEmpty() {
    return runs.isEmpty();
  }

  /** Returns the spans that can be read on this surface. The rest are reported. */
  List<Span> visible(RtfBackground surface, RtfHeaderTables definitions, ReadingBuilder out) {
    List<RtfShape> spanning = spanningShapes(definitions);
    Colour ground = surface.colour();
    for (RtfShape shape : spanning) {
      ground =
          shape.isBehindText()
              ? shape.on(new RtfBackground(ground, null), definitions).colour()
              : ground;
    }
    Colour behind = ground;
    for (Shading cell : cells) {
      behind = cell.over(behind, definitions);
    }
    RemovalRule whole = surface.hiddenBy() == null ? hiddenWithCell : surface.hiddenBy();
    if (whole == null
        && spanning.stream().anyMatch(shape -> !shape.isBehindText() && shape.isOpaque())) {
      whole = RemovalRule.COVERED;
    }
    // The automatic colour adapts to shading, but stays black over a shape.
    boolean onDarkShape =
        !ground.equals(surface.colour()) && !Legibility.standsOut(Colour.BLACK, behind);
    List<Span> spans = new ArrayList<>();
    var hidden = new StringBuilder();
    RemovalRule hiding = null;
    for (Run run : runs) {
      RemovalRule rule =
          whole == null ? run.formatting().hiddenBy(formatting, behind, definitions) : whole;
      if (rule == null
          && onDarkShape
          && definitions.colour(run.formatting().get(Property.COLOUR)) == null) {
        rule = RemovalRule.LOW_CONTRAST;
      }
      if (rule != hiding) {
        report(hiding, hidden, out);
        hiding = rule;
      }
      if (rule == null) {
        spans.add(new Span(run.text().toString(), run.link(), null, run.formatting().style()));
      } else {
        hidden.append(run.text());
        // A white space still parts two words.
        if (run.formatting().absence() == null
            && run.text().indexOf(" ") >= 0
            && endsInWord(spans)) {
          spans.add(Span.of(" "));
        }
      }
    }
    report(hiding, hidden, out);
    return spans;
  }

  /** Returns the shapes that lie behind or over most of the text, whose extent is estimated. */
  private List<RtfShape> spanningShapes(RtfHeaderTables page) {
    if (shapes.isEmpty() || formatting.is(Property.IN_TABLE)) {
      return List.of();
    }
    int indent = formatting.get(Property.INDENT);
    double room = Math.max(1, page.pageWidth - 2.0 * RtfFormatting.MARGIN - indent);
    double length =
        runs.stream().mapToDouble(run -> run.formatting().width(run.text().length())).sum();
    double size = runs.stream().mapToDouble(run -> run.formatting().size()).max().orElse(0);
    double width = Math.min(length, room);
    double alignment =
        formatting.is(Property.FLUSH_RIGHT) ? 1 : formatting.is(Property.CENTRED) ? 0.5 : 0;
    double left = indent + (room - width) * alignment;
    long breaks =
        runs.stream().flatMapToInt(run -> run.text().chars()).filter(c -> c == '\n').count();
    double height = (Math.ceil(length / room) + breaks) * size * LINE_SPACING;
    return shapes.stream().filter(shape -> shape.spans(left, left + width, height)).toList();
  }

  private static boolean endsInWord(List<Span> spans) {
    return !spans.isEmpty() && !spans.get(spans.size() - 1).text().endsWith(" ");
  }

  private static void report(@Nullable RemovalRule rule, StringBuilder hidden, ReadingBuilder out) {
    if (rule != null) {
      out.remove(rule, hidden.toString().strip(), "RTF formatting");
    }
    hidden.setLength(0);
  }

  Block block(List<Span> spans) {
    int outline = formatting.get(Property.OUTLINE_LEVEL);
    boolean isHeading = outline >= 0 && outline <= MAX_LIST_LEVEL;
    boolean isNumber = marker.matches("\\d{1,6}[.)]?");
    // Markers such as "b)" and "2.1" are how a contract refers to its clauses.
    boolean isLabel = marker.matches("\\(?([\\d.]{1,12}|\\p{Alpha}[.)]|[ivxIVX]{1,6}[.)])\\)?");
    if (isLabel && (isHeading || !isNumber) && !spans.isEmpty()) {
      spans.add(0, Span.of(marker + " "));
    }
    if (isHeading) {
      return new Block.Heading(Math.min(outline + 1, MAX_HEADING), spans, Place.NOWHERE);
    }
    if (marker.isEmpty() && !formatting.is(Property.LIST)) {
      return new Block.Paragraph(spans, Place.NOWHERE);
    }
    int depth = Units.clamp(formatting.get(Property.LIST_LEVEL), 0, MAX_LIST_LEVEL);
    Integer number = isNumber ? Integer.valueOf(marker.replaceAll("\\D", "")) : null;
    return new Block.ListItem(depth, number, spans, Place.NOWHERE);
  }
}
