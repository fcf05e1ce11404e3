package dev.lazaret.fields;

import dev.lazaret.fields.FieldSettings.DateOrder;
import dev.lazaret.text.Folding;
import dev.lazaret.text.Lexicon;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads dates as people write them, with the order of day and month that the document shows. */
final class Dates {
  private static final String YEAR = "((?:19|20)?[0-9]{2})(?![0-9]|[.,:][0-9]{2}(?![0-9]))";
  private static final String ORDINAL = "(?:st|nd|rd|th|er|o)?";
  private static final Pattern YEAR_FIRST =
      Pattern.compile("((?:19|20)[0-9]{2})([-/.]?)([0-9]{1,2})\\2([0-9]{1,2})(?![0-9])");
  private static final Pattern YEAR_NAME =
      Pattern.compile("(20[0-9]{2})[ ./-]([a-z]{3,12})[ ./-]{1,2}([0-9]{1,2})(?![0-9])");
  private static final Pattern NUMERIC =
      Pattern.compile("(?<![0-9./-])([0-9]{1,2}) ?([./-]) ?([0-9]{1,2}) ?\\2 ?'?" + YEAR);
  private static final Pattern DAY_NAME =
      Pattern.compile(
          "([0-9]{1,2})"
              + ORDINAL
              + "[ ./-]{0,2}(?:de |of )?([a-z]{3,12})[ .,/'-]{0,3}(?:del? )?"
              + YEAR);
  private static final Pattern NAME_DAY =
      Pattern.compile("([a-z]{3,12})[ ./-]{0,2}([0-9]{1,2})" + ORDINAL + "[ ,/-]{1,3}" + YEAR);

  /** What may come before a date: punctuation, a weekday, and small words such as "the". */
  private static final Pattern LEAD_IN =
      Pattern.compile(
          "(?:[^a-z0-9(]|\\([^)]{0,20}\\)|(?:is|on|the|of|am|den|dem|zum|vom|le|au|du|el|al|il|del|op|per"
              + "|until|till|bis|jusqu|hasta|fino|entro|tot"
              + "|(?:mon|tues?|wed(?:nes)?|thu(?:rs)?|fri|sat(?:ur)?|sun)(?:day)?|[a-z]{2,7}(?:tag|dag|di)"
              + "|mittwoch|dimanche|lunes|martes|miercoles|jueves|viernes)\\b){0,12}");

  /** Among more dates than this, some lie 30 days apart by chance. */
  private static final int MOST_COMPARED = 4;

  static final Map<String, Integer> MONTHS = new HashMap<>();

  /** Whether a common word of business is English. The other languages put the day first. */
  private static final Lexicon<Boolean> ENGLISH = new Lexicon<>();

  static {
    String[] months = {
      "jan january januar jänner janvier janv enero ene gennaio gen januari janeiro stycznia",
      "feb february februar février févr fév febrero febbraio februari fevereiro lutego",
      "mar march märz maerz mär mrz mars marzo maart mrt março marca",
      "apr april avril avr abril abr aprile kwietnia",
      "may mai mayo maggio mag mei maio maj maja",
      "jun june juni juin junio giugno giu junho czerwca",
      "jul july juli juillet juil julio luglio lug julho lipca",
      "aug august août agosto ago augustus augusti sierpnia",
      "sep sept september septembre septiembre setiembre settembre set setembro września",
      "oct october okt oktober octobre octubre ottobre ott outubro out października",
      "nov november novembre noviembre novembro listopada",
      "dec december dez dezember décembre diciembre dic dicembre dezembro grudnia"
    };
    for (int i = 0; i < months.length; i++) {
      for (String name : Folding.fold(months[i]).split(" ", -1)) {
        MONTHS.put(name, i + 1);
      }
    }
    for (String word :
        "invoice quotation quote receipt amount price quantity qty due the and your payment number"
            .split(" ", -1)) {
      ENGLISH.add(word, true);
    }
    for (String word :
        ("rechnung* angebot* betrag menge datum preis und facture devis montant prix quantité paiement vous factura"
                + " presupuesto fecha importe precio cantidad fattura preventivo importo prezzo totale pagamento"
                + " factuur* offerte* bedrag aantal prijs totaal btw tva iva fatura faktura")
            .split(" ", -1)) {
      ENGLISH.add(word, false);
    }
  }

  private final DateOrder order;

  Dates(String foldedDocument, DateOrder assumed) {
    Set<DateOrder> shown = ordersShown(foldedDocument);
    if (shown.isEmpty()) {
      order = isEnglish(foldedDocument) ? assumed : DateOrder.DAY_FIRST;
    } else {
      order = shown.size() == 1 ? shown.iterator().next() : DateOrder.UNKNOWN;
    }
  }

  private static Set<DateOrder> ordersShown(String text) {
    Set<DateOrder> shown = EnumSet.noneOf(DateOrder.class);
    Matcher date = NUMERIC.matcher(text);
    while (date.find()) {
      boolean dayFirst = date(date.group(4), date.group(3), date.group(1)).isPresent();
      boolean monthFirst = date(date.group(4), date.group(1), date.group(3)).isPresent();
      // 20-11-30 is more likely a sort code, and 14.03.26 says nothing about slashes.
      boolean telling =
          date.group(2).equals("/")
              || (date.group(4).length() == 4 && (monthFirst || date.group(2).equals("-")));
      if (dayFirst != monthFirst && telling) {
        shown.add(dayFirst ? DateOrder.DAY_FIRST : DateOrder.MONTH_FIRST);
      }
    }
    if (shown.isEmpty()) {
      shown.addAll(ordersByTerm(text));
    }
    if (text.contains("dd/mm/yy") != text.contains("mm/dd/yy")) {
      shown.add(text.contains("dd/mm/yy") ? DateOrder.DAY_FIRST : DateOrder.MONTH_FIRST);
    }
    return shown;
  }

  /** The orders in which two dates lie as many days apart as the document's terms say. */
  private static List<DateOrder> ordersByTerm(String text) {
    List<MatchResult> dates = NUMERIC.matcher(text).results().limit(MOST_COMPARED).toList();
    if (dates.size() < 2) {
      return List.of();
    }
    Set<Integer> terms =
        Durations.periods(text).filter(days -> days >= 7).boxed().collect(Collectors.toSet());
    return Stream.of(DateOrder.DAY_FIRST, DateOrder.MONTH_FIRST)
        .filter(
            order -> {
              int month = order == DateOrder.DAY_FIRST ? 3 : 1;
              Set<LocalDate> days =
                  dates.stream()
                      .flatMap(
                          date ->
                              date(date.group(4), date.group(month), date.group(4 - month))
                                  .stream())
                      .collect(Collectors.toSet());
              return days.stream()
                  .anyMatch(day -> terms.stream().map(day::plusDays).anyMatch(days::contains));
            })
        .toList();
  }

  private static boolean isEnglish(String text) {
    List<Lexicon.Match<Boolean>> words = ENGLISH.findAll(text);
    long english = words.stream().filter(word -> word.means(true)).count();
    return words.size() - english <= 2 * english;
  }

  /** Reads the date at the start of a folded text. An unclear order of day and month gives two. */
  List<String> read(String folded) {
    Matcher leadIn = LEAD_IN.matcher(folded);
    String text = folded.substring(leadIn.lookingAt() ? leadIn.end() : 0);
    return readings(text).flatMap(Optional::stream).map(LocalDate::toString).distinct().toList();
  }

  private Stream<Optional<LocalDate>> readings(String text) {
    Matcher date = YEAR_FIRST.matcher(text);
    if (date.lookingAt() && date.group().length() >= "20260314".length()) {
      return Stream.of(date(date.group(1), date.group(3), date.group(4)));
    }
    if (date.usePattern(YEAR_NAME).lookingAt() && MONTHS.containsKey(date.group(2))) {
      return Stream.of(
          date(date.group(1), String.valueOf(MONTHS.get(date.group(2))), date.group(3)));
    }
    if (date.usePattern(DAY_NAME).lookingAt() && MONTHS.containsKey(date.group(2))) {
      return Stream.of(
          date(date.group(3), String.valueOf(MONTHS.get(date.group(2))), date.group(1)));
    }
    if (date.usePattern(NAME_DAY).lookingAt() && MONTHS.containsKey(date.group(1))) {
      return Stream.of(
          date(date.group(3), String.valueOf(MONTHS.get(date.group(1))), date.group(2)));
    }
    if (!date.usePattern(NUMERIC).lookingAt()) {
      return Stream.of();
    }
    Optional<LocalDate> dayFirst = date(date.group(4), date.group(3), date.group(1));
    Optional<LocalDate> monthFirst = date(date.group(4), date.group(1), date.group(3));
    DateOrder known =
        date.group(2).equals(".") && order == DateOrder.UNKNOWN ? DateOrder.DAY_FIRST : order;
    if (dayFirst.isEmpty() || monthFirst.isEmpty() || known == DateOrder.UNKNOWN) {
      return Stream.of(dayFirst, monthFirst);
    }
    return Stream.of(known == DateOrder.DAY_FIRST ? dayFirst : monthFirst);
  }

  private static Optional<LocalDate> date(String yearText, String monthText, String dayText) {
    int year = Integer.parseInt(yearText);
    int month = Integer.parseInt(monthText);
    int day = Integer.parseInt(dayText);
    // Two digits are read as in POSIX, where 69 is 1969.
    year += year < 69 ? 2000 : year < 100 ? 1900 : 0;
    boolean exists = month >= 1 && month <= 12 && YearMonth.of(year, month).isValidDay(day);
    return exists ? Optional.of(LocalDate.of(year, month, day)) : Optional.empty();
  }
}
