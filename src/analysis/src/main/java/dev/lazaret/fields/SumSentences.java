package dev.lazaret.fields;

import dev.lazaret.fields.TextLine.Piece;
import dev.lazaret.text.Folding;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Tells a net from a total by what the text says of tax: "the lot for £3,100 including VAT". */
final class SumSentences {
  private static final String TAX =
      " ?(?:[0-9.,]{1,5} ?% ?)?(?:(?:the|any|all|applicable|der|ges\\.|gesetzl\\.|gesetzlicher?n?|la|el|sales) ){0,2}"
          + "(?:vat|gst|tax(?:es)?|mwst|ust|mehrwertsteuer|umsatzsteuer|tva|iva|btw)\\b";
  private static final String WITHOUT =
      "(?:\\+|plus|ex|exc|excl|excludes?|excluding|exclusive of|net of|before|without|(?:do )?not includ(?:e|ing)"
          + "|zzgl|zuzuglich|exkl|exklusive|ohne|hors|mas|sin|piu|oltre|exclusief)\\.?"
          + TAX
          + "|(?:iva|tva|vat) (?:esclusa|no incluido|excluido|en sus|non comprise|extra|not included|excluded)|h\\.?t\\b";
  private static final String CURRENCY = " ?(?:[€£$]|[a-z]{3}\\b|euros?)?[ ,(]*";
  private static final Pattern WITHOUT_TAX =
      Pattern.compile(CURRENCY + "(?:" + WITHOUT + "|nett?o?\\b(?! ?[0-9]))");
  private static final Pattern WITH_TAX =
      Pattern.compile(
          CURRENCY
              + "(?:(?:inc|incl|including|inclusive of|with|inkl|inklusive|einschl|con|inclusief)\\.?"
              + TAX
              + "|(?:iva|tva|vat|tax) (?:inclus[ae]|incluido|comprise|compresa|included)|t\\.?t\\.?c\\b|brutto|gross)");
  private static final Pattern PRICES_WITHOUT_TAX =
      Pattern.compile(
          "\\b(?:prices?|amounts|preise|prix|precios|prezzi|prijzen)\\b[^.0-9]{0,50}?(?<![a-z])(?:"
              + WITHOUT
              + "|subject to vat)");

  private static final Pattern WHOLE =
      Pattern.compile(
          "\\b(?:the lot|all of|all items|everything|altogether|whole|entire|complete|overall|total\\w*|totaal\\w*|package|the (?:order|job)"
              + "|(?:new|revised|best|final) (?:price|offer|quote)|alles|insgesamt|gesamt\\w*|komplett\\w*|pauschal\\w*|paket\\w*"
              + "|ensemble|le tout|le lot|global|todo|conjunto|tutto|complessiv\\w*|geheel)\\b");
  private static final Pattern FOR_WHOLE =
      Pattern.compile("\\.? (?:for|fur|pour|por|per|voor|in) (?:\\p{L}{1,3}[ '])?" + WHOLE);
  private static final Pattern PART =
      Pattern.compile(
          "\\b(?:each|per|unit|extra|additional|option\\w*|deposit|discount of|sav(?:e|ing)|carriage|freight|delivery|shipping|surcharge|if|by|over|above|minimum|not|cannot|can't|budget"
              + "|pro|je|zusatzlich|anzahlung|aufpreis|versand\\w*|fracht\\w*|um|ab|nicht|par|acompte|livraison|pas|supplement\\w*|envio|anticipo|acconto|spedizione|niet)\\b");
  private static final Pattern EACH = Pattern.compile("\\.? ?(?:/|(?:each|per|pro|je|par|por)\\b)");
  private static final Pattern FROM = Pattern.compile("\\b(?:from|von|van) \\D{0,4}$");
  private static final Pattern SENTENCE_END = Pattern.compile(".*(?:\\p{L}{5}[.!?]|;) ");
  private static final int REACH = 160;

  private SumSentences() {}

  /**
   * Moves a total that is said to lack tax to the net, and adds a sum that only a sentence gives.
   *
   * @param offer whether a remark that all prices lack tax counts, as it does not on an invoice
   */
  static void correct(
      Map<FieldRole, List<Candidate>> sums,
      List<TextLine> lines,
      ValueReader reader,
      boolean offer) {
    List<Candidate> totals = new ArrayList<>(sums.getOrDefault(FieldRole.TOTAL, List.of()));
    List<Candidate> nets = new ArrayList<>(sums.getOrDefault(FieldRole.NET, List.of()));
    boolean untaxed =
        offer
            && sums.getOrDefault(FieldRole.TAX, List.of()).isEmpty()
            && Candidate.distinct(totals).size() == 1
            && totals.stream().noneMatch(total -> total.rank() == Rank.LABEL)
            && Candidate.best(nets).stream()
                .noneMatch(
                    net -> net.rank() == Rank.LABEL && !net.value().equals(totals.get(0).value()))
            && PRICES_WITHOUT_TAX.matcher(reader.foldedDocument()).find();
    for (Candidate total : List.copyOf(totals)) {
      if (untaxed || (total.line() >= 0 && lacksTax(total, lines.get(total.line()), reader))) {
        totals.remove(total);
        Rank rank = total.rank() == Rank.WEAK_LABEL ? Rank.LABEL : total.rank();
        nets.add(new Candidate(total.value(), rank, total.location(), total.line()));
      }
    }
    if (totals.isEmpty()) {
      totals.addAll(inSentences(WITH_TAX, lines, reader));
    }
    if (nets.isEmpty()) {
      nets.addAll(inSentences(WITHOUT_TAX, lines, reader));
    }
    sums.replace(FieldRole.TOTAL, totals);
    sums.replace(FieldRole.NET, nets);
  }

  private static boolean lacksTax(Candidate total, TextLine line, ValueReader reader) {
    String text = Folding.fold(line.text());
    return reader.numbers().findAll(text).stream()
        .filter(number -> number.readings().get(0).compareTo(total.number()) == 0)
        .anyMatch(
            number -> WITHOUT_TAX.matcher(text).region(number.end(), text.length()).lookingAt());
  }

  /** The amounts that a sentence calls the price of the whole, with these words after them. */
  private static List<Candidate> inSentences(
      Pattern tax, List<TextLine> lines, ValueReader reader) {
    var found = new ArrayList<Candidate>();
    for (int i = 0; i < lines.size(); i++) {
      Piece piece = lines.get(i).last();
      String text = piece.folded();
      if (lines.get(i).pieces().size() > 1 || !WHOLE.matcher(text).find()) {
        continue;
      }
      for (Numbers.Found number : reader.numbers().findAll(text)) {
        var after = tax.matcher(text).region(number.end(), text.length());
        if (!after.lookingAt()) {
          continue;
        }
        String before =
            SENTENCE_END
                .matcher(text.substring(Math.max(0, number.start() - REACH), number.start()))
                .replaceFirst("");
        String around =
            text.substring(
                Math.max(0, number.start() - 5), Math.min(text.length(), number.end() + 6));
        if (Currencies.MARK.matcher(around).find()
            && (WHOLE.matcher(before).find()
                || FOR_WHOLE.matcher(text).region(after.end(), text.length()).lookingAt())
            && !PART.matcher(before).find()
            && !EACH.matcher(text).region(after.end(), text.length()).lookingAt()
            && !FROM.matcher(before).find()
            && !Label.isReplaced(text, number.start())
            && !Label.SUPERSEDED.matcher(before).find()) {
          String amount = Numbers.canonical(number.readings().get(0), FieldType.AMOUNT);
          found.add(new Candidate(amount, Rank.LABEL, piece.location(), i));
        }
      }
    }
    return found;
  }
}
