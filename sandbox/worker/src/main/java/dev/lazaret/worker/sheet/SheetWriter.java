package dev.lazaret.worker.sheet;

import dev.lazaret.wire.Block;
import dev.lazaret.wire.Place;
import dev.lazaret.wire.RemovalRule;
import dev.lazaret.wire.Span;
import dev.lazaret.worker.Collector;
import dev.lazaret.worker.office.Fill;
import dev.lazaret.worker.office.FlowWriter;
import dev.lazaret.worker.office.Hiding;
import dev.lazaret.worker.office.Ink;
import dev.lazaret.worker.office.NumberFormat;
import dev.lazaret.worker.office.Run;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Decides what each cell of a sheet shows, and writes the sheet. */
final class SheetWriter {
  private final Sheet sheet;
  private final Place place;
  private final Collector out;
  private final FlowWriter writer;
  private final Sweep<Area> merges;
  private final Sweep<Sheet.Over<ConditionalFormat>> conditions;
  private final Sweep<Sheet.Over<String>> links;
  private final Sweep<Sheet.Over<Fill>> covers;
  private final Sweep<Sheet.Over<Fill>> grounds;

  /** Hidden cells of one row that go for one reason make one removal. */
  private final StringBuilder removed = new StringBuilder();

  private @Nullable Hiding removedBy;
  private Place removedAt = Place.NOWHERE;

  /** A writer for the sheet with that number, from 1. */
  SheetWriter(Sheet sheet, int number, Collector out) {
    this.sheet = sheet;
    this.out = out;
    place = Place.onSheet(number);
    writer = new FlowWriter(out);
    merges = new Sweep<>(sheet.merges, area -> area);
    conditions = new Sweep<>(sheet.conditions, Sheet.Over::area);
    links = new Sweep<>(sheet.links, Sheet.Over::area);
    covers = new Sweep<>(sheet.covers, Sheet.Over::area);
    grounds = new Sweep<>(sheet.grounds, Sheet.Over::area);
  }

  void write() {
    if (!sheet.hidden && !(sheet.rows.isEmpty() && sheet.drawings.isEmpty())) {
      out.add(new Block.Heading(2, List.of(Span.of(sheet.name)), place));
    }
    var tables = new Tables(place, out);
    int previous = -1;
    for (Map.Entry<Integer, NavigableMap<Integer, SheetCell>> row : sheet.rows.entrySet()) {
      var shown = new ArrayList<Tables.Shown>();
      row.getValue().forEach((column, cell) -> judge(row.getKey(), column, cell, shown));
      endRemoval();
      if (!shown.isEmpty()) {
        tables.add(shown, sheet.hiddenRows.nextClearBit(previous + 1) < row.getKey());
        previous = shown.stream().mapToInt(cell -> cell.area().bottom()).max().orElse(previous);
      }
    }
    tables.flush();
    for (Sheet.Placed drawing : sheet.drawings) {
      writer.write(
          List.of(drawing.flow()),
          Fill.NONE,
          place.inCell(drawing.row() + 1, drawing.column() + 1));
    }
  }

  private void judge(int row, int column, SheetCell cell, List<Tables.Shown> shown) {
    List<Area> merged = merges.at(row, column);
    Area area = merged.isEmpty() ? new Area(row, column, row, column) : merged.get(0);
    Place at = place.inCell(row + 1, column + 1);
    Hiding hiding = Hiding.first(sheet.hiding(area), obstruction(row, column, area));
    if (hiding != null) {
      remove(hiding, at, stored(cell));
      return;
    }
    Fill ground =
        grounds.at(row, column).stream().map(Sheet.Over::value).reduce(Fill.NONE, Fill::or);
    CellLook look = look(cell, new Formula.At(sheet, row, column), ground);
    NumberFormat.Shown display = display(cell, look);
    if (display.hidesValue()) {
      remove(
          new Hiding(RemovalRule.BLANK_FORMAT, look.format().code()),
          at,
          display.text().isBlank() || !cell.isNumber() ? stored(cell) : "");
    }
    double room = 0;
    for (int i = column; look.shrinks() && i <= area.right(); i++) {
      room += sheet.width(i);
    }
    List<Sheet.Over<String>> link = links.at(row, column);
    var runs = new ArrayList<Run>();
    for (Run run : runs(cell, look, display)) {
      // Shrunk to fit, each letter gets its share of the room.
      double scale =
          look.shrinks()
              ? Math.min(
                  1, Ink.width(run.ink().points(), 0, room / Math.max(1, display.text().length())))
              : 1;
      runs.add(
          (scale < 1 ? run.withInk(run.ink().scaled(scale)) : run)
              .linkedTo(link.isEmpty() ? null : link.get(0).value()));
    }
    List<Span> spans = writer.spans(runs, look.fill().over(ground), null, at);
    if (!spans.isEmpty()) {
      shown.add(new Tables.Shown(area, spans, cell.isNumber()));
    }
  }

  private @Nullable Hiding obstruction(int row, int column, Area area) {
    if (area.top() != row || area.left() != column) {
      return Hiding.MERGED;
    }
    for (Sheet.Over<Fill> cover : covers.at(row, column)) {
      if (cover.area().bottom() >= area.bottom()
          && cover.area().right() >= area.right()
          && cover.value().isOpaque()) {
        return new Hiding(RemovalRule.COVERED, "under an opaque shape");
      }
    }
    // Text runs over into an empty neighbour, but a filled one cuts it off.
    boolean cut =
        area.right() == column
            && sheet.width(column) < Sheet.DIGIT
            && sheet.get(row, column + 1) != null;
    return Hiding.when(cut, RemovalRule.CLIPPED, "a column narrower than a letter");
  }

  /**
   * The look under conditional formats. Where one that we cannot evaluate decides, the text goes.
   */
  private CellLook look(SheetCell cell, Formula.At at, Fill ground) {
    List<Sheet.Over<ConditionalFormat>> found = conditions.at(at.row(), at.column());
    if (found.isEmpty()) {
      return cell.look();
    }
    List<ConditionalFormat> rules =
        found.stream()
            .map(Sheet.Over::value)
            .sorted(Comparator.comparingInt(ConditionalFormat::priority))
            .toList();
    CellLook without = ConditionalFormat.apply(rules, cell.look(), at, false);
    if (rules.stream().allMatch(rule -> rule.test() != null)) {
      return without;
    }
    CellLook with = ConditionalFormat.apply(rules, cell.look(), at, true);
    if (isLegible(cell, with, ground) == isLegible(cell, without, ground)) {
      return without;
    }
    out.markVisibilityPartial();
    return isLegible(cell, with, ground) ? without : with;
  }

  private boolean isLegible(SheetCell cell, CellLook look, Fill ground) {
    return !display(cell, look).hidesValue()
        && look.ink().hiding("", look.fill().over(ground)) == null;
  }

  private NumberFormat.Shown display(SheetCell cell, CellLook look) {
    return cell.isNumber()
        ? look.format().show(cell.number(), sheet.from1904)
        : look.format().show(cell.text());
  }

  private static List<Run> runs(SheetCell cell, CellLook look, NumberFormat.Shown display) {
    Ink ink =
        display.colour() == null ? look.ink() : look.ink().withPaint(Fill.of(display.colour()));
    if (display.hidesValue() || cell.runs().isEmpty()) {
      return List.of(Run.of(display.text(), ink));
    }
    // A colour from the number format or a condition wins over those of single runs.
    boolean overridden = !Objects.equals(ink.paint(), cell.look().ink().paint());
    var runs = new ArrayList<Run>();
    for (Run run : cell.runs()) {
      Ink own = run.ink();
      runs.add(
          run.withInk(
              own.equals(Ink.PLAIN)
                  ? ink
                  : own.paint() == null || overridden ? own.withPaint(ink.paint()) : own));
    }
    String text = cell.text();
    int start =
        cell.isNumber() || display.text().length() == text.length()
            ? -1
            : display.text().indexOf(text);
    if (start >= 0) {
      runs.add(0, Run.of(display.text().substring(0, start), ink));
      runs.add(Run.of(display.text().substring(start + text.length()), ink));
    }
    return runs;
  }

  private static String stored(SheetCell cell) {
    return cell.isNumber() ? FormulaValues.text(cell.number()) : cell.text();
  }

  private void remove(Hiding hiding, Place at, String text) {
    if (!hiding.equals(removedBy)) {
      endRemoval();
      removedBy = hiding;
      removedAt = at;
    }
    removed.append(removed.isEmpty() ? "" : "\t").append(text);
  }

  private void endRemoval() {
    if (removedBy != null) {
      out.remove(removedBy.rule(), removedAt, removed.toString(), removedBy.cause());
      removed.setLength(0);
      removedBy = null;
    }
  }
}
