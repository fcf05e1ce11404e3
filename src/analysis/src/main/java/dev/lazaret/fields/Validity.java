package dev.lazaret.fields;

import dev.lazaret.fields.Durations.Period;
import dev.lazaret.fields.Durations.Unit;
import dev.lazaret.text.Folding;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Works out the last day of an offer that is "valid for 30 days". */
final class Validity {
  private static final Pattern VALID =
      Pattern.compile(
          "\\b(?:valid(?:ity|ite|ez|ita|[oaei]s?)?|valables?|vigencia|(?:angebots|preis)?(?:gultig(?:keit(?:sdauer)?)?|bindefrist|bindung)|gilt|gelten|gebunden"
              + "|geldig(?:heid(?:sduur|stermijn)?)?|expires?|expiry|(?:open|good|firm|held|holds?|stands?)(?= for))\\b");

  /** What may lie between that word and the period. */
  private static final Pattern LINK =
      Pattern.compile(
          "(?:\\P{L}*+(?:for|of|is|a|an|the|this|our|period|in|after|only|acceptance|offer|quote|quotation|prices?"
              + "|fur|die|des|dieses|angebote?s?|betragt|dauer|von|pendant|pour|durant|une|duree|de|du|d|l|la|ce|cette|offre|devis|est"
              + "|por|durante|un|periodo|plazo|del|oferta|presupuesto|es|per|di|dell|della|offerta|preventivo|e"
              + "|voor|gedurende|tot|van|deze|offerte)\\b){0,8}\\P{L}*");

  private static final Pattern BEFORE_VALID = Pattern.compile("'?(?: \\p{L}+){0,4} ");

  private static final Pattern OTHER_THING =
      Pattern.compile(
          "warrant|guarantee|garan|gewahrleist|licen[cs]|lizenz|certific|zertifi|voucher|gutschein|insurance|subscription"
              + "|discount|skonto|rabatt|\\blink\\b|ticket|payment|zahlung|liefer|delivery|\\b(?:not|nicht|pas|non|niet)\\b");
  private static final Pattern FROM =
      Pattern.compile(
          " ?(?:(?:gultig|geldig) )?(?:from|after|of|following|ab|nach|a compter d[eu]|a partir d(?:e|u|el)|apres|desde|tras|dal(?:la)?|vanaf|na)\\b");
  private static final Pattern FROM_ISSUE =
      Pattern.compile(
          "(?:\\P{L}*+(?:the|this|its|our|of|date|above|shown|hereof|today|issue|issuance|quote|quotation|offer|estimate|proposal|letter|e?-?mail"
              + "|dem|heute|(?:angebots|ausstellungs|erstellungs|beleg)?datum|ausstellung|la|le|sa|son|ce|de|du|d|l|jour|emission|devis|offre"
              + "|su|fecha|emision|data|di|emissione|offerte(?:datum)?|dagtekening)\\b){1,8}(?! (?:of|de|di|der|des|van|receipt|order)\\b)(?= and| und| et|[.,;)]|$| unless| subject| only| gultig| geldig)");
  private static final Pattern SENTENCE =
      Pattern.compile("(?<=\\p{L}{4}|[0-9]{2})[.!?] |; |, (?=\\p{L})| and ");

  private Validity() {}

  /**
   * The day that each stated period gives.
   *
   * @param issued the day from which a period counts unless it names another; none or one
   */
  static List<Candidate> ends(
      FieldSpec field, List<TextLine> lines, ValueReader reader, List<String> issued) {
    var ends = new ArrayList<Candidate>();
    for (int i = 0; i < lines.size(); i++) {
      TextLine line = lines.get(i);
      for (String statement : statements(lines, i)) {
        for (Period period : periods(statement)) {
          String after = statement.substring(period.end());
          for (String start : starts(field, after, reader, issued)) {
            LocalDate day = LocalDate.parse(start);
            LocalDate end =
                period.unit() == Unit.MONTHS
                    ? day.plusMonths(period.count())
                    : day.plusDays(period.days());
            ends.add(
                new Candidate(end.toString(), Rank.DERIVED, line.pieces().get(0).location(), i));
          }
        }
      }
    }
    return ends;
  }

  /** Whether the text says for how long it holds, as only an offer itself does. */
  static boolean isStated(List<TextLine> lines) {
    return IntStream.range(0, lines.size())
        .anyMatch(i -> statements(lines, i).stream().anyMatch(one -> !periods(one).isEmpty()));
  }

  /** The line's clauses about validity. A bare label takes in what stands beside or below it. */
  private static List<String> statements(List<TextLine> lines, int index) {
    var statements = new ArrayList<String>();
    List<TextLine.Piece> pieces = lines.get(index).pieces();
    for (int i = 0; i < pieces.size(); i++) {
      TextLine.Piece piece = pieces.get(i);
      if (!VALID.matcher(piece.folded()).find()) {
        continue;
      }
      String text = piece.folded();
      if (text.length() < 30 && Durations.findAll(text).isEmpty()) {
        if (i + 1 < pieces.size() && !Durations.findAll(pieces.get(i + 1).folded()).isEmpty()) {
          text += " " + pieces.get(i + 1).folded();
        } else if (index + 1 < lines.size()) {
          text +=
              lines.get(index + 1).pieces().stream()
                  .filter(piece::sharesColumn)
                  .findFirst()
                  .map(below -> " " + below.folded())
                  .orElse("");
        }
      }
      statements.addAll(List.of(SENTENCE.split(Folding.fold(text), 200)));
    }
    return statements;
  }

  /** Working days are left out, since their end depends on the holidays. */
  private static List<Period> periods(String statement) {
    Matcher valid = VALID.matcher(statement);
    if (statement.length() > ValueReader.LONGEST_TEXT
        || !valid.find()
        || OTHER_THING.matcher(statement).find()) {
      return List.of();
    }
    return Durations.findAll(statement).stream()
        .filter(period -> period.unit() != Unit.WORKING_DAYS)
        .filter(
            period ->
                period.start() >= valid.end()
                    ? LINK.matcher(Clauses.beforePeriod(statement.substring(valid.end()))).matches()
                    : period.end() <= valid.start()
                        && BEFORE_VALID
                            .matcher(statement.substring(period.end(), valid.start()))
                            .matches()
                        && Durations.findAll(statement.substring(valid.end())).isEmpty())
        .limit(1)
        .toList();
  }

  /** A period from the order or from receipt has no known start. */
  private static List<String> starts(
      FieldSpec field, String after, ValueReader reader, List<String> issued) {
    Matcher from = FROM.matcher(after);
    if (!from.lookingAt()) {
      return issued;
    }
    String start = after.substring(from.end());
    return FROM_ISSUE.matcher(start).lookingAt() ? issued : reader.read(field, start, false);
  }
}
