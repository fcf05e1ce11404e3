package dev.lazaret.worker.office;

import dev.lazaret.wire.Block;
import dev.lazaret.wire.Cell;
import dev.lazaret.wire.Extra;
import dev.lazaret.wire.Place;
import dev.lazaret.wire.RemovalRule;
import dev.lazaret.wire.Span;
import dev.lazaret.wire.SpanStyle;
import dev.lazaret.worker.ReadingBuilder;
import dev.lazaret.worker.SymbolFonts;
import dev.lazaret.worker.office.OfficeContent.Aside;
import dev.lazaret.worker.office.OfficeContent.Group;
import dev.lazaret.worker.office.OfficeContent.Table;
import dev.lazaret.worker.office.OfficeContent.TableCell;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Judges each run of a {@link OfficeContent} against what is behind it, and delivers or removes it.
 */
public final class OfficeContentWriter {
  private record Surroundings(OfficeFill behind, @Nullable HiddenReason hiding, Place place) {}

  private final ReadingBuilder out;
  private final List<List<OfficeContent>> notes = new ArrayList<>();
  private final Set<String> written = new HashSet<>();
  private final OfficePictures pictures;
  private int notesWritten;
  private boolean picturesMayBeCovered;

  public OfficeContentWriter(ReadingBuilder out) {
    this.out = out;
    pictures = new OfficePictures(out);
  }

  /** Says that shapes float in front of the text, where they may cover a part of any picture. */
  public void picturesMayBeCovered() {
    picturesMayBeCovered = true;
  }

  public void write(List<OfficeContent> contents, OfficeFill behind, Place place) {
    walk(contents, new Surroundings(behind, null, place), out::add);
  }

  /** Writes what repeats from page to page, such as a header, the first time only. */
  public void writeOnce(List<OfficeContent> contents, OfficeFill behind, Place place) {
    walk(
        contents,
        new Surroundings(behind, null, place),
        block -> {
          if (written.add(block.text())) {
            out.add(block);
          }
        });
  }

  /** Writes the footnotes whose marks have been delivered. */
  public void writeNotes(OfficeFill behind) {
    // Marks inside these notes are not followed, so that a note cannot call itself for ever.
    for (int last = notes.size(); notesWritten < last; ) {
      List<OfficeContent> note = notes.get(notesWritten++);
      var spans = new ArrayList<>(inline(note, new Surroundings(behind, null, Place.NOWHERE)));
      if (!spans.isEmpty()) {
        spans.add(0, Span.of("[" + notesWritten + "] "));
        out.add(new Block.Paragraph(spans, Place.NOWHERE));
      }
    }
  }

  /** Returns the runs that can be read. The others are recorded as removals. */
  public List<Span> spans(
      List<FormattedRun> runs, OfficeFill behind, @Nullable HiddenReason hiding, Place place) {
    var line = new RunJoiner(out, place);
    for (FormattedRun run : runs) {
      HiddenReason reason = HiddenReason.first(hiding, run.hiding());
      if (!run.note().isEmpty()) {
        if (reason == null) {
          notes.add(run.note());
          line.show("[" + notes.size() + "]", null, SpanStyle.of(0, run.ink().style().struck()));
        } else {
          walk(run.note(), new Surroundings(behind, reason, place), block -> {});
        }
        continue;
      }
      if (reason == null && !run.text().isBlank()) {
        reason = run.ink().hiding(run.text(), run.ground().over(behind));
      }
      if (reason == null) {
        line.show(SymbolFonts.asDrawn(run.ink().font(), run.text()), run.link(), run.ink().style());
      } else {
        line.hide(run.text(), reason);
      }
    }
    return line.finish();
  }

  private void walk(List<OfficeContent> contents, Surroundings around, Consumer<Block> sink) {
    for (OfficeContent piece : contents) {
      if (piece instanceof OfficeContent.Paragraph paragraph) {
        List<Span> spans =
            spans(paragraph.runs(), around.behind(), around.hiding(), around.place());
        if (!spans.isEmpty()) {
          sink.accept(paragraph.role().block(spans, around.place()));
        }
      } else if (piece instanceof Group group && isUnfolded(group)) {
        walk(
            group.content(),
            around,
            block ->
                sink.accept(
                    new Block.Aside(
                        Extra.COLLAPSED,
                        block instanceof Block.Prose prose
                            ? prose.spans()
                            : lines((Block.Table) block, "\t"),
                        block.place())));
      } else if (piece instanceof Group group) {
        HiddenReason hiding = HiddenReason.first(around.hiding(), group.hiding());
        walk(
            group.content(),
            new Surroundings(group.fill().over(around.behind()), hiding, around.place()),
            sink);
      } else if (piece instanceof Table table) {
        table(table, around, sink);
      } else if (piece instanceof OfficeContent.Floating floating) {
        floating.shapes().forEach(shape -> walk(List.of(shape.alone()), around, sink));
      } else if (piece instanceof OfficeContent.Picture picture && around.hiding() == null) {
        pictures.read(picture, picturesMayBeCovered, around.place()).forEach(sink);
      } else if (piece instanceof Aside aside) {
        aside(aside, around);
      } else if (piece instanceof OfficeContent.Omitted omitted) {
        out.remove(omitted.rule(), around.place(), omitted.text(), omitted.cause());
      } else if (piece instanceof OfficeContent.Doubt && around.hiding() == null) {
        out.markVisibilityPartial();
      }
    }
  }

  private boolean isUnfolded(Group group) {
    return group.hiding() != null
        && group.hiding().rule() == RemovalRule.COLLAPSED
        && out.includes(Extra.COLLAPSED);
  }

  private void aside(Aside aside, Surroundings around) {
    HiddenReason hiding = around.hiding();
    if (hiding == null) {
      out.extra(aside.kind(), around.place(), aside.text().strip(), aside.kind().code());
    } else {
      out.remove(hiding.rule(), around.place(), aside.text().strip(), hiding.cause());
    }
  }

  private void table(Table table, Surroundings around, Consumer<Block> sink) {
    if (table.rows().stream().allMatch(row -> row.size() <= 1)) {
      // A table with a single column is only a frame, so its cells become paragraphs.
      table.rows().forEach(row -> row.forEach(cell -> walk(List.of(cell.content()), around, sink)));
      return;
    }
    var rows = new ArrayList<List<Cell>>();
    int mergedUntil = 0;
    for (List<TableCell> row : table.rows()) {
      var cells = new ArrayList<Cell>();
      for (TableCell cell : row) {
        cells.add(new Cell(inline(List.of(cell.content()), around), cell.columns(), cell.rows()));
        mergedUntil = Math.max(mergedUntil, cell.rows() > 1 ? rows.size() + cell.rows() : 0);
      }
      if (rows.size() < mergedUntil || cells.stream().anyMatch(cell -> !cell.spans().isEmpty())) {
        rows.add(cells);
      }
    }
    if (rows.stream().flatMap(List::stream).anyMatch(cell -> !cell.spans().isEmpty())) {
      sink.accept(new Block.Table(rows, around.place(), headed(table)));
    }
  }

  /** A first row that is formatted unlike the second may be a header, though it is not marked. */
  private static @Nullable Boolean headed(Table table) {
    if (table.headed()) {
      return true;
    }
    long looks =
        table.rows().stream()
            .filter(row -> !row.isEmpty())
            .limit(2)
            .map(row -> look(row.get(0).content()).toList())
            .distinct()
            .count();
    return looks > 1 ? null : Boolean.FALSE;
  }

  /** Returns the fills around a cell's first words, and how those are drawn. */
  private static Stream<Object> look(OfficeContent content) {
    if (content instanceof Group group) {
      return Stream.concat(
          Stream.of(group.fill()),
          group.content().stream().limit(1).flatMap(OfficeContentWriter::look));
    }
    return content instanceof OfficeContent.Paragraph paragraph
        ? paragraph.runs().stream()
            .filter(run -> !run.text().isBlank())
            .limit(1)
            .map(FormattedRun::ink)
        : Stream.empty();
  }

  /** Returns the content as the lines of one cell or note. */
  private List<Span> inline(List<OfficeContent> contents, Surroundings around) {
    var spans = new ArrayList<Span>();
    walk(
        contents,
        around,
        block -> {
          if (block instanceof Block.Table table) {
            append(spans, "\n", lines(table, "; "));
          } else if (block instanceof Block.Prose prose) {
            var line = new ArrayList<>(prose.spans());
            if (prose instanceof Block.ListItem item) {
              line.add(0, Span.of(item.number() == null ? "• " : item.number() + ". "));
            }
            append(spans, "\n", line);
          }
        });
    return spans;
  }

  private static List<Span> lines(Block.Table table, String betweenCells) {
    var spans = new ArrayList<Span>();
    for (List<Cell> row : table.rows()) {
      for (int i = 0; i < row.size(); i++) {
        append(spans, i == 0 ? "\n" : betweenCells, row.get(i).spans());
      }
    }
    return spans;
  }

  private static void append(List<Span> spans, String separator, List<Span> more) {
    if (!spans.isEmpty() && !more.isEmpty()) {
      spans.add(Span.of(separator));
    }
    spans.addAll(more);
  }
}
