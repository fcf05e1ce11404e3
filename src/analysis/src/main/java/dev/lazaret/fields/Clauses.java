package dev.lazaret.fields;

import dev.lazaret.fields.Durations.Period;
import dev.lazaret.text.Lexicon;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Says which words of a sentence belong to a label. In prose a label is also an ordinary word, so
 * only a value that the grammar ties to it counts. All texts are folded.
 */
final class Clauses {
  private static final String COPULA =
      "is|are|be|equals|amounts to|comes to|betragt|betragen|ist|liegt bei|est|sont|sera|s'eleve a|fixee? a"
          + "|es|son|asciende a|e|sono|ammonta a|pari a|bedraagt|zijn";
  private static final String QUALIFIER =
      "not? (?:less|more|fewer) than|at least|about|around|approx\\w*|currently|now|strictly|usually|typically|up to|nett?o?"
          + "|a (?:minimum|period) of|minimum|ca|circa|etwa|mindestens|derzeit|aktuell|voraussichtlich|jeweils"
          + "|d'au moins|au moins|d'environ|environ|al menos|unos|aprox\\w*|almeno|ongeveer|minimaal|ten minste"
          + "|of|von|de|d|di|van|eur|usd|gbp|chf|euros?";

  /** Words that say "equals", perhaps after a few that describe the label. */
  private static final Pattern TIE =
      Pattern.compile(
          "(?:(?:\\P{L}+\\p{L}+){0,7}?\\P{L}+(?:"
              + COPULA
              + ")\\b)?(?:\\P{L}*+\\b(?:"
              + QUALIFIER
              + ")\\b){0,5}\\P{L}*");

  /** What may lie between a period and its label, as in "90 days' prior written notice". */
  private static final Pattern BEFORE_LABEL =
      Pattern.compile(
          "'?s? (?:(?:prior|advance|written|clear|of|de|di|schriftlicher?|vorheriger?|schriftelijke),? ){0,3}");

  /** The start of a range, or a number's words before its digits. */
  private static final Pattern PERIOD_START =
      Pattern.compile(
          "(?:between |entre |zwischen )?[0-9]{1,3} ?(?:-|to|bis|a|and|und|et|y|tot|/) ?$");

  private static final Pattern SENTENCE_END = Pattern.compile("(?<=\\p{L}{4}|[0-9)]{2})[.!?] ");
  private static final Pattern CLAUSE_END =
      Pattern.compile("[,;.] | (?:and|und|et|y|but|aber|with|mit|-) | \\(");
  private static final Pattern OTHER_SUBJECT =
      Pattern.compile(
          "warrant|guarantee|garan|gewahrleist|\\bvalid|\\bvalab|gultig|geldig|interest|overdue|\\blate\\b|verzug|retard|penalit");
  private static final Pattern CORRECTION =
      Pattern.compile("\\b(?:now|but|jetzt|nun|aber|maintenant|desormais|ahora|ora|nu)\\b");
  private static final Pattern LEADING_COPULA = Pattern.compile("^ (?:" + COPULA + ") ");
  private static final Pattern WORD = Pattern.compile("\\p{L}{2,}");

  /** "Payment by bank transfer within 30 days" is a term, and a longer run of words a sentence. */
  private static final int MOST_LOOSE_WORDS = 5;

  private static final int REACH = 80;

  private Clauses() {}

  /** Whether the words between a label and a value say that the value is the label's. */
  static boolean ties(String between) {
    return between.length() <= REACH
        && !SENTENCE_END.matcher(between).find()
        && !between.contains(";")
        && TIE.matcher(between).matches();
  }

  /** How many characters a verb such as "is" takes at the start. */
  static int copulaLength(String text) {
    Matcher copula = LEADING_COPULA.matcher(text);
    return copula.find() ? copula.end() : 0;
  }

  /** Whether a few words of any kind lie between them. */
  static boolean isNear(String between) {
    return WORD.matcher(between).results().count() <= MOST_LOOSE_WORDS;
  }

  /** The words before the text's first period, or all of them if it has none. */
  static String beforePeriod(String text) {
    List<Period> periods = Durations.findAll(text);
    if (periods.isEmpty()) {
      return text;
    }
    String before = text.substring(0, periods.get(0).start());
    if (before.endsWith(" (")) {
      int end =
          NumberWords.endingAt(before, before.length() - 2)
              .map(NumberWords.Spelled::start)
              .orElse(before.length());
      before = before.substring(0, end);
    }
    return PERIOD_START.matcher(before).replaceFirst("");
  }

  /** The period that stands before the label which starts here, as in "90 days' notice". */
  static Optional<String> periodBefore(String text, int label) {
    String before = text.substring(Math.max(0, label - REACH), label);
    return Durations.findAll(before).stream()
        .filter(period -> BEFORE_LABEL.matcher(before.substring(period.end())).matches())
        .map(period -> before.substring(period.start(), period.end()))
        .findFirst();
  }

  /**
   * The text up to the clause that turns to something else, as in "2 weeks, payment in 30 days".
   *
   * @param prose whether any further clause does so, unless it is a discount's other term
   */
  static String about(FieldSpec field, String text, Lexicon<Label> labels, boolean prose) {
    String start = text.substring(0, Math.min(text.length(), ValueReader.LONGEST_TEXT));
    String sentence = Label.REPLACED.split(SENTENCE_END.split(start, 2)[0], 2)[0];
    List<Period> periods = Durations.findAll(sentence);
    boolean oneClause =
        prose
            && !periods.isEmpty()
            && !Durations.hasDiscount(sentence)
            && !CORRECTION.matcher(sentence).find();
    Matcher end = CLAUSE_END.matcher(sentence);
    while (end.find()) {
      String next = CLAUSE_END.split(sentence.substring(end.end()), 2)[0];
      if ((oneClause && end.start() >= periods.get(0).end())
          || OTHER_SUBJECT.matcher(next).find()
          || opensOtherPeriod(field, next, labels)) {
        return sentence.substring(0, end.start());
      }
    }
    return sentence;
  }

  private static boolean opensOtherPeriod(FieldSpec field, String clause, Lexicon<Label> labels) {
    return labels.findAll(clause).stream()
        .filter(
            match ->
                clause.substring(0, match.start()).matches("(?:\\p{L}+ ){0,2}")
                    && match.meanings().stream().noneMatch(label -> label.field() == field))
        .flatMap(match -> match.meanings().stream())
        .map(Label::field)
        .anyMatch(other -> other != null && other.type() == FieldType.DAYS);
  }
}
