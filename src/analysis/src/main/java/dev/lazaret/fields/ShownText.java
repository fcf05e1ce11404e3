package dev.lazaret.fields;

import com.fasterxml.jackson.databind.JsonNode;
import dev.lazaret.error.StepDeadline;
import dev.lazaret.fields.TextLine.Piece;
import dev.lazaret.text.Folding;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * The text that a model is shown in one request, and the only way from its answer to a candidate.
 * The model only points: a text is the document's own characters, and a number or a date is what
 * Lazaret itself reads at that place. Only a choice or a yes is the model's judgement.
 */
final class ShownText {
  /** A unit or the end of a date may follow the quote within this many characters. */
  private static final int CONTEXT = 24;

  /** Words that occur more often than this point at nothing further. */
  private static final int MOST_PLACES = 20;

  private static final Pattern MARK = Pattern.compile("\\[(?:removed|masked):[^\\]]{0,80}\\]");
  private static final Pattern PLAIN_NUMBER = Pattern.compile("-?[0-9]{1,20}(?:\\.[0-9]{1,10})?");
  private static final Pattern ONE_PERIOD = Pattern.compile("[^0-9]*+[0-9]++(?:-[0-9]++)?[^0-9]*+");

  private record Placed(Piece piece, int line) {}

  private final NavigableMap<Integer, Placed> pieces = new TreeMap<>();
  private final String text;
  private final String folded;
  private final ValueReader reader;

  private ShownText(List<Placed> placed, ValueReader reader) {
    this.reader = reader;
    var joined = new StringBuilder();
    int line = -1;
    for (Placed one : placed) {
      joined.append(line < 0 ? "" : one.line() == line ? "\t" : "\n");
      pieces.put(joined.length(), one);
      joined.append(one.piece().text());
      line = one.line();
    }
    text = joined.toString();
    // No answer can match a mark, or reach across the words that it stands for.
    folded =
        MARK.matcher(Folding.fold(text)).replaceAll(mark -> "\0".repeat(mark.group().length()));
  }

  /** The body in reading order, in parts of about this many characters. */
  static List<ShownText> of(List<TextLine> lines, ValueReader reader, int characters) {
    var all = new ArrayList<Placed>();
    for (int i = 0; i < lines.size(); i++) {
      for (Piece piece : lines.get(i).pieces()) {
        if (piece.location().block() != null) {
          all.add(new Placed(piece, i));
        }
      }
    }
    all.sort(Comparator.comparing(one -> Objects.requireNonNull(one.piece().location().block())));
    var parts = new ArrayList<ShownText>();
    int start = 0;
    int length = 0;
    for (int i = 1; i <= all.size(); i++) {
      length += all.get(i - 1).piece().text().length() + 1;
      if (i == all.size()
          || (length + all.get(i).piece().text().length() > characters
              && all.get(i).line() != all.get(i - 1).line())) {
        parts.add(new ShownText(all.subList(start, i), reader));
        start = i;
        length = 0;
      }
    }
    return parts;
  }

  String text() {
    return text;
  }

  /** What the document says where the answer points, if that is the answer's value. */
  List<Candidate> confirm(FieldSpec field, JsonNode answer) {
    JsonNode claimed = answer.isObject() ? answer.path("value") : answer;
    if (!claimed.isValueNode() || claimed.isNull()) {
      return List.of();
    }
    String value = claimed.asText().strip();
    for (MatchResult quote : places(answer.path("quote").asText(value), 0, text.length())) {
      List<Candidate> found =
          switch (field.type()) {
            case TEXT, PARTY, IDENTIFIER -> words(field, value, quote);
            case AMOUNT, NUMBER -> number(field, value, quote);
            case ENUM, BOOLEAN -> judgement(field, value, quote);
            default -> parsed(field, value, quote);
          };
      if (!found.isEmpty()) {
        return found;
      }
    }
    return List.of();
  }

  /** Where the words stand, whatever their case and spacing, but never as part of a longer one. */
  private List<MatchResult> places(String words, int from, int to) {
    StepDeadline.check();
    if (words.length() > ValueReader.LONGEST_TEXT
        || words.indexOf('\0') >= 0
        || words
            .codePoints()
            .noneMatch(
                c ->
                    Character.isLetterOrDigit(c)
                        || Character.getType(c) == Character.CURRENCY_SYMBOL)) {
      return List.of();
    }
    String pattern =
        Arrays.stream(Folding.fold(words).strip().split("\\s+"))
            .map(Pattern::quote)
            .collect(Collectors.joining("\\s+"));
    return Pattern.compile(pattern)
        .matcher(folded)
        .region(from, to)
        .results()
        .filter(place -> isBoundary(place.start()) && isBoundary(place.end()))
        .limit(MOST_PLACES)
        .toList();
  }

  /** There is none inside a word, nor inside 48,000 or INV-100-2 or non-exclusive. */
  private boolean isBoundary(int at) {
    return !(isWord(at - 1) && isWord(at))
        && !(isJoint(at) && isWord(at - 1) && isWord(at + 1))
        && !(isJoint(at - 1) && isWord(at - 2) && isWord(at));
  }

  private boolean isWord(int at) {
    return at >= 0
        && at < folded.length()
        && Character.isLetterOrDigit(folded.charAt(at))
        && !Folding.unspaced(text.charAt(at));
  }

  private boolean isJoint(int at) {
    if (at < 1 || at + 1 >= folded.length()) {
      return false;
    }
    boolean beforeDigit = Character.isDigit(folded.charAt(at + 1));
    // A range of years such as 2017–2021 has a dash and no hyphen.
    return (beforeDigit ? "-._@/,':" : "-._@").indexOf(text.charAt(at)) >= 0;
  }

  private List<Candidate> words(FieldSpec field, String value, MatchResult quote) {
    return places(value, quote.start(), quote.end()).stream()
        .limit(1)
        .flatMap(
            place -> {
              String written = text.substring(place.start(), place.end()).replaceAll("\\s+", " ");
              List<String> values =
                  field.isMailAddress() ? reader.read(field, written, true) : List.of(written);
              return at(values, Rank.LABEL, place.start()).stream();
            })
        .toList();
  }

  /** Each number is read in its whole cell or line, so that a quote cannot cut off its sign. */
  private List<Candidate> number(FieldSpec field, String value, MatchResult quote) {
    var claimed = new ArrayList<BigDecimal>();
    if (PLAIN_NUMBER.matcher(value).matches()) {
      claimed.add(new BigDecimal(value));
    }
    reader.numbers().findAll(Folding.fold(value)).stream()
        .limit(1)
        .forEach(found -> claimed.addAll(found.readings()));
    int first = Objects.requireNonNull(pieces.floorKey(quote.start()));
    for (Map.Entry<Integer, Placed> entry : pieces.subMap(first, quote.end()).entrySet()) {
      int offset = entry.getKey();
      for (Numbers.Found found : reader.numbers().findAll(entry.getValue().piece().folded())) {
        if (offset + found.start() < quote.end()
            && offset + found.end() > quote.start()
            && !(found.percent() && field.type() == FieldType.AMOUNT)
            && found.readings().stream()
                .anyMatch(read -> claimed.stream().anyMatch(one -> one.compareTo(read) == 0))) {
          return at(
              found.readings().stream().map(read -> Numbers.canonical(read, field.type())).toList(),
              Rank.LABEL,
              offset);
        }
      }
    }
    return List.of();
  }

  private List<Candidate> parsed(FieldSpec field, String value, MatchResult quote) {
    var claimed = new ArrayList<>(reader.read(field, value, false));
    claimed.add(value);
    for (int start = quote.start(); start < quote.end(); start++) {
      if (!isBoundary(start) || Character.isWhitespace(text.charAt(start))) {
        continue;
      }
      List<String> read = reader.read(field, valueText(field, start), false);
      if (read.stream().anyMatch(claimed::contains)) {
        return at(read, Rank.LABEL, start);
      }
    }
    return List.of();
  }

  /** The text from a word on. That of a period ends before the next one, and keeps its unit. */
  private String valueText(FieldSpec field, int start) {
    int end = Math.min(text.length(), start + 2 * CONTEXT);
    while (!isBoundary(end)) {
      end++;
    }
    String words = text.substring(start, end).replace('\n', ' ').split("\t", 2)[0];
    Matcher period = ONE_PERIOD.matcher(words);
    return field.type() == FieldType.DAYS && period.lookingAt() ? period.group().strip() : words;
  }

  /** A choice that the quote does not spell is derived, and one that it contradicts is dropped. */
  private List<Candidate> judgement(FieldSpec field, String value, MatchResult quote) {
    boolean allowed =
        field.type() == FieldType.BOOLEAN
            ? value.equals("true") || value.equals("false")
            : field.choices().valueStream().anyMatch(choice -> choice.asText().equals(value));
    int from = quote.start();
    String before = folded.substring(Math.max(0, from - CONTEXT), from);
    List<String> spelled = reader.read(field, text.substring(from, quote.end()), false);
    if (!allowed
        || !(spelled.isEmpty() || spelled.contains(value))
        || (field.type() == FieldType.ENUM
            && Choices.isDenied(value, before + folded.substring(from, quote.end())))) {
      return List.of();
    }
    return at(List.of(value), spelled.isEmpty() ? Rank.DERIVED : Rank.LABEL, from);
  }

  private List<Candidate> at(List<String> values, Rank rank, int offset) {
    Placed placed = Objects.requireNonNull(pieces.floorEntry(offset)).getValue();
    return Candidate.of(values, rank, placed.piece().location(), placed.line());
  }
}
