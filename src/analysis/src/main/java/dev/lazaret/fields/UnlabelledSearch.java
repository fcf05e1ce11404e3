package dev.lazaret.fields;

import com.google.re2j.Matcher;
import dev.lazaret.fields.TextLine.Piece;
import dev.lazaret.payment.Iban;
import dev.lazaret.text.Folding;
import dev.lazaret.text.Lexicon;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Finds values that have no label of their own. */
final class UnlabelledSearch {
  private static final Pattern DATE_ALONE =
      Pattern.compile(
          "[0-9./-]{8,10}|(?:[0-9]{1,2}[a-z.]{0,2} (?:de )?[a-z.]{3,10}(?: de)?|[a-z.]{3,10} [0-9]{1,2}[a-z]{0,2}),? [0-9]{4}");

  private static final Pattern IBAN_START = Pattern.compile("\\b[A-Z]{2}[0-9]{2}[A-Z0-9 ]{0,32}$");

  /** A line of another column may lie between the halves of a wrapped value. */
  private static final int LINES_TO_REST = 2;

  /** A letterhead takes at most this many lines. */
  private static final int LETTERHEAD = 12;

  /** A currency is the document's if it is named this many times as often as all others. */
  private static final int CLEAR_MAJORITY = 4;

  private final List<TextLine> lines;
  private final ValueReader reader;

  UnlabelledSearch(List<TextLine> lines, ValueReader reader) {
    this.lines = lines;
    this.reader = reader;
  }

  /** What the field's pattern or, for an IBAN, its type finds anywhere. */
  List<Candidate> byPattern(FieldSpec field) {
    if (field.type() == FieldType.IBAN) {
      return ibans();
    }
    if (field.search().isEmpty()) {
      return List.of();
    }
    return each(
        Rank.PATTERN,
        piece -> {
          var values = new ArrayList<String>();
          Matcher match = field.search().get().matcher(piece.text());
          while (match.find()) {
            String text =
                match.groupCount() > 0 && match.group(1) != null ? match.group(1) : match.group();
            values.addAll(
                field.type() == FieldType.IDENTIFIER
                    ? List.of(text)
                    : reader.read(field, text, false));
          }
          return values;
        });
  }

  /** A whole line is searched, because forms print each group of an IBAN in its own box. */
  private List<Candidate> ibans() {
    var found = new ArrayList<Candidate>();
    for (int i = 0; i < lines.size(); i++) {
      List<Piece> pieces = lines.get(i).pieces();
      String text = pieces.stream().map(Piece::folded).collect(Collectors.joining(" "));
      for (Iban iban : Iban.findAll(text)) {
        if (Iban.isValid(iban.number())) {
          found.add(
              new Candidate(
                  iban.number(), Rank.LABEL, pieceAt(pieces, iban.start()).location(), i));
        }
      }
      found.addAll(wrappedIbans(i));
    }
    return found;
  }

  /**
   * The IBANs that a narrow column breaks over two lines. Their check digits vouch for the join.
   */
  private List<Candidate> wrappedIbans(int line) {
    var found = new ArrayList<Candidate>();
    for (Piece upper : lines.get(line).pieces()) {
      if (!IBAN_START.matcher(upper.text()).find()) {
        continue;
      }
      for (TextLine next :
          lines.subList(line + 1, Math.min(lines.size(), line + 1 + LINES_TO_REST))) {
        next.pieces().stream()
            .filter(lower -> lower.sharesColumn(upper))
            .limit(1)
            .flatMap(lower -> Iban.findAll(upper.joinedTo(lower).folded()).stream())
            .filter(
                iban ->
                    iban.start() < upper.text().length()
                        && iban.end() > upper.text().length()
                        && Iban.isValid(iban.number()))
            .forEach(
                iban ->
                    found.add(new Candidate(iban.number(), Rank.LABEL, upper.location(), line)));
      }
    }
    return found;
  }

  private static Piece pieceAt(List<Piece> pieces, int offset) {
    int index = 0;
    for (int end = pieces.get(0).text().length();
        end < offset;
        end += pieces.get(index).text().length() + 1) {
      index++;
    }
    return pieces.get(index);
  }

  /** A date at the top with no words before it, and none about a date or a sum above it. */
  List<Candidate> letterDate(FieldSpec field, Lexicon<Label> labels) {
    var found = new ArrayList<Candidate>();
    for (int i = 0; i < Math.min(lines.size(), 2 * LETTERHEAD); i++) {
      TextLine line = lines.get(i);
      Piece piece = line.pieces().get(0);
      boolean announced =
          i > 0 && lines.get(i - 1).pieces().stream().anyMatch(above -> announces(above, labels));
      if (line.pieces().size() == 1 && !announced && DATE_ALONE.matcher(piece.folded()).matches()) {
        found.addAll(
            Candidate.of(
                reader.read(field, piece.text(), true), Rank.UNLABELLED, piece.location(), i));
      }
    }
    return found;
  }

  private static boolean announces(Piece above, Lexicon<Label> labels) {
    return above.text().endsWith(":")
        || labels.findAll(above.folded()).stream()
            .filter(match -> match.end() >= above.text().length() - 1)
            .flatMap(match -> match.meanings().stream())
            .map(Label::field)
            .anyMatch(field -> field == null || field.type() == FieldType.DATE);
  }

  /** The values that follow another field's, as the date does in "No. 17 of 3 May 2026". */
  List<Candidate> after(FieldSpec field, String other) {
    String words =
        field.wordsAfter().stream()
            .map(word -> Pattern.quote(Folding.fold(word)))
            .collect(Collectors.joining("|"));
    Pattern link =
        Pattern.compile(Pattern.quote(Folding.fold(other)) + "[ ,]+(?:" + words + ")[ :]+");
    var found = new ArrayList<Candidate>();
    for (int i = 0; i < lines.size(); i++) {
      String text = lines.get(i).text();
      java.util.regex.Matcher match = link.matcher(text.contains(other) ? Folding.fold(text) : "");
      if (match.find()) {
        for (String value : reader.read(field, text.substring(match.end()), false)) {
          found.add(new Candidate(value, Rank.LABEL, lines.get(i).pieces().get(0).location(), i));
        }
      }
    }
    return found;
  }

  /** The currencies on the total's line or, with none there, all over the document. */
  List<Candidate> currencies(int totalLine) {
    List<Candidate> all = each(Rank.PATTERN, piece -> reader.currencies().findAll(piece.text()));
    List<Candidate> atTotal = all.stream().filter(one -> one.line() == totalLine).toList();
    if (Candidate.distinct(atTotal).size() == 1) {
      return atTotal;
    }
    Map<String, Long> counts =
        all.stream().collect(Collectors.groupingBy(Candidate::value, Collectors.counting()));
    List<Candidate> prevailing =
        all.stream()
            .filter(
                one ->
                    counts.getOrDefault(one.value(), 0L) * (CLEAR_MAJORITY + 1)
                        >= (long) all.size() * CLEAR_MAJORITY)
            .toList();
    return prevailing.isEmpty() ? all : prevailing;
  }

  private List<Candidate> each(Rank rank, Function<Piece, List<String>> find) {
    var found = new ArrayList<Candidate>();
    for (int i = 0; i < lines.size(); i++) {
      for (Piece piece : lines.get(i).pieces()) {
        found.addAll(Candidate.of(find.apply(piece), rank, piece.location(), i));
      }
    }
    return found;
  }
}
