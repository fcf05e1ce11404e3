package dev.lazaret.fields;

import dev.lazaret.document.Location;
import dev.lazaret.error.StepDeadline;
import dev.lazaret.text.Folding;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads items that are written a line each, without a table: "20 x Bolt M8 at 0.40 = 8.00". */
final class ItemSentences {
  private static final String NUMBER = "[0-9]+(?:[.,'][0-9]+){0,4}";
  private static final String CURRENCY = "(?:[€£$]|eur|usd|gbp|chf|euros?)";
  private static final String MONEY =
      "(?:" + CURRENCY + " ?)?" + NUMBER + "(?: ?" + CURRENCY + ")?";
  private static final String BULLET = "(?:[*•>-] +|[0-9]{1,2}[.)] +|pos\\.? ?[0-9]+:? +)?";
  private static final String UNIT = "(?<unit>" + LineUnits.KNOWN + "\\b\\.?)";
  private static final String QUANTITY = "(?<quantity>" + NUMBER + ")";
  private static final String PRICE =
      "[ ,:-]*(?<=[ ,])(?<link>@|at|x|×|a|zu je|zu|je|ad)? *(?<price>"
          + MONEY
          + ")"
          + "(?<per> ?(?:each|ea\\.?|apiece|l'unite|c/u|cad\\.?|(?:/|per |pro |je |par |por |le |les ) ?(?:[0-9][0-9.,]{0,4}0(?: ?[a-z]+\\.?)?|[a-z]+\\.?)))?"
          + "(?:[ ,:=(-]+(?:total:? |gesamt:? |totaal:? |totale:? |soit )?(?<amount>"
          + MONEY
          + ")\\)?)?[.;,]?";
  private static final List<Pattern> FORMS =
      List.of(
          Pattern.compile(
              BULLET
                  + QUANTITY
                  + " ?(?:[x×]|"
                  + UNIT
                  + ")? +(?:of |de |di )?(?<text>\\p{L}.{1,120}?)"
                  + PRICE),
          Pattern.compile(
              BULLET
                  + "(?<text>\\p{L}.{1,120}?)[ ,:-]+(?:(?:qty|quantity|menge):? ?)?"
                  + QUANTITY
                  + "(?: ?"
                  + UNIT
                  + ")?"
                  + PRICE));
  private static final int LONGEST_LINE = 200;

  private ItemSentences() {}

  /** The lines that add up, or that join a quantity to a price with a word such as "at". */
  static List<LineItem> read(FieldSpec list, List<TextLine> lines, ValueReader reader) {
    var items = new ArrayList<LineItem>();
    for (int i = 0; i < lines.size(); i++) {
      StepDeadline.check();
      String text = lines.get(i).text();
      if (text.length() > LONGEST_LINE || reader.numbers().findAll(text).size() < 2) {
        continue;
      }
      for (Pattern form : FORMS) {
        Matcher match = form.matcher(Folding.fold(text));
        if (match.matches()) {
          LineItem item =
              item(list, text, match, lines.get(i).pieces().get(0).location(), i, reader);
          boolean spelledOut =
              match.group("link") != null
                  && match.group("price").matches(".*(?:[^0-9.,]|[.,][0-9]{2}).*");
          if (item.addsUp() || (spelledOut && item.isPriced())) {
            items.add(item.settled());
            break;
          }
        }
      }
    }
    return items;
  }

  private static LineItem item(
      FieldSpec list, String text, Matcher match, Location location, int line, ValueReader reader) {
    Map<FieldSpec, List<Candidate>> cells = new LinkedHashMap<>();
    for (FieldSpec column : list.columns()) {
      String group =
          switch (column.role()) {
            case DESCRIPTION -> "text";
            case QUANTITY -> "quantity";
            case UNIT -> "unit";
            case UNIT_PRICE -> "price";
            case AMOUNT -> "amount";
            default -> null;
          };
      if (group != null && match.group(group) != null) {
        List<String> values =
            reader.read(column, text.substring(match.start(group), match.end(group)), true);
        cells.put(column, Candidate.of(values, Rank.LABEL, location, line));
      }
    }
    List<BigDecimal> priceUnits =
        match.group("per") == null
            ? reader.notedPriceUnits()
            : LineUnits.inPrice(text.substring(match.start("per"), match.end("per")));
    return new LineItem(cells, List.of(), priceUnits, line);
  }
}
