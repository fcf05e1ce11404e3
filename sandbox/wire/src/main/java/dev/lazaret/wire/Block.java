package dev.lazaret.wire;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonSubTypes.Type;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A piece of a document in reading order. Its text is never markup: the host writes that. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "type")
@JsonSubTypes({
  @Type(value = Block.Heading.class, name = "heading"),
  @Type(value = Block.Paragraph.class, name = "paragraph"),
  @Type(value = Block.ListItem.class, name = "list-item"),
  @Type(value = Block.Quote.class, name = "quote"),
  @Type(value = Block.Code.class, name = "code"),
  @Type(value = Block.Aside.class, name = "aside"),
  @Type(value = Block.Verbatim.class, name = "verbatim"),
  @Type(value = Block.Table.class, name = "table")
})
public sealed interface Block {
  Place place();

  /** Returns the plain text. A table's cells are separated by tabs, and its rows by line ends. */
  String text();

  /** Returns a copy in which the change is applied to the block's spans, or to each cell's. */
  Block mapSpans(UnaryOperator<List<Span>> change);

  static Paragraph paragraph(String text, Place place) {
    return new Paragraph(List.of(Span.of(text)), place);
  }

  /** Every block but a table. A line end in its text is a line break that the author made. */
  sealed interface Prose extends Block {
    List<Span> spans();

    Prose withSpans(List<Span> spans);

    @Override
    default String text() {
      return Span.join(spans());
    }

    @Override
    default Block mapSpans(UnaryOperator<List<Span>> change) {
      List<Span> changed = change.apply(spans());
      return changed.equals(spans()) ? this : withSpans(changed);
    }
  }

  /** A heading of level 1 to 6. */
  record Heading(int level, List<Span> spans, Place place) implements Prose {
    @Override
    public Prose withSpans(List<Span> newSpans) {
      return new Heading(level, newSpans, place);
    }
  }

  record Paragraph(List<Span> spans, Place place) implements Prose {
    @Override
    public Prose withSpans(List<Span> newSpans) {
      return new Paragraph(newSpans, place);
    }
  }

  /** A list item, whose depth counts from 0. An item without a number has a bullet. */
  record ListItem(int depth, @Nullable Integer number, List<Span> spans, Place place)
      implements Prose {
    @Override
    public Prose withSpans(List<Span> newSpans) {
      return new ListItem(depth, number, newSpans, place);
    }
  }

  record Quote(List<Span> spans, Place place) implements Prose {
    @Override
    public Prose withSpans(List<Span> newSpans) {
      return new Quote(newSpans, place);
    }
  }

  /** Text whose spacing matters. */
  record Code(List<Span> spans, Place place) implements Prose {
    @Override
    public Prose withSpans(List<Span> newSpans) {
      return new Code(newSpans, place);
    }
  }

  /** Text that the caller asked for with {@code --include}; the host labels it. */
  record Aside(Extra kind, List<Span> spans, Place place) implements Prose {
    @Override
    public Prose withSpans(List<Span> newSpans) {
      return new Aside(kind, newSpans, place);
    }
  }

  /**
   * A piece of a plain or JSON document. Such a document has only these blocks, and joined with
   * nothing between them they are its text.
   */
  record Verbatim(List<Span> spans, Place place) implements Prose {
    @Override
    public Prose withSpans(List<Span> newSpans) {
      return new Verbatim(newSpans, place);
    }
  }

  /**
   * A table.
   *
   * @param headed true if the file marks the first row as a header, false if that row looks like
   *     the others, and null if the reader cannot tell
   */
  record Table(List<List<Cell>> rows, Place place, @Nullable Boolean headed) implements Block {
    public Table(List<List<Cell>> rows, Place place) {
      this(rows, place, null);
    }

    public Table withRows(List<List<Cell>> newRows) {
      return new Table(newRows, place, headed);
    }

    @Override
    public String text() {
      return rows.stream()
          .map(row -> row.stream().map(Cell::text).collect(Collectors.joining("\t")))
          .collect(Collectors.joining("\n"));
    }

    @Override
    public Block mapSpans(UnaryOperator<List<Span>> change) {
      return withRows(rows.stream().map(row -> mapRow(row, change)).toList());
    }

    /** A row that stays as it was is shared, since the evidence keeps the original. */
    private static List<Cell> mapRow(List<Cell> row, UnaryOperator<List<Span>> change) {
      List<Cell> changed =
          row.stream().map(cell -> cell.withSpans(change.apply(cell.spans()))).toList();
      return changed.equals(row) ? row : PackedRow.of(changed);
    }
  }
}
