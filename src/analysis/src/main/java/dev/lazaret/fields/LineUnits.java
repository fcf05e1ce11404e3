package dev.lazaret.fields;

import dev.lazaret.text.Folding;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads what a line's quantity counts, and how many of that its price is for. */
final class LineUnits {
  /** Units as they are printed, folded, and the common codes of UN/ECE Recommendation 20. */
  static final String KNOWN =
      "(?:pcs?|pces?|pieces?|units?|ea|each|nos?|items?|sets?|pairs?|prs?|box(?:es)?|bx|packs?|pks?|pkg|cartons?|ctns?|cases?|bags?|rolls?|reels?"
          + "|sheets?|reams?|pallets?|drums?|bottles?|cans?|tins?|tubes?|lots?|dozen|doz|lengths?|licen[cs]es?|users?|seats?"
          + "|stk|stck|stuck|st|satz|paar|pack(?:ung)?|karton|sack|rollen?|paletten?|ve|psch|pauschal|lfm|lfdm|qm|cbm"
          + "|u|un|unites?|boites?|rouleaux?|forfait|uds?|unidad(?:es)?|cajas?|pz|pezzi|cad|nr|conf|stuks?|doos|dozen|rol|szt"
          + "|m?g|kgs?|t|to|tons?|tonnes?|lbs?|oz|[mck]?m|m[23²³]|sqm|sq ?ft|met(?:er|re)s?|metri|metros?|mt|ml|ft|yd|l|ltr?|lit(?:er|re)s?|gal|kwh"
          + "|min|h|hrs?|hours?|days?|weeks?|months?|years?|std|stunden?|tage?|monate?|heures?|jours?|mois|horas?|dias?|ore|giorni|uur|uren|dag(?:en)?"
          + "|c62|h87|xpp|nar|npr|kgm|grm|tne|mtr|kmt|mtk|mtq|ltr|hur|mon|ann|wee|ls|xbx|xct|xpk|xbc|xbo|xro)";

  private static final Pattern UNIT = Pattern.compile(KNOWN + "\\.?");
  private static final Pattern WORD = Pattern.compile("\\p{L}[\\p{L}²³./ -]{0,14}[23]?");
  private static final Pattern AFTER_NUMBER = Pattern.compile("[-0-9.,' ]*[0-9] ?(\\p{L}.*)");

  private static final String COUNT =
      "(?<count>[0-9]{1,3}[.,' ]000|[0-9]{1,5}(?![0-9]|[.,][0-9])|(?:hundred|hundert|cento?|ciento|honderd)\\b"
          + "|(?:thousand|tausend|tsd|mille|millar|mil|duizend)\\b|(?:dozen|dutzend|douzaine)\\b)";
  private static final String PER = "(?:/|\\b(?:per|pro|je|par|por|pour|les?|al|el|a|x)(?![a-z]))";
  private static final Pattern PRICE_UNIT =
      Pattern.compile("\\(?" + PER + " ?" + COUNT + "(?! ?%)(?<rest>.*)");
  private static final Pattern CELL = Pattern.compile("(?:" + PER + " ?)?" + COUNT + "(?<rest>.*)");

  /** Trades write C and M for a hundred and a thousand, but M is also a metre. */
  private static final Pattern LETTER = Pattern.compile("(?:^|/ ?|(?i:per) )([CM])$|([%‰])$");

  private static final Pattern HEADING =
      Pattern.compile(
          "(?:pe|p\\.e\\.|peh|per|pro|je|par|por|preis-?einh(?:eit|\\.)?|preisbasis|basismenge|pric(?:e|ing) (?:unit|basis|base|qty|quantity|uom)|priced? per"
              + "|bas(?:e|is) (?:qty|quantity)|unite de prix|base de prix|unidad de precio|unita di prezzo|prijseenheid|prijs per)\\.?");
  private static final Pattern NOTE =
      Pattern.compile(
          "\\b(?:prices?|priced|preise?|prix|precios?|prezzi|prijzen|preiseinheit|pe)\\b[^0-9.;]{0,40}?(?:"
              + PER
              + "|[:=]|(?<=pe|einheit)) ?(?=10|1[.,' ]0|\\p{L})"
              + COUNT);

  private LineUnits() {}

  /** Whether the text is one of a closed list of units, and so can carry no words. */
  static boolean isKnown(String text) {
    return UNIT.matcher(Folding.fold(text)).matches();
  }

  /** The unit in a cell under the heading "Unit". */
  static Optional<String> inCell(String text) {
    return Optional.of(text).filter(WORD.asMatchPredicate());
  }

  /** The unit in "5,000 pcs". */
  static Optional<String> afterQuantity(String text) {
    Matcher unit = AFTER_NUMBER.matcher(text);
    return unit.matches()
        ? Optional.of(unit.group(1)).filter(LineUnits::isKnown)
        : Optional.empty();
  }

  /** Whether the column says for how many the price is, as "PE" does. */
  static boolean headsPriceUnits(String folded) {
    return HEADING.matcher(folded).matches();
  }

  /** A price or its heading without "per 100". */
  static String withoutPriceUnit(String text) {
    Matcher per = PRICE_UNIT.matcher(Folding.fold(text));
    return per.find() ? text.substring(0, per.start()).strip() : text;
  }

  /**
   * For how many a price or its heading says that it is. Like the methods below, it adds 1 where
   * that may be one pack, as in "per 25 kg bag", so that only the arithmetic can decide.
   */
  static List<BigDecimal> inPrice(String text) {
    Matcher per = PRICE_UNIT.matcher(Folding.fold(text));
    return per.find() ? counted(per, isRound(per)) : lettered(text);
  }

  /** For how many a cell under "PE", or less surely under "Unit", says that the price is. */
  static List<BigDecimal> inColumn(String text, boolean sure) {
    String folded = Folding.fold(text);
    Matcher cell = CELL.matcher(folded);
    if (!cell.matches()) {
      return sure || !text.equals("M") ? lettered(text) : List.of();
    }
    return counted(cell, sure || (cell.start("count") > 0 && isRound(cell)));
  }

  /** What a remark such as "All prices are per 1,000" gives. */
  static List<BigDecimal> inNote(String folded) {
    Matcher note = NOTE.matcher(folded);
    return note.find() ? counted(note, true) : List.of();
  }

  private static boolean isRound(Matcher per) {
    return count(per).stripTrailingZeros().unscaledValue().intValue() == 1
        && per.group("rest")
            .matches("\\P{L}*(?:\\p{L}+\\P{L}*)?(?:\\(.*|eur|usd|gbp|chf|net.*|ht)?")
        && !per.group("rest").matches(" ?(?:m|g|ml|mm|l|pack|box|roll|bag)\\b.*");
  }

  private static List<BigDecimal> counted(Matcher per, boolean sure) {
    BigDecimal count = count(per);
    if (count.compareTo(BigDecimal.ONE) <= 0) {
      return List.of(BigDecimal.ONE);
    }
    return sure ? List.of(count) : List.of(count, BigDecimal.ONE);
  }

  private static BigDecimal count(Matcher per) {
    String count = per.group("count");
    if (Character.isDigit(count.charAt(0))) {
      return new BigDecimal(count.replaceAll("[^0-9]", ""));
    }
    return BigDecimal.valueOf(
        count.matches("[hc].*") ? 100 : count.matches("d(?:o|ut).*") ? 12 : 1000);
  }

  private static List<BigDecimal> lettered(String text) {
    Matcher letter = LETTER.matcher(text);
    if (!letter.find()) {
      return List.of();
    }
    boolean hundred = text.endsWith("C") || text.endsWith("%");
    return List.of(BigDecimal.valueOf(hundred ? 100 : 1000), BigDecimal.ONE);
  }
}
