package dev.lazaret.fields;

import com.google.re2j.Matcher;
import dev.lazaret.fields.Line.Piece;
import dev.lazaret.payment.Folding;
import dev.lazaret.payment.Iban;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Finds values that have no label of their own. */
final class UnlabelledSearch {
  private static final Pattern COMPANY =
      Pattern.compile(
          "\\p{Lu}[\\p{L}0-9&.'-]*(?: [\\p{Lu}&0-9][\\p{L}0-9&.'-]*){0,4},? "
              + "(?i:gmbh(?: & co\\.? kg)?|ag|kg|ltd\\.?|limited|plc|llc|inc\\.?|corp\\.?|s\\.?a\\.?(?:s|r\\.?l)?\\.?|s\\.?r\\.?l\\.?|s\\.?p\\.?a\\.?|s\\.?l\\.?|[bn]\\.?v\\.?)(?=$|[ ,])");

  /** Lines that a letterhead takes. */
  private static final int LETTERHEAD = 12;

  /** A currency is the document's if it is named this many times as often as all others. */
  private static final int CLEAR_MAJORITY = 4;

  private final List<Line> lines;
  private final ValueReader reader;

  UnlabelledSearch(List<Line> lines, ValueReader reader) {
    this.lines = lines;
    this.reader = reader;
  }

  /** What the field's pattern or, for an IBAN, its type finds anywhere. */
  List<Candidate> byPattern(FieldSpec field) {
    if (field.type() == FieldType.IBAN) {
      return each(
          Rank.LABEL,
          piece ->
              Iban.findAll(piece.folded()).stream()
                  .map(Iban::number)
                  .filter(Iban::isValid)
                  .toList());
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

  /** The company that opens the document or, where the buyer is known, any other at its top. */
  List<Candidate> letterhead(String buyer) {
    var found = new ArrayList<Candidate>();
    for (int i = 0; i < Math.min(lines.size(), buyer.isEmpty() ? 1 : LETTERHEAD); i++) {
      for (Piece piece : lines.get(i).pieces()) {
        java.util.regex.Matcher name = COMPANY.matcher(piece.text());
        if (name.lookingAt()
            && (buyer.isEmpty()
                || !Folding.compact(name.group()).contains(Folding.compact(buyer)))) {
          found.add(new Candidate(name.group(), Rank.PATTERN, piece.location(), i));
        }
      }
    }
    return found;
  }

  private List<Candidate> each(Rank rank, Function<Piece, List<String>> find) {
    var found = new ArrayList<Candidate>();
    for (int i = 0; i < lines.size(); i++) {
      for (Piece piece : lines.get(i).pieces()) {
        for (String value : find.apply(piece)) {
          found.add(new Candidate(value, rank, piece.location(), i));
        }
      }
    }
    return found;
  }
}
