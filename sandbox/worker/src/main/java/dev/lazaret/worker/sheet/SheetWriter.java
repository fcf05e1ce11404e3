package dev.lazaret.worker.sheet;

import dev.lazaret.wire.Block;
import dev.lazaret.wire.Place;
import dev.lazaret.wire.RemovalRule;
import dev.lazaret.wire.Span;
import dev.lazaret.worker.ReadingBuilder;
import dev.lazaret.worker.office.CellNumberFormat;
import dev.lazaret.worker.office.FormattedRun;
import dev.lazaret.worker.office.HiddenReason;
import dev.lazaret.worker.office.OfficeContentWriter;
import dev.lazaret.worker.office.OfficeFill;
import dev.lazaret.worker.office.TextAppearance;
import dev.lazaret.worker.sheet.Worksheet.Over;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Decides what each cell of a sheet shows, and writes the sheet. */
final class SheetWriter {
  private final Worksheet sheet;
  private final Place place;
  private final ReadingBuilder out;
  private final OfficeContentWriter writer;
  private final RangeLookup<CellRange> merges;
  private final RangeLookup<Over<ConditionalFormat>> conditions;
  private final RangeLookup<Over<String>> links;
  private final RangeLookup<Over<OfficeFill>> covers;
  private final RangeLookup<Over<OfficeFill>> grounds;

  /** The hidden cells of one row make one removal if they are hidden for the same reason. */
  private final StringBuilder removed = new StringBuilder();

  private @Nullable HiddenReason removedBy;
  private Place removedAt = Place.NOWHERE;

  /** The sheet's number counts from 1. */
  SheetWriter(Worksheet sheet, int number, ReadingBuilder out) {
    this.sheet = sheet;
    this.out = out;
    place = Place.onSheet(number);
    writer = new OfficeContentWriter(out);
    merges = new RangeLookup<>(sheet.merges, area -> area);
    conditions = new RangeLookup<>(sheet.conditions, Over::area);
    links = new RangeLookup<>(sheet.links, Over::area);
    covers = new RangeLookup<>(sheet.covers, Over::area);
    grounds = new RangeLookup<>(sheet.grounds, Over::area);
  }

  void write() {
    if (!sheet.hidden && !(sheet.rows.isEmpty() && sheet.drawings.isEmpty())) {
      out.add(new Block.Heading(2, List.of(Span.of(sheet.name)), place));
    }
    var tables = new SheetTables(place, out);
    int previous = -1;
    for (Map.Entry<Integer, NavigableMap<Integer, SheetCell>> row : sheet.rows.entrySet()) {
      var shown = new ArrayList<SheetTables.Shown>();
      row.getValue().forEach((column, cell) -> judge(row.getKey(), column, cell, shown));
      endRemoval();
      if (!shown.isEmpty()) {
        tables.add(shown, sheet.hiddenRows.nextClearBit(previous + 1) < row.getKey());
        previous = shown.stream().mapToInt(cell -> cell.area().bottom()).max().orElse(previous);
      }
    }
    tables.flush();
    for (Worksheet.Placed drawing : sheet.drawings) {
      writer.write(
          List.of(drawing.item()),
          OfficeFill.NONE,
          place.inCell(drawing.row() + 1, drawing.column() + 1));
    }
  }

  private void judge(int row, int column, SheetCell cell, List<SheetTables.Shown> shown) {
    List<CellRange> merged = merges.at(row, column);
    CellRange area = merged.isEmpty() ? new CellRange(row, column, row, column) : merged.get(0);
    Place at = place.inCell(row + 1, column + 1);
    HiddenReason hiding = HiddenReason.first(sheet.hiding(area), obstruction(row, column, area));
    if (hiding != null) {
      remove(hiding, at, stored(cell));
      return;
    }
    OfficeFill ground =
        grounds.at(row, column).stream().map(Over::value).reduce(OfficeFill.NONE, OfficeFill::or);
    CellFormatting look = look(cell, new Formula.At(sheet, row, column), ground);
    CellNumberFormat.Shown display = display(cell, look);
    if (display.hidesValue()) {
      remove(
          new HiddenReason(RemovalRule.BLANK_FORMAT, look.format().code()),
          at,
          display.text().isBlank() || !cell.isNumber() ? stored(cell) : "");
    }
    double room = 0;
    for (int i = column; look.shrinks() && i <= area.right(); i++) {
      room += sheet.width(i);
    }
    List<Over<String>> link = links.at(row, column);
    var runs = new ArrayList<FormattedRun>();
    for (FormattedRun run : runs(cell, look, display)) {
      // Shrunk to fit, each letter gets its share of the room.
      double scale =
          look.shrinks()
              ? Math.min(
                  1,
                  TextAppearance.width(
                      run.ink().points(), 0, room / Math.max(1, display.text().length())))
              : 1;
      runs.add(
          (scale < 1 ? run.withInk(run.ink().scaled(scale)) : run)
              .linkedTo(link.isEmpty() ? null : link.get(0).value()));
    }
    List<Span> spans = writer.spans(runs, look.fill().over(ground), null, at);
    if (!spans.isEmpty()) {
      shown.add(new SheetTables.Shown(area, spans, cell.isNumber()));
    }
  }

  private @Nullable HiddenReason obstruction(int row, int column, CellRange area) {
    if (area.top() != row || area.left() != column) {
      return HiddenReason.MERGED;
    }
    for (Over<OfficeFill> cover : covers.at(row, column)) {
      if (cover.area().bottom() >= area.bottom()
          && cover.area().right() >= area.right()
          && cover.value().isOpaque()) {
        return new HiddenReason(RemovalRule.COVERED, "under an opaque shape");
      }
    }
    // Text runs over into an empty neighbour, but a filled one cuts it off.
    boolean cut =
        area.right() == column
            && sheet.width(column) < Worksheet.DIGIT
            && sheet.get(row, column + 1) != null;
    return HiddenReason.when(cut, RemovalRule.CLIPPED, "a column narrower than a letter");
  }

  /** Applies conditional formats. If one that we cannot evaluate decides, the text is removed. */
  private CellFormatting look(SheetCell cell, Formula.At at, OfficeFill ground) {
    List<Over<ConditionalFormat>> found = conditions.at(at.row(), at.column());
    if (found.isEmpty()) {
      return cell.look();
    }
    List<ConditionalFormat> rules =
        found.stream()
            .map(Over::value)
            .sorted(Comparator.comparingInt(ConditionalFormat::priority))
            .toList();
    CellFormatting without = ConditionalFormat.apply(rules, cell.look(), at, false);
    if (rules.stream().allMatch(rule -> rule.test() != null)) {
      return without;
    }
    CellFormatting with = ConditionalFormat.apply(rules, cell.look(), at, true);
    if (isLegible(cell, with, ground) == isLegible(cell, without, ground)) {
      return without;
    }
    out.markVisibilityPartial();
    return isLegible(cell, with, ground) ? without : with;
  }

  private boolean isLegible(SheetCell cell, CellFormatting look, OfficeFill ground) {
    return !display(cell, look).hidesValue()
        && look.ink().hiding("", look.fill().over(ground)) == null;
  }

  private CellNumberFormat.Shown display(SheetCell cell, CellFormatting look) {
    return cell.isNumber()
        ? look.format().show(cell.number(), sheet.from1904)
        : look.format().show(cell.text());
  }

  private static List<FormattedRun> runs(
      SheetCell cell, CellFormatting look, CellNumberFormat.Shown display) {
    TextAppearance ink =
        display.colour() == null
            ? look.ink()
            : look.ink().withPaint(OfficeFill.of(display.colour()));
    if (display.hidesValue() || cell.runs().isEmpty()) {
      return List.of(FormattedRun.of(display.text(), ink));
    }
    // A colour from the number format or a condition wins over those of single runs.
    boolean overridden = !Objects.equals(ink.paint(), cell.look().ink().paint());
    boolean struckByRule = ink.style().struck() && !cell.look().ink().style().struck();
    var runs = new ArrayList<FormattedRun>();
    for (FormattedRun run : cell.runs()) {
      TextAppearance own = run.ink();
      if (struckByRule && !own.equals(TextAppearance.PLAIN)) {
        own = own.withStyle(own.style().withStruck(true));
      }
      runs.add(
          run.withInk(
              own.equals(TextAppearance.PLAIN)
                  ? ink
                  : own.paint() == null || overridden ? own.withPaint(ink.paint()) : own));
    }
    String text = cell.text();
    int start =
        cell.isNumber() || display.text().length() == text.length()
            ? -1
            : display.text().indexOf(text);
    if (start >= 0) {
      runs.add(0, FormattedRun.of(display.text().substring(0, start), ink));
      runs.add(FormattedRun.of(display.text().substring(start + text.length()), ink));
    }
    return runs;
  }

  private static String stored(SheetCell cell) {
    return cell.isNumber() ? FormulaValues.text(cell.number()) : cell.text();
  }

  private void remove(HiddenReason hiding, Place at, String text) {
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
