package dev.lazaret.fields;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Reads payment terms and lead times as calendar days. */
final class Durations {
  private static final Pattern PERIOD =
      Pattern.compile(
          "(?<![0-9.,])([0-9]{1,3})\\)? ?-?(?:"
              + "((?:working|business) days?|werktag|arbeitstag|jours? ouvr|dias (?:habiles|laborables)|giorni lavorativi|werkdag)"
              + "|((?:calendar )?days?|(?:kalender)?(?:tag|dagen)|jours?|dias?|giorni|gg)"
              + "|(weeks?|wks?|wochen?|semaines?|semanas?|settiman|weken))"
              + "|\\bnett?o? ?([0-9]{1,3})(?![0-9%]|[.,][0-9])");
  private static final Pattern AT_ONCE =
      Pattern.compile(
          "\\b(?:(?:up)?on receipt|immediate|in stock|ex stock|sofort|ab lager|a reception|comptant|en stock"
              + "|contado|inmediat|a vista|rimessa diretta|immediat|pronta consegna|per omgaande|op voorraad)");

  /** With these terms, the number of days depends on the date, so none is given. */
  private static final Pattern END_OF_MONTH =
      Pattern.compile(
          "end of (?:the )?month|\\beom\\b|monatsende|fin de mois|fin de mes|fine mese|\\bd\\.?f\\.?f\\.?m|einde maand");

  private Durations() {}

  /** The longest period named: the end of a range, and the term without a discount. */
  static List<String> read(String folded) {
    if (END_OF_MONTH.matcher(folded).find()) {
      return List.of();
    }
    int longest = periods(folded).max().orElse(AT_ONCE.matcher(folded).find() ? 0 : -1);
    if (longest < 0) {
      return folded.matches("[0-9]{1,3}")
          ? List.of(String.valueOf(Integer.parseInt(folded)))
          : List.of();
    }
    return List.of(String.valueOf(longest));
  }

  /** Each period that a text names, in calendar days. */
  static IntStream periods(String folded) {
    return PERIOD
        .matcher(folded)
        .results()
        .mapToInt(
            period -> {
              int count = Integer.parseInt(period.group(period.group(1) == null ? 5 : 1));
              int weekends = period.group(2) == null ? 0 : count / 5 * 2;
              return period.group(4) == null ? count + weekends : 7 * count;
            });
  }
}
