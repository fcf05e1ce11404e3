package dev.lazaret.fields;

import dev.lazaret.fields.TextLine.Piece;
import dev.lazaret.text.Lexicon.Match;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/**
 * The headings of a list's table.
 *
 * @param fields the field of each column that has one, by the column's index
 */
record ItemHeader(
    int firstLine, int lastLine, List<Piece> columns, Map<Integer, FieldSpec> fields) {
  /** A wrapped heading may take this many lines above and below the one that is recognised. */
  private static final int WRAPPED = 2;

  private static final int LONGEST_HEADING = 60;
  private static final int MOST_COLUMNS = 40;

  /** This many lines under a heading show whether it spans two columns. */
  private static final int ROWS_SAMPLED = 5;

  private static final Pattern VALUE =
      Pattern.compile("[0-9][.,/-][0-9]{2}(?! ?%)|^[^\\p{L}]*[0-9][^\\p{L}%]*$|: *\\S");

  private static final Pattern BETWEEN_HEADINGS = Pattern.compile("[-. ]*[%€$£]? ");

  private record Claim(int column, FieldSpec field, Rank rank) {}

  /** The header that has at least two of the list's headings on this line. */
  static Optional<ItemHeader> at(FieldSpec list, List<TextLine> lines, int index) {
    TextLine line = lines.get(index);
    if (line.pieces().size() > MOST_COLUMNS || !couldHead(line)) {
      return Optional.empty();
    }
    List<Piece> columns = new ArrayList<>();
    List<TextLine> below =
        lines.subList(index + 1, Math.min(lines.size(), index + 1 + ROWS_SAMPLED));
    line.pieces().forEach(piece -> columns.addAll(split(list, piece, below)));
    if (assign(list, columns).size() < Math.min(2, list.columns().size())) {
      return Optional.empty();
    }
    int first = index;
    while (first > 0
        && index - first < WRAPPED
        && wraps(lines.get(first - 1), lines.get(first), lines.get(first - 1), columns)) {
      first--;
      stack(columns, lines.get(first), true);
    }
    int last = index;
    while (last + 1 < lines.size()
        && last - index < WRAPPED
        && wraps(lines.get(last), lines.get(last + 1), lines.get(last + 1), columns)) {
      last++;
      stack(columns, lines.get(last), false);
    }
    columns.sort(Comparator.comparingDouble(Piece::left));
    Map<Integer, FieldSpec> fields = assign(list, columns);
    // A tax summary has amounts alone, and a delivery note's table has none.
    boolean priced =
        list.columns().stream().noneMatch(ItemHeader::isPrice)
            || fields.values().stream().anyMatch(ItemHeader::isPrice);
    boolean named = fields.values().stream().anyMatch(field -> !isPrice(field));
    return priced && named
        ? Optional.of(new ItemHeader(first, last, columns, fields))
        : Optional.empty();
  }

  static boolean isPrice(FieldSpec field) {
    return field.role() == FieldRole.AMOUNT || field.role() == FieldRole.UNIT_PRICE;
  }

  /** A copy in which the field has this column and no other. */
  ItemHeader with(int column, FieldSpec field) {
    var changed = new HashMap<>(fields);
    changed.values().remove(field);
    changed.put(column, field);
    return new ItemHeader(firstLine, lastLine, columns, changed);
  }

  /** A copy with a column for the field where the cell stands, whose heading was lost. */
  ItemHeader withColumnAt(Piece cell, FieldSpec field) {
    int index = (int) columns.stream().filter(column -> column.left() < cell.left()).count();
    var wider = new ArrayList<>(columns);
    wider.add(index, Piece.of("?", cell.left(), cell.right(), cell.location()));
    var moved = new HashMap<>(Map.of(index, field));
    fields.forEach((column, other) -> moved.put(column < index ? column : column + 1, other));
    return new ItemHeader(firstLine, lastLine, wider, moved);
  }

  /** The column of each piece: in order if the row is full, or else the one it lies nearest to. */
  int columnOf(TextLine line, int index) {
    if (line.pieces().size() == columns.size()) {
      return index;
    }
    Piece piece = line.pieces().get(index);
    boolean words =
        piece.text().chars().filter(Character::isLetter).count() > piece.text().length() / 2;
    int best = 0;
    float bestFit = -Float.MAX_VALUE;
    for (int i = 0; i < columns.size(); i++) {
      float fit = piece.overlap(columns.get(i).left(), columns.get(i).right());
      FieldSpec field = fields.get(i);
      if (words && fit > 0 && field != null && field.type().isFreeText()) {
        return i;
      }
      if (fit > bestFit) {
        best = i;
        bestFit = fit;
      }
    }
    return best;
  }

  private static boolean couldHead(TextLine line) {
    return line.pieces().stream()
        .allMatch(
            piece ->
                piece.text().length() <= LONGEST_HEADING
                    && !VALUE.matcher(withoutPriceUnit(piece)).find());
  }

  /** The number in "Price per 1,000" is no value. */
  private static String withoutPriceUnit(Piece piece) {
    String text = piece.text();
    return Character.isDigit(text.charAt(0)) ? text : LineUnits.withoutPriceUnit(text);
  }

  private static boolean wraps(
      TextLine upper, TextLine lower, TextLine added, List<Piece> columns) {
    boolean drawn = upper.height() != TextLine.HEIGHT;
    boolean close =
        lower.continued()
            || (drawn && upper.gapTo(lower) < (added.pieces().size() > 1 ? 0.8f : 0.4f));
    return close
        && couldHead(added)
        && added.pieces().stream()
            .allMatch(
                piece ->
                    piece.text().length() < LONGEST_HEADING / 3
                        && columns.stream().filter(piece::sharesColumn).count() <= 1);
  }

  private static void stack(List<Piece> columns, TextLine line, boolean above) {
    for (Piece piece : line.pieces()) {
      Optional<Piece> same = columns.stream().filter(piece::sharesColumn).findFirst();
      if (same.isEmpty()) {
        columns.add(piece);
      } else {
        Piece column = same.get();
        String text =
            above ? piece.text() + " " + column.text() : column.text() + " " + piece.text();
        columns.set(
            columns.indexOf(column),
            Piece.of(
                text,
                Math.min(piece.left(), column.left()),
                Math.max(piece.right(), column.right()),
                column.location()));
      }
    }
  }

  /** Splits headings that are printed with only a word space between them. */
  private static List<Piece> split(FieldSpec list, Piece piece, List<TextLine> below) {
    List<Match<Label>> matches = list.headings().findAll(piece.folded());
    if (matches.size() < 2 || piece.location().row() != null) {
      return List.of(piece);
    }
    var parts = new ArrayList<Piece>();
    int start = 0;
    for (int i = 1; i < matches.size(); i++) {
      int next = matches.get(i).start();
      String between = piece.text().substring(matches.get(i - 1).end(), next);
      if (BETWEEN_HEADINGS.matcher(between).matches()
          && Character.isUpperCase(piece.text().charAt(next))) {
        parts.add(piece.part(start, next - 1));
        start = next;
      }
    }
    parts.add(piece.part(start, piece.text().length()));
    boolean overColumns =
        below.stream()
            .anyMatch(
                row -> row.pieces().stream().filter(piece::sharesColumn).count() >= parts.size());
    int covered = matches.stream().mapToInt(match -> match.end() - match.start() + 1).sum();
    long fields =
        matches.stream()
            .map(match -> match.meanings().get(0).field())
            .filter(field -> field != null && field.type().isNumeric())
            .distinct()
            .count();
    boolean numbersOnly = covered >= piece.text().length() - 1 && fields >= 2;
    return overColumns || numbersOnly ? parts : List.of(piece);
  }

  /** Gives each field its best-ranked column: of equals the first, and for the amount the last. */
  private static Map<Integer, FieldSpec> assign(FieldSpec list, List<Piece> columns) {
    var claims = new ArrayList<Claim>();
    for (int i = 0; i < columns.size(); i++) {
      String text = columns.get(i).folded();
      List<Match<Label>> matches = list.headings().findAll(text);
      if (!matches.isEmpty()) {
        Match<Label> first = matches.get(0);
        for (Label label : first.meanings()) {
          if (label.field() != null
              && label.field().role() != FieldRole.UNIT
              && (label.rank() == Rank.LABEL || first.start() <= 1)) {
            claims.add(new Claim(i, label.field(), label.rank()));
          }
        }
      }
    }
    // Beside a price, "Price unit" says for how many it is.
    Predicate<Claim> ofUnits =
        claim -> LineUnits.headsPriceUnits(columns.get(claim.column()).folded());
    if (claims.stream()
        .anyMatch(claim -> claim.field().role() == FieldRole.UNIT_PRICE && !ofUnits.test(claim))) {
      claims.removeIf(ofUnits);
    }
    claims.sort(
        Comparator.comparing(Claim::rank)
            .thenComparing(
                claim ->
                    claim.field().role() == FieldRole.AMOUNT ? -claim.column() : claim.column()));
    var fields = new HashMap<Integer, FieldSpec>();
    for (Claim claim : claims) {
      if (!fields.containsValue(claim.field())) {
        fields.putIfAbsent(claim.column(), claim.field());
      }
    }
    return fields;
  }
}
