package dev.lazaret.fields;

import dev.lazaret.document.Location;
import dev.lazaret.error.StepDeadline;
import dev.lazaret.fields.TextLine.Piece;
import dev.lazaret.text.Lexicon.Match;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Reads a list from the rows under its headings, over any number of pages. */
final class ItemTable {
  /** A description continues on the next line if the gap is below this many line heights. */
  private static final float WRAP_GAP = 0.7f;

  /** A gap of this many line heights ends a table without prices. */
  private static final float END_GAP = 2;

  /** The columns are judged from this many lines under the header. */
  private static final int LINES_SAMPLED = 25;

  private static final int ROWS_FOR_COLUMNS = 3;

  /** OCR reads a table's rules as bars and underscores. */
  private static final Pattern RULES = Pattern.compile("^[|_ ]+|[|_ ]+$");

  private final Profile profile;
  private final FieldSpec list;
  private final List<TextLine> lines;
  private final ValueReader reader;
  private final List<LineItem> items = new ArrayList<>();
  private final Set<Integer> used = new HashSet<>();
  private final Set<FieldSpec> headed = new HashSet<>();

  private final Map<FieldSpec, List<Candidate>> otherColumns = new HashMap<>();
  private BigDecimal sum = BigDecimal.ZERO;

  /** Whether the table may have ended, so that only a row that adds up is believed. */
  private boolean ended;

  /** The last line of the last item, or -1 once its description cannot continue. */
  private int open = -1;

  ItemTable(Profile profile, FieldSpec list, List<TextLine> lines, ValueReader reader) {
    this.profile = profile;
    this.list = list;
    this.lines = lines;
    this.reader = reader;
    ItemHeader header = null;
    int index = 0;
    while (index < lines.size()) {
      StepDeadline.check();
      Optional<ItemHeader> next = ItemHeader.at(list, lines, index);
      if (next.isPresent() && !headsSums(next.get())) {
        header = completed(next.get());
        headed.addAll(header.fields().values());
        for (int line = header.firstLine(); line <= header.lastLine(); line++) {
          used.add(line);
        }
        index = header.lastLine();
        ended = false;
        open = -1;
      } else if (header != null) {
        readRow(header, index);
      }
      index++;
    }
  }

  List<LineItem> items() {
    return items;
  }

  /** The document's values that every row repeats, as in an accounting program's export. */
  Map<FieldSpec, List<Candidate>> repeated() {
    var repeated = new HashMap<>(otherColumns);
    repeated
        .values()
        .removeIf(cells -> cells.size() != items.size() || Candidate.distinct(cells).size() != 1);
    return repeated;
  }

  /** The columns that have a heading. */
  Set<FieldSpec> headed() {
    return headed;
  }

  /** The indexes of the lines that are headings or items. */
  Set<Integer> lines() {
    return used;
  }

  /** A row of sums under the items may have a tax code and a net, but nothing that is sold. */
  private boolean headsSums(ItemHeader header) {
    return !items.isEmpty()
        && isSumRow(lines.get(header.lastLine()))
        && header.fields().values().stream()
            .map(FieldSpec::role)
            .noneMatch(role -> role == FieldRole.DESCRIPTION || role == FieldRole.QUANTITY);
  }

  /** Gives a quantity, price or amount without a known heading the one column that adds up. */
  private ItemHeader completed(ItemHeader header) {
    List<FieldSpec> missing =
        list.columns().stream()
            .filter(field -> field.role() == FieldRole.QUANTITY || ItemHeader.isPrice(field))
            .filter(field -> !header.fields().containsValue(field))
            .toList();
    if (missing.size() != 1) {
      return header;
    }
    Stream<ItemHeader> underOtherHeadings =
        IntStream.range(0, header.columns().size())
            .filter(column -> !header.fields().containsKey(column))
            .mapToObj(column -> header.with(column, missing.get(0)));
    Stream<ItemHeader> underNone =
        unheadedCells(header).stream().map(cell -> header.withColumnAt(cell, missing.get(0)));
    Map<Long, List<ItemHeader>> byRightRows =
        Stream.concat(underNone, underOtherHeadings)
            .collect(Collectors.groupingBy(this::rightRows));
    long most = byRightRows.keySet().stream().max(Long::compare).orElse(0L);
    List<ItemHeader> best = byRightRows.getOrDefault(most, List.of());
    boolean widened = !best.isEmpty() && best.get(0).columns().size() > header.columns().size();
    return most > 0 && (best.size() == 1 || widened) ? best.get(0) : header;
  }

  /** A number from each column of the first rows that has no heading above it. */
  private List<Piece> unheadedCells(ItemHeader header) {
    var cells = new ArrayList<Piece>();
    int first = header.lastLine() + 1;
    for (TextLine line : lines.subList(first, Math.min(lines.size(), first + ROWS_FOR_COLUMNS))) {
      for (Piece piece : line.pieces()) {
        if (cells.size() < header.columns().size()
            && !reader.numbers().findAll(piece.folded()).isEmpty()
            && Stream.concat(header.columns().stream(), cells.stream())
                .noneMatch(piece::sharesColumn)) {
          cells.add(piece);
        }
      }
    }
    return cells;
  }

  /** How many more of the first rows multiply exactly than don't. */
  private long rightRows(ItemHeader header) {
    int first = header.lastLine() + 1;
    return IntStream.range(first, Math.min(lines.size(), first + LINES_SAMPLED))
        .mapToObj(index -> item(header, index))
        .map(item -> new LineItem(item.cells(), List.of(), item.priceUnits(), item.line()))
        .filter(LineItem::isComplete)
        .mapToLong(item -> item.addsUp() ? 1 : -1)
        .sum();
  }

  private void readRow(ItemHeader header, int index) {
    TextLine line = lines.get(index);
    boolean hasPrices = header.fields().values().stream().anyMatch(ItemHeader::isPrice);
    ended |= lines.get(index - 1).gapTo(line) > (hasPrices ? Float.MAX_VALUE / 2 : END_GAP);
    LineItem item = item(header, index);
    boolean named = item.cells().keySet().stream().anyMatch(field -> !field.type().isNumeric());
    boolean sure =
        item.addsUp() && (named || !isSumRow(line)) && !(ended && isUnderSumHeadings(index));
    if (!sure && ((isSumRow(line) && !(named && item.isPriced())) || sumsUp(item, line))) {
      ended = true;
      open = -1;
    } else if (sure || (!ended && isRow(header, item, named, hasPrices))) {
      items.add(
          withUnit(header, named ? item.settled() : withDescriptionAbove(header, item.settled())));
      used.add(index);
      sum = sum.add(item.settled().amount().orElse(BigDecimal.ZERO));
      noteOtherColumns(header, lines.get(index), index);
      open = index;
    } else if (open >= 0
        && (line.continued() || isDirectlyUnder(lines.get(open), line))
        && continues(item)) {
      open = index;
    }
  }

  /** Where there are no positions, a new paragraph stands for a gap. */
  private static boolean isDirectlyUnder(TextLine upper, TextLine lower) {
    Location above = upper.last().location();
    return upper.gapTo(lower) < WRAP_GAP
        && (above.page() != null || Objects.equals(above.block(), lower.last().location().block()));
  }

  private boolean isUnderSumHeadings(int index) {
    TextLine above = lines.get(index - 1);
    return above.pieces().size() > 2
        && reader.numbers().findAll(above.text()).stream().allMatch(Numbers.Found::percent)
        && isSumRow(above);
  }

  /** Whether a row only gives the sum of those above it, whatever it calls that. */
  private boolean sumsUp(LineItem row, TextLine line) {
    return items.size() > 1
        && (!row.isPriced() || isSumRow(line))
        && row.amount()
            .filter(amount -> amount.signum() != 0 && amount.compareTo(sum) == 0)
            .isPresent();
  }

  private void noteOtherColumns(ItemHeader header, TextLine line, int index) {
    for (int i = 0; i < line.pieces().size(); i++) {
      int column = header.columnOf(line, i);
      if (header.fields().containsKey(column)) {
        continue;
      }
      String heading = header.columns().get(column).folded();
      Match<Label> match = profile.labels().matchAt(heading, 0, heading.length());
      if (match == null || match.end() < heading.length() - 1) {
        continue;
      }
      Piece cell = line.pieces().get(i);
      for (Label label : match.meanings()) {
        FieldSpec field = label.field();
        if (field != null && label.rank() == Rank.LABEL) {
          for (String value : reader.read(field, cell.text(), true)) {
            otherColumns
                .computeIfAbsent(field, key -> new ArrayList<>())
                .add(new Candidate(value, Rank.UNLABELLED, cell.location(), index));
          }
        }
      }
    }
  }

  private static boolean isRow(ItemHeader header, LineItem item, boolean named, boolean hasPrices) {
    if (!hasPrices) {
      return item.cells().size() >= Math.min(2, header.fields().size());
    }
    boolean hasAmounts =
        header.fields().values().stream().anyMatch(field -> field.role() == FieldRole.AMOUNT);
    boolean discount = item.amount().filter(amount -> amount.signum() < 0).isPresent();
    return item.isPriced()
        || discount
        || (named
            && !item.readings(hasAmounts ? FieldRole.AMOUNT : FieldRole.UNIT_PRICE).isEmpty());
  }

  private Map<Integer, Piece> cells(ItemHeader header, int index) {
    TextLine line = lines.get(index);
    Map<Integer, Piece> cells = new TreeMap<>();
    for (int i = 0; i < line.pieces().size(); i++) {
      cells.merge(header.columnOf(line, i), line.pieces().get(i), Piece::joinedTo);
    }
    return cells;
  }

  private LineItem item(ItemHeader header, int index) {
    Map<Integer, Piece> cells = cells(header, index);
    Map<FieldSpec, List<Candidate>> values = new LinkedHashMap<>();
    var others = new ArrayList<BigDecimal>();
    cells.forEach(
        (column, piece) -> {
          FieldSpec field = header.fields().get(column);
          List<Numbers.Found> numbers =
              field != null && field.type().isFreeText()
                  ? List.of()
                  : reader.numbers().findAll(piece.folded());
          if (field == null || field.type().isNumeric()) {
            numbers.stream()
                .skip(field == null ? 0 : 1)
                .forEach(number -> others.add(number.readings().get(0)));
          }
          List<String> read = field == null ? List.of() : read(field, piece.text());
          if (field != null && !read.isEmpty()) {
            values.put(field, Candidate.of(read, Rank.LABEL, piece.location(), index));
          }
        });
    return new LineItem(values, others, priceUnits(header, cells), index);
  }

  /** What the price's cell says, or else a column, the price's heading, the text or a remark. */
  private List<BigDecimal> priceUnits(ItemHeader header, Map<Integer, Piece> cells) {
    Map<Integer, List<BigDecimal>> bySureness = new TreeMap<>();
    cells.forEach(
        (column, cell) -> {
          FieldSpec field = header.fields().get(column);
          Piece heading = header.columns().get(column);
          if (field == null && LineUnits.headsPriceUnits(heading.folded())) {
            bySureness.put(1, LineUnits.inColumn(cell.text(), true));
          } else if (field == null && headsUnits(heading)) {
            bySureness.put(4, LineUnits.inColumn(cell.text(), false));
          } else if (field != null && field.role() == FieldRole.UNIT_PRICE) {
            bySureness.put(0, LineUnits.inPrice(cell.text()));
            bySureness.put(2, LineUnits.inPrice(heading.text()));
          } else if (field != null && field.type().isFreeText()) {
            bySureness.put(3, LineUnits.inNote(cell.folded()));
          }
        });
    return bySureness.values().stream()
        .filter(units -> !units.isEmpty())
        .findFirst()
        .orElse(reader.notedPriceUnits());
  }

  private boolean headsUnits(Piece heading) {
    Match<Label> match = list.headings().matchAt(heading.folded(), 0, heading.folded().length());
    return match != null
        && match.meanings().stream()
            .map(Label::field)
            .anyMatch(field -> field != null && field.role() == FieldRole.UNIT);
  }

  /** Adds the unit from after the quantity, or from its own column. */
  private LineItem withUnit(ItemHeader header, LineItem item) {
    var units = new ArrayList<Candidate>();
    cells(header, item.line())
        .forEach(
            (column, cell) -> {
              FieldSpec field = header.fields().get(column);
              Piece heading = header.columns().get(column);
              Optional<String> unit = Optional.empty();
              if (field == null && headsUnits(heading)) {
                unit = LineUnits.inCell(cell.text());
              } else if (field != null && field.role() == FieldRole.QUANTITY) {
                unit = LineUnits.afterQuantity(cell.text());
              }
              unit.ifPresent(
                  text -> units.add(new Candidate(text, Rank.LABEL, cell.location(), item.line())));
            });
    list.columns().stream()
        .filter(column -> column.role() == FieldRole.UNIT && !units.isEmpty())
        .forEach(column -> item.cells().put(column, units.subList(0, 1)));
    return item;
  }

  private List<String> read(FieldSpec field, String cell) {
    String clean = RULES.matcher(cell).replaceAll("");
    String text = field.role() == FieldRole.UNIT_PRICE ? LineUnits.withoutPriceUnit(clean) : clean;
    if (field.type() == FieldType.IDENTIFIER) {
      // A small number under "Item" counts the rows.
      return text.matches("[0-9]{1,2}\\.?|[^\\p{L}0-9]*") || !Identifiers.isTerse(text)
          ? List.of()
          : List.of(text);
    }
    boolean prose =
        field.type().isNumeric() && text.chars().filter(Character::isLetter).count() > 14;
    return prose ? List.of() : reader.read(field, text, true);
  }

  /** Whether a piece starts with a label of the net, the tax, the total or a sum carried over. */
  private boolean isSumRow(TextLine line) {
    for (Piece piece : line.pieces()) {
      for (Match<Label> match : profile.labels().findAll(piece.folded())) {
        boolean leading =
            piece.folded().substring(0, match.start()).chars().noneMatch(Character::isLetter);
        boolean ofSum =
            match.meanings().stream()
                .map(Label::field)
                .anyMatch(field -> field != null && field.role().isSum());
        if (leading && ofSum) {
          return true;
        }
      }
    }
    return false;
  }

  /** Adds a line that holds no numbers to the last item's text, and says whether it did. */
  private boolean continues(LineItem more) {
    if (more.cells().isEmpty()
        || more.cells().keySet().stream().anyMatch(field -> field.type().isNumeric())) {
      return false;
    }
    LineItem last = items.get(items.size() - 1);
    for (var cell : more.cells().entrySet()) {
      boolean text = cell.getKey().type().isFreeText();
      last.cells()
          .merge(
              cell.getKey(),
              cell.getValue(),
              (first, next) -> text ? extended(first, next) : first);
    }
    return true;
  }

  /** Numbers that are centred in their row stand below the first line of its text. */
  private LineItem withDescriptionAbove(ItemHeader header, LineItem item) {
    int above = item.line() - 1;
    TextLine line = lines.get(above);
    if (!used.contains(above) && line.gapTo(lines.get(item.line())) < 0) {
      item(header, above).cells().forEach(item.cells()::putIfAbsent);
    }
    return item;
  }

  private static List<Candidate> extended(List<Candidate> above, List<Candidate> below) {
    Candidate first = above.get(0);
    String text = first.value() + " " + below.get(0).value();
    return List.of(
        text.length() > ValueReader.LONGEST_TEXT
            ? first
            : new Candidate(text, first.rank(), first.location(), first.line()));
  }
}
