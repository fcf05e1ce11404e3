package dev.lazaret.fields;

import dev.lazaret.document.Location;
import dev.lazaret.fields.LabelledAmounts.Amount;
import dev.lazaret.fields.Line.Piece;
import dev.lazaret.payment.Lexicon;
import dev.lazaret.payment.Lexicon.Match;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** Finds each label of a profile, and reads the value after it, beside it or below it. */
final class LabelSearch {
  /** Blank space between a label and the value below it, in line heights. */
  private static final float DEEPEST = 2.2f;

  /** Lines of other columns may lie between a label and the value below it. */
  private static final int LINES_BELOW = 8;

  /** Points beyond which text beside a label may well belong to another column. */
  private static final float FAR = 110;

  /** A word before a label changes its meaning, as in "Delivery date" and "Total incl. 19% VAT". */
  private static final Pattern WORD_BEFORE =
      Pattern.compile("\\p{L}(?:[ ('-]*|\\. ?|[. (]*[0-9.,]+ ?% ?)$");

  private static final Pattern SENTENCE_END =
      Pattern.compile("\\p{L}{6}\\. $|[0-9]\\p{L}{0,2} $|(?:eur|usd|gbp|chf) $| - $");
  private static final Pattern NOTHING = Pattern.compile("(?:[^\\p{L}0-9(]|\\([^)]*\\)){0,60}");

  private final Lexicon<Label> labels;
  private final List<Line> lines;
  private final ValueReader reader;
  private final LabelledAmounts amounts;
  private final Map<FieldSpec, List<Candidate>> found = new HashMap<>();

  /** Where a label stands. */
  private record Spot(
      int line, Piece label, Piece rest, List<Piece> further, boolean lastOfPiece) {}

  private LabelSearch(Lexicon<Label> labels, List<Line> lines, ValueReader reader) {
    this.labels = labels;
    this.lines = lines;
    this.reader = reader;
    amounts = new LabelledAmounts(reader.numbers());
  }

  /** The candidates for each field, from all lines but those of the item tables. */
  static Map<FieldSpec, List<Candidate>> find(
      Profile profile, List<Line> lines, Set<Integer> itemLines, ValueReader reader) {
    var search = new LabelSearch(profile.labels(), lines, reader);
    for (int line = 0; line < lines.size(); line++) {
      for (int piece = 0;
          !itemLines.contains(line) && piece < lines.get(line).pieces().size();
          piece++) {
        search.searchPiece(line, piece);
      }
    }
    return search.found;
  }

  private void searchPiece(int line, int index) {
    List<Piece> row = lines.get(line).pieces();
    Piece piece = row.get(index);
    String text = piece.folded();
    List<Match<Label>> matches = withoutTranslations(labels.findAll(text), text);
    for (int i = 0; i < matches.size(); i++) {
      Match<Label> match = matches.get(i);
      int end = Math.min(text.length(), match.end() + ValueReader.LONGEST_TEXT);
      for (int next = i + 1; next < matches.size() && matches.get(next).start() < end; next++) {
        boolean apart =
            !NOTHING.matcher(text).region(match.end(), matches.get(next).start()).matches();
        if (apart && hasColon(text, matches.get(next).end())) {
          end = matches.get(next).start();
        }
      }
      String before = text.substring(Math.max(0, match.start() - 16), match.start());
      boolean inSentence =
          WORD_BEFORE.matcher(before).find() && !SENTENCE_END.matcher(before).find();
      List<Piece> further =
          end < text.length() ? List.of() : row.subList(index + 1, Math.min(row.size(), index + 9));
      Piece label =
          match.start() == 0 && matches.size() == 1
              ? piece
              : piece.part(match.start(), match.end());
      var spot = new Spot(line, label, piece.part(match.end(), end), further, end == text.length());
      for (Label meaning : match.meanings()) {
        FieldSpec field = meaning.field();
        boolean full = meaning.rank().compareTo(Rank.LABEL) <= 0;
        if (field != null && (full || !inSentence)) {
          Rank rank =
              inSentence && meaning.rank() == Rank.LABEL ? Rank.IN_SENTENCE : meaning.rank();
          if (field.type() == FieldType.AMOUNT) {
            readAmount(field, rank, spot);
          } else {
            readValue(field, rank, spot);
          }
        }
      }
    }
  }

  /** Makes one label of two such as "Rechnungsdatum / Invoice date". */
  private static List<Match<Label>> withoutTranslations(List<Match<Label>> matches, String text) {
    var joined = new ArrayList<Match<Label>>();
    for (Match<Label> match : matches) {
      Match<Label> last = joined.isEmpty() ? null : joined.get(joined.size() - 1);
      boolean slash =
          last != null
              && match.start() - last.end() <= 4
              && text.substring(last.end(), match.start()).matches("\\.? ?/ ?");
      if (last != null
          && slash
          && last.meanings().stream()
              .anyMatch(
                  one ->
                      match.meanings().stream().anyMatch(other -> one.field() == other.field()))) {
        joined.set(joined.size() - 1, new Match<>(last.start(), match.end(), last.meanings()));
      } else {
        joined.add(match);
      }
    }
    return joined;
  }

  private void readAmount(FieldSpec field, Rank rank, Spot spot) {
    var row = new ArrayList<>(List.of(spot.rest()));
    row.addAll(spot.further());
    Optional<Amount> amount = amounts.beside(row, rank == Rank.LABEL || rank == Rank.IN_SENTENCE);
    Rank sure = rank;
    boolean bare =
        NOTHING.matcher(Currencies.MARK.matcher(spot.rest().folded()).replaceAll("")).matches();
    if (amount.isEmpty() && bare && rank != Rank.IN_SENTENCE) {
      amount = amounts.below(column(spot)).filter(Amount::likeMoney);
      // A bare "Total" over a number may head the column of a table that was not recognised.
      sure =
          rank == Rank.WEAK_LABEL && lines.get(spot.line()).pieces().size() > 1
              ? Rank.PATTERN
              : rank;
    }
    if (amount.isPresent()
        && (amount.get().likeMoney()
            || field.role() != Role.TAX
            || amount.get().readings().get(0).precision() < 7)) {
      List<String> values =
          amount.get().readings().stream()
              .map(value -> Numbers.canonical(value, field.type()))
              .toList();
      add(
          field,
          values,
          amount.get().likeMoney() ? sure : Rank.DOUBTFUL,
          amount.get().piece(),
          spot);
    }
  }

  private void readValue(FieldSpec field, Rank rank, Spot spot) {
    String rest = spot.rest().text();
    boolean code = field.type() == FieldType.IDENTIFIER || field.type() == FieldType.VAT_ID;
    if (!NOTHING.matcher(code ? Identifiers.afterLeadIn(rest) : rest).matches()) {
      // "Customer service" and "Payment terms apply" announce no text.
      boolean announced =
          hasColon(rest, 0)
              || (field.type() == FieldType.TEXT
                  && rank == Rank.LABEL
                  && rest.matches(".*[0-9].*"));
      if (announced || !field.type().isFreeText()) {
        boolean weak =
            rank != Rank.LABEL
                && rank != Rank.IN_SENTENCE
                && Identifiers.afterLeadIn(rest).equals(rest.strip());
        String text =
            field.type().isFreeText() || field.type() == FieldType.DAYS
                ? rest.split("(?<=\\p{L}{4})\\. ", 2)[0]
                : rest;
        add(
            field,
            reader.read(
                field,
                text,
                weak
                    && field.type() == FieldType.IDENTIFIER
                    && rest.strip().matches("[0-9]{1,3} .*")),
            rank,
            spot.rest(),
            spot);
      }
      return;
    }
    if (!spot.lastOfPiece() || (rank == Rank.IN_SENTENCE && field.type().isFreeText())) {
      return;
    }
    Optional<Piece> beside =
        spot.further().stream()
            .filter(piece -> !NOTHING.matcher(piece.text()).matches())
            .findFirst();
    List<String> besideValues = beside.map(piece -> readApart(field, piece)).orElse(List.of());
    boolean far = beside.isPresent() && beside.get().left() - spot.rest().right() > FAR;
    if (besideValues.isEmpty() || far) {
      for (Piece below :
          column(spot).stream().limit(field.type() == FieldType.PARTY ? 3 : 1).toList()) {
        List<String> values = hasOwnLabel(below, spot) ? List.of() : readApart(field, below);
        if (!values.isEmpty()) {
          add(field, values, rank, below, spot);
          return;
        }
      }
    }
    beside.ifPresent(piece -> add(field, besideValues, rank, piece, spot));
  }

  private List<String> readApart(FieldSpec field, Piece piece) {
    String text = piece.folded();
    Match<Label> label =
        Character.isLetter(text.charAt(0)) ? labels.matchAt(text, 0, text.length()) : null;
    boolean isLabel =
        text.endsWith(":")
            || (label != null && (label.end() >= text.length() - 2 || hasColon(text, label.end())));
    return isLabel && (field.type().isFreeText() || field.type() == FieldType.DAYS)
        ? List.of()
        : reader.read(field, piece.text(), true);
  }

  /** Whether a piece below one label is the value of another, directly to its left. */
  private boolean hasOwnLabel(Piece below, Spot spot) {
    for (Line line : linesBelow(spot)) {
      int index = line.pieces().indexOf(below);
      if (index > 0) {
        Piece left = line.pieces().get(index - 1);
        return left.text().endsWith(":") && below.left() - left.right() < FAR;
      }
    }
    return false;
  }

  /** The pieces that follow each other under a label. */
  private List<Piece> column(Spot spot) {
    var column = new ArrayList<Piece>();
    Line last = lines.get(spot.line());
    Piece label = spot.label();
    for (Line line : linesBelow(spot)) {
      if (last.gapTo(line) > (column.isEmpty() ? DEEPEST : DEEPEST / 2)) {
        break;
      }
      Optional<Piece> under =
          line.pieces().stream()
              .filter(piece -> piece.overlap(label.left(), label.right()) > 0)
              .max(Comparator.comparingDouble(piece -> piece.overlap(label.left(), label.right())));
      if (under.isPresent()) {
        column.add(under.get());
        last = line;
      }
    }
    return column;
  }

  private List<Line> linesBelow(Spot spot) {
    return lines.subList(spot.line() + 1, Math.min(lines.size(), spot.line() + 1 + LINES_BELOW));
  }

  private static boolean hasColon(String text, int from) {
    int colon = text.indexOf(':', from);
    return colon >= 0 && colon - from <= 2;
  }

  private void add(FieldSpec field, List<String> values, Rank rank, Piece piece, Spot spot) {
    boolean title = piece.location().part() == Location.Part.TITLE;
    for (String value : values) {
      found
          .computeIfAbsent(field, key -> new ArrayList<>())
          .add(
              new Candidate(
                  value,
                  title && rank != Rank.EXCLUDED ? Rank.DOUBTFUL : rank,
                  piece.location(),
                  spot.line()));
    }
  }
}
