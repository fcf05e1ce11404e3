package dev.lazaret.fields;

import dev.lazaret.document.Location;
import dev.lazaret.error.StepDeadline;
import dev.lazaret.fields.LabelledAmounts.Amount;
import dev.lazaret.fields.TextLine.Piece;
import dev.lazaret.text.Lexicon;
import dev.lazaret.text.Lexicon.Match;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds each label of a profile, and reads the value after it, beside it or below it. */
final class LabelSearch {
  /** A value may be this many line heights below its label. */
  private static final float DEEPEST = 2.2f;

  /** Lines of other columns may lie between a label and the value below it. */
  private static final int LINES_BELOW = 8;

  /** Text more than this many points from a label may belong to another column. */
  private static final float FAR = 110;

  /** A word before a label changes its meaning, as in "Delivery date" and "Total incl. 19% VAT". */
  private static final Pattern WORD_BEFORE =
      Pattern.compile("\\p{L}(?:[ ('-]*|\\. ?|[. (]*[0-9.,]+ ?% ?)$");

  private static final Pattern SENTENCE_END =
      Pattern.compile("\\p{L}{6}\\. $|[0-9]\\p{L}{0,2} $|(?:eur|usd|gbp|chf) $| - $");
  private static final Pattern NOTHING = Pattern.compile("(?:[^\\p{L}0-9(]|\\([^)]*\\)){0,60}");

  private static final Pattern ARTICLE =
      Pattern.compile("\\b(?:the|a|der|den|die|le|un|el|il|het) $");
  private static final Pattern OURS =
      Pattern.compile(
          "\\b(?:our|attached|enclosed|here is|find|anbei|ci-joint|unsere?|notre|nuestr[ao]|nostr[ao]|onze|your|ihre|votre|su|uw) $");

  /** The start of a code such as "INV-100", which is no label. */
  private static final Pattern CODE_PREFIX = Pattern.compile("[a-z]{1,3}[-/_][0-9]");

  /** Words that end a label, as in "Issue date of the invoice:". */
  private static final Pattern LABEL_TAIL = Pattern.compile("^ [\\p{L} ']{1,20}:");

  /** What makes a day the last for a discount, as in "by 3 May with 2% off". */
  private static final Pattern DISCOUNT_AFTER_DATE =
      Pattern.compile(
          "[^0-9]{0,12}(?:[0-9]{1,2}[ ./-]{1,2}(?:[0-9]{1,2}|\\p{L}+)|\\p{L}+ [0-9]{1,2})[ ,./-]{1,2}[0-9]{2,4}"
              + "[ ,:(]+(?:(?:mit|abzgl|abzuglich|unter abzug von|with|less|avec|con|met)\\.? )?(?:[0-9.,]+ ?% ?)?(?:skonto|discount|escompte|descuento|sconto|korting)");

  /** Each line of a wrapped label has at most this many characters. */
  private static final int LONGEST_HALF = 20;

  private static final int MOST_COLUMNS = 40;

  private static final Pattern RATE = Pattern.compile("[0-9][0-9.,]{0,5} ?%");
  private static final Pattern SLASH = Pattern.compile("\\.? ?/ ?");

  /** The name is within this many lines under "Seller", as a number and a GLN may come first. */
  private static final int LINES_TO_NAME = 4;

  private static final Pattern NAME_LABEL =
      Pattern.compile("(?:name|company|firma|nom|nombre|nome|naam|razon social|denominazione) ?:");

  /** In a credit note, these labels may cite the invoice that it amends. */
  private static final Pattern INVOICE_LABEL =
      Pattern.compile(
          "(?!.*(?:credit|avoir|korrektur|storno|rectific)).*(?:\\binv|rechn|\\bre-|\\brg-|fact|fatt).*");

  private static final Pattern CITING =
      Pattern.compile(
          "\\b(?:against|for|to|re|related|ref|zur?|bezug|sur|a la|alla|rif|op|voor)\\b\\P{L}*(?:\\p{L}{2,6} )?$");

  private final Profile profile;
  private final boolean amending;
  private final Lexicon<Label> labels;
  private final List<TextLine> lines;
  private final ValueReader reader;
  private final LabelledAmounts amounts;
  private final Map<FieldSpec, List<Candidate>> found = new HashMap<>();

  private final Set<Piece> lowerHalves = Collections.newSetFromMap(new IdentityHashMap<>());

  /** Where a label stands. */
  private record LabelPlace(
      int line, Piece label, Piece rest, List<Piece> further, boolean lastOfPiece) {}

  private LabelSearch(Profile profile, List<TextLine> lines, ValueReader reader, boolean amending) {
    this.amending = amending;
    this.profile = profile;
    labels = profile.labels();
    this.lines = lines;
    this.reader = reader;
    amounts = new LabelledAmounts(reader.numbers());
  }

  /**
   * The candidates for each field, from all lines but those of the item tables.
   *
   * @param amending whether the document amends an invoice, as a credit note does
   */
  static Map<FieldSpec, List<Candidate>> find(
      Profile profile,
      List<TextLine> lines,
      Set<Integer> itemLines,
      ValueReader reader,
      boolean amending) {
    var search = new LabelSearch(profile, lines, reader, amending);
    for (int line = 0; line < lines.size(); line++) {
      for (int piece = 0;
          !itemLines.contains(line) && piece < lines.get(line).pieces().size();
          piece++) {
        if (!search.lowerHalves.contains(lines.get(line).pieces().get(piece))
            && !search.searchWrapped(line, piece)) {
          search.searchPiece(line, piece);
        }
      }
    }
    return search.found;
  }

  private void searchPiece(int line, int index) {
    StepDeadline.check();
    List<Piece> row = lines.get(line).pieces();
    Piece piece = row.get(index);
    String text = piece.folded();
    List<Match<Label>> matches = withPairsJoined(labels.findAll(Label.searchable(text)), text);
    for (int i = 0; i < matches.size(); i++) {
      Match<Label> match = matches.get(i);
      if (CODE_PREFIX.matcher(text).region(match.start(), text.length()).lookingAt()) {
        continue;
      }
      int end = Math.min(text.length(), match.end() + ValueReader.LONGEST_TEXT);
      for (int next = i + 1; next < matches.size() && matches.get(next).start() < end; next++) {
        boolean apart =
            !NOTHING.matcher(text).region(match.end(), matches.get(next).start()).matches();
        if (apart
            && hasColon(text, matches.get(next).end())
            && !repeats(match, matches.get(next), text)) {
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
      var place =
          new LabelPlace(line, label, piece.part(match.end(), end), further, end == text.length());
      boolean cites =
          amending && INVOICE_LABEL.matcher(text.substring(match.start(), match.end())).matches();
      if (!isSuperseded(text, match.start()) && !(cites && CITING.matcher(before).find())) {
        readMeanings(match, text, place, inSentence, cites);
      }
    }
  }

  private void readMeanings(
      Match<Label> match, String text, LabelPlace place, boolean afterWord, boolean cites) {
    String before = text.substring(Math.max(0, match.start() - 16), match.start());
    for (Label meaning : match.meanings()) {
      FieldSpec field = meaning.field();
      if (field == null) {
        continue;
      }
      boolean full = meaning.rank().compareTo(Rank.LABEL) <= 0;
      // No abbreviation changes the meaning of a term's label, so a full stop ends the sentence.
      boolean inSentence = afterWord && !(field.type() == FieldType.DAYS && before.endsWith(". "));
      Rank rank = inSentence ? inSentence(meaning.rank()) : meaning.rank();
      Optional<String> period =
          field.type() == FieldType.DAYS && full && inSentence && !hasColon(text, match.end())
              ? Clauses.periodBefore(text, match.start())
              : Optional.empty();
      if (period.isPresent()) {
        add(field, Durations.read(period.get()), rank, place.label(), place);
      } else if (full
          || !inSentence
          || (meaning.rank() == Rank.WEAK_LABEL && isDefinite(field, before))) {
        read(field, cites && rank != Rank.EXCLUDED ? Rank.DOUBTFUL : rank, place);
      }
    }
  }

  /** Whether one of the two words before the label makes its value an earlier one. */
  private static boolean isSuperseded(String text, int label) {
    Matcher word =
        Label.SUPERSEDED
            .matcher(text)
            .useTransparentBounds(true)
            .region(Math.max(0, label - 24), label);
    return word.find() && text.substring(word.end(), label).matches(" (?:\\p{L}+ )?");
  }

  private void read(FieldSpec field, Rank rank, LabelPlace place) {
    if (field.type() == FieldType.AMOUNT) {
      // A sum's label may go on in other words, since the arithmetic checks it.
      if (field.role().isSum() || isTied(place.rest().folded())) {
        readAmount(field, rank, place);
      }
    } else if (field.type() == FieldType.DAYS && !NOTHING.matcher(place.rest().text()).matches()) {
      readPeriod(field, rank, place);
    } else {
      boolean buyers = field.type() == FieldType.VAT_ID && isUnderBuyer(place);
      readValue(field, buyers ? Rank.EXCLUDED : rank, place);
    }
  }

  /** Whether the first number after a label is the label's, or none follows in its piece. */
  private boolean isTied(String rest) {
    return reader.numbers().findAll(rest).stream()
        .limit(1)
        .map(number -> rest.substring(0, number.start()))
        .allMatch(
            between -> between.contains(":") || Clauses.ties(between.replaceAll("\\(.*\\)", "")));
  }

  /** Reads the period after a label, if it is in the label's own clause. */
  private void readPeriod(FieldSpec field, Rank rank, LabelPlace place) {
    String rest = place.rest().folded();
    boolean announced = hasColon(rest, 0) || LABEL_TAIL.matcher(rest).find();
    String clause = Clauses.about(field, rest, labels, !announced);
    String between = Clauses.beforePeriod(clause);
    if (announced || Clauses.ties(between)) {
      add(field, reader.read(field, clause, false), rank, place.rest(), place);
    } else if (rank != Rank.IN_SENTENCE && Clauses.isNear(between) && !between.startsWith(" of ")) {
      add(field, reader.read(field, clause, false), Rank.DOUBTFUL, place.rest(), place);
    }
  }

  /**
   * Whether the second label only goes on with the first, as in "Total of the invoice (gross):".
   */
  private static boolean repeats(Match<Label> first, Match<Label> second, String text) {
    return first.meanings().get(0).field() == second.meanings().get(0).field()
        && text.substring(first.end(), second.start())
            .chars()
            .noneMatch(c -> Character.isDigit(c) || c == ':');
  }

  /** Reads a label that is wrapped over two lines, and says whether this piece starts one. */
  private boolean searchWrapped(int line, int index) {
    Piece upper = lines.get(line).pieces().get(index);
    if (line + 1 == lines.size()
        || upper.text().length() > LONGEST_HALF
        || lines.get(line).gapTo(lines.get(line + 1)) > DEEPEST / 2) {
      return false;
    }
    List<Piece> below = lines.get(line + 1).pieces();
    for (int i = 0; i < Math.min(below.size(), MOST_COLUMNS); i++) {
      Piece lower = below.get(i);
      if (lower.overlap(upper.left(), upper.right()) <= 0 || lower.text().length() > LONGEST_HALF) {
        continue;
      }
      String text = upper.folded() + " " + lower.folded();
      Match<Label> match = labels.matchAt(text, 0, text.length());
      boolean ownValues = hasValueBeside(line, index) && hasValueBeside(line + 1, i);
      if (match != null
          && !ownValues
          && match.end() > upper.text().length()
          && match.end() >= text.length() - 2) {
        lowerHalves.add(lower);
        LabelPlace place = hasValueBeside(line, index) ? whole(line, index) : whole(line + 1, i);
        for (Label meaning : match.meanings()) {
          FieldSpec field = meaning.field();
          if (field != null) {
            read(field, meaning.rank(), place);
          }
        }
        return true;
      }
    }
    return false;
  }

  private boolean hasValueBeside(int line, int index) {
    List<Piece> row = lines.get(line).pieces();
    return index + 1 < row.size() && row.get(index + 1).text().chars().anyMatch(Character::isDigit);
  }

  /** The place of a label that fills its piece. */
  private LabelPlace whole(int line, int index) {
    List<Piece> row = lines.get(line).pieces();
    Piece piece = row.get(index);
    int end = piece.text().length();
    List<Piece> further = row.subList(index + 1, Math.min(row.size(), index + 9));
    return new LabelPlace(line, piece, piece.part(end, end), further, true);
  }

  /** Whether the sentence speaks of "our invoice" or "the total", which are this document's. */
  private static boolean isDefinite(FieldSpec field, String before) {
    return field.role() == FieldRole.TOTAL
        ? ARTICLE.matcher(before).find() || before.endsWith("our ")
        : field.type() == FieldType.IDENTIFIER && OURS.matcher(before).find();
  }

  private static Rank inSentence(Rank rank) {
    return switch (rank) {
      case EXCLUDED -> rank;
      case LABEL -> Rank.IN_SENTENCE;
      default -> Rank.DOUBTFUL;
    };
  }

  /**
   * Makes one label of two such as "Rechnungsdatum / Invoice date" or "Order no. / Date". It means
   * what the first does, and also what the second does if that is a full label.
   */
  private static List<Match<Label>> withPairsJoined(List<Match<Label>> matches, String text) {
    var joined = new ArrayList<Match<Label>>();
    for (Match<Label> match : matches) {
      Match<Label> last = joined.isEmpty() ? null : joined.get(joined.size() - 1);
      if (last != null && SLASH.matcher(text).region(last.end(), match.start()).matches()) {
        var meanings = new ArrayList<>(last.meanings());
        match.meanings().stream()
            .filter(one -> one.rank() == Rank.LABEL && sharesValue(last, one))
            .forEach(meanings::add);
        joined.set(joined.size() - 1, new Match<>(last.start(), match.end(), meanings));
      } else {
        joined.add(match);
      }
    }
    return joined;
  }

  /** "Order no. / Invoice no." has two values, of which the first is not the second label's. */
  private static boolean sharesValue(Match<Label> first, Label second) {
    FieldSpec field = second.field();
    return field != null
        && (field.type() != FieldType.IDENTIFIER
            || first.meanings().stream().anyMatch(one -> one.field() == field));
  }

  private void readAmount(FieldSpec field, Rank rank, LabelPlace place) {
    if (field.role().isSum()
        && Durations.isNetTerm(place.label().folded(), place.rest().folded())) {
      return;
    }
    var row = new ArrayList<>(List.of(place.rest()));
    row.addAll(place.further());
    Optional<Amount> amount = amounts.beside(row, rank != Rank.WEAK_LABEL && rank != Rank.DOUBTFUL);
    Rank sure = rank;
    if (amount.isEmpty() && rank == Rank.WEAK_LABEL && field.role().isSum()) {
      amount = amounts.beside(row, true).filter(Amount::likeMoney);
      sure = amount.isPresent() ? Rank.UNCONFIRMED : rank;
    }
    String rest = Currencies.MARK.matcher(place.rest().folded()).replaceAll("");
    boolean bare = NOTHING.matcher(RATE.matcher(rest).replaceFirst("")).matches();
    if (amount.isEmpty() && bare && rank != Rank.IN_SENTENCE) {
      amount = amounts.below(column(place, DEEPEST)).filter(Amount::likeMoney);
      // A bare "Total" over a number may head the column of a table that was not recognised.
      sure =
          rank == Rank.WEAK_LABEL && lines.get(place.line()).pieces().size() > 1
              ? Rank.UNLABELLED
              : rank;
    }
    if (amount.isPresent()
        && (amount.get().likeMoney()
            || field.role() != FieldRole.TAX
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
          place);
    }
  }

  private void readValue(FieldSpec field, Rank rank, LabelPlace place) {
    String rest = place.rest().text();
    if (field.type() == FieldType.DATE
        && field.role() != FieldRole.ISSUED
        && DISCOUNT_AFTER_DATE.matcher(place.rest().folded()).lookingAt()) {
      return;
    }
    if (field.type() == FieldType.DATE && rank == Rank.LABEL && LABEL_TAIL.matcher(rest).find()) {
      String date = LABEL_TAIL.matcher(rest).replaceFirst("");
      add(field, reader.read(field, date, false), Rank.IN_SENTENCE, place.rest(), place);
    }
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
            field.type().isFreeText()
                ? rest.substring(Clauses.copulaLength(place.rest().folded()))
                    .split("(?<=\\p{L}{4})\\. ", 2)[0]
                : rest;
        boolean alone =
            weak && field.type() == FieldType.IDENTIFIER && rest.strip().matches("[0-9]{1,3} .*");
        add(field, reader.read(field, text, alone), rank, place.rest(), place);
      }
      return;
    }
    if (!place.lastOfPiece() || (rank == Rank.IN_SENTENCE && field.type().isFreeText())) {
      return;
    }
    Optional<Piece> beside =
        place.further().stream()
            .filter(piece -> !NOTHING.matcher(piece.text()).matches())
            .findFirst();
    List<String> besideValues = beside.map(piece -> readApart(field, piece)).orElse(List.of());
    boolean far = beside.isPresent() && beside.get().left() - place.rest().right() > FAR;
    if (besideValues.isEmpty() || far) {
      for (Piece below : valuesBelow(field, rank, place)) {
        List<String> values = hasOwnLabel(below, place) ? List.of() : readApart(field, below);
        if (!values.isEmpty()) {
          add(field, values, rank, below, place);
          return;
        }
      }
    }
    beside.ifPresent(piece -> add(field, besideValues, rank, piece, place));
  }

  /** The pieces under a label that may be its value, the likeliest first. */
  private List<Piece> valuesBelow(FieldSpec field, Rank rank, LabelPlace place) {
    if (field.type() == FieldType.PARTY) {
      return column(place, DEEPEST / 2).stream()
          .limit(LINES_TO_NAME)
          .map(piece -> withoutNameLabel(piece, place))
          .toList();
    }
    List<Piece> column = column(place, DEEPEST / 2);
    if (field.type() == FieldType.DATE
        && rank != Rank.LABEL
        && lines.get(place.line()).pieces().size() > 2
        && column.size() > 1
        && !reader.read(field, column.get(1).text(), true).isEmpty()) {
      // A column of dates belongs to a list's rows.
      return List.of();
    }
    boolean worded = field.type() == FieldType.TEXT || field.type() == FieldType.DAYS;
    return column.stream()
        .dropWhile(piece -> worded && profile.isHeading(piece.folded()))
        .limit(1)
        .toList();
  }

  /** The piece with what a colon joins to it, and of "Name: Acme" only the name. */
  private Piece withoutNameLabel(Piece piece, LabelPlace place) {
    Piece whole = piece;
    for (TextLine line : linesBelow(place)) {
      int next = line.pieces().indexOf(piece) + 1;
      if (next > 0
          && next < line.pieces().size()
          && (piece.text().endsWith(":") || line.pieces().get(next).text().startsWith(":"))) {
        whole = piece.joinedTo(line.pieces().get(next));
      }
    }
    Matcher label = NAME_LABEL.matcher(whole.folded());
    return label.lookingAt() && label.end() < whole.text().length()
        ? whole.part(label.end(), whole.text().length())
        : whole;
  }

  private List<String> readApart(FieldSpec field, Piece piece) {
    String text = piece.folded();
    Match<Label> label =
        Character.isLetter(text.charAt(0)) ? labels.matchAt(text, 0, text.length()) : null;
    boolean isLabel =
        text.endsWith(":")
            || (label != null && (label.end() >= text.length() - 2 || hasColon(text, label.end())));
    if (isLabel && (field.type().isFreeText() || field.type() == FieldType.DAYS)) {
      return List.of();
    }
    if (field.type() == FieldType.DAYS) {
      // A heading such as "Notices" stands over a paragraph, and not over a value.
      String clause = Clauses.about(field, text, labels, false);
      return Clauses.isNear(Clauses.beforePeriod(clause))
          ? reader.read(field, clause, true)
          : List.of();
    }
    return reader.read(field, piece.text(), true);
  }

  /** Whether a piece below one label is the value of another, directly to its left. */
  private boolean hasOwnLabel(Piece below, LabelPlace place) {
    for (TextLine line : linesBelow(place)) {
      int index = line.pieces().indexOf(below);
      if (index > 0) {
        Piece left = line.pieces().get(index - 1);
        return left.text().endsWith(":") && below.left() - left.right() < FAR;
      }
    }
    return false;
  }

  /** The pieces under a label, while no more than the given line heights lie between them. */
  private List<Piece> column(LabelPlace place, float widestGap) {
    var column = new ArrayList<Piece>();
    TextLine last = lines.get(place.line());
    Piece label = place.label();
    for (TextLine line : linesBelow(place)) {
      if (last.gapTo(line) > (column.isEmpty() ? DEEPEST : widestGap)) {
        break;
      }
      Optional<Piece> under =
          line.pieces().stream()
              .filter(piece -> piece.sharesColumn(label))
              .max(Comparator.comparingDouble(piece -> piece.overlap(label.left(), label.right())));
      if (under.isPresent()) {
        column.add(under.get());
        last = line;
      }
    }
    return column;
  }

  /** Whether the nearest heading of a party straight above the label is the buyer's. */
  private boolean isUnderBuyer(LabelPlace place) {
    TextLine last = lines.get(place.line());
    for (int i = place.line() - 1; i >= Math.max(0, place.line() - LINES_BELOW); i--) {
      TextLine line = lines.get(i);
      for (Piece piece : line.pieces()) {
        if (piece.sharesColumn(place.label()) && line.gapTo(last) < DEEPEST) {
          last = line;
          Match<Label> match = labels.matchAt(piece.folded(), 0, piece.text().length());
          FieldSpec field =
              match == null || match.end() < piece.text().length() - 1
                  ? null
                  : match.meanings().get(0).field();
          if (field != null && field.type() == FieldType.PARTY) {
            return field.role() == FieldRole.BUYER;
          }
        }
      }
    }
    return false;
  }

  private List<TextLine> linesBelow(LabelPlace place) {
    return lines.subList(place.line() + 1, Math.min(lines.size(), place.line() + 1 + LINES_BELOW));
  }

  private static boolean hasColon(String text, int from) {
    int colon = text.indexOf(':', from);
    return colon >= 0 && colon - from <= 2;
  }

  private void add(FieldSpec field, List<String> values, Rank rank, Piece piece, LabelPlace place) {
    boolean title = piece.location().part() == Location.Part.TITLE;
    Rank placed = title && rank != Rank.EXCLUDED ? Rank.DOUBTFUL : rank;
    for (String value : values) {
      if (rank == Rank.LAST_LABEL && field.type() == FieldType.IDENTIFIER && value.length() < 3) {
        // "No. 1" counts a row or a house.
        continue;
      }
      found
          .computeIfAbsent(field, key -> new ArrayList<>())
          .add(new Candidate(value, placed, piece.location(), place.line()));
    }
  }
}
