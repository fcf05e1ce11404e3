package dev.lazaret.fields;

import dev.lazaret.payment.Iban;
import dev.lazaret.text.Folding;
import java.math.BigDecimal;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Turns a piece of one document's text into a field's canonical value. */
final class ValueReader {
  /** Longer text is a paragraph and not a value. */
  static final int LONGEST_TEXT = 500;

  private static final Pattern PUNCTUATION_BEFORE =
      Pattern.compile("^[\\s:=.)*–-]+(?![0-9])|^[\\s:=)]+");
  private static final Pattern YES = Pattern.compile("(?:yes|true|ja|oui|si)\\b.*");
  private static final Pattern NO = Pattern.compile("(?:no|false|nein|non|nee)\\b.*");

  private final String folded;
  private final Numbers numbers;
  private final Dates dates;
  private final Currencies currencies;
  private final List<BigDecimal> notedPriceUnits;

  ValueReader(List<TextLine> lines, FieldSettings settings) {
    String text = lines.stream().map(TextLine::text).collect(Collectors.joining("\n"));
    folded = Folding.fold(text);
    numbers = new Numbers(lines);
    dates = new Dates(folded, settings.dateOrder());
    currencies = new Currencies(text, settings.dollar());
    notedPriceUnits =
        lines.stream()
            .filter(line -> line.pieces().size() == 1)
            .flatMap(line -> LineUnits.inNote(line.last().folded()).stream())
            .distinct()
            .limit(2)
            .toList();
  }

  /** For how many the prices are, by remarks outside the rows. */
  List<BigDecimal> notedPriceUnits() {
    return notedPriceUnits;
  }

  String foldedDocument() {
    return folded;
  }

  Numbers numbers() {
    return numbers;
  }

  Currencies currencies() {
    return currencies;
  }

  /**
   * What the text can mean as this field's value: nothing, one value, or two that nothing settles.
   *
   * @param alone whether the text stands apart from its label, and so must be the value alone
   */
  List<String> read(FieldSpec field, String written, boolean alone) {
    String text = PUNCTUATION_BEFORE.matcher(written).replaceFirst("").strip();
    if (text.isEmpty()) {
      return List.of();
    }
    String plain = Folding.fold(text);
    return switch (field.type()) {
      case AMOUNT, NUMBER -> number(field, Folding.fold(written.strip()));
      case DAYS -> Durations.read(plain);
      case DATE -> dates.read(plain);
      case CURRENCY -> currencies.read(text);
      case ENUM -> Choices.namedIn(field, plain);
      case BOOLEAN ->
          YES.matcher(plain).matches()
              ? List.of("true")
              : NO.matcher(plain).matches() ? List.of("false") : List.of();
      case IDENTIFIER -> identifier(field, text, alone);
      case IBAN -> Iban.findAll("iban " + plain).stream().limit(1).map(Iban::number).toList();
      case BIC -> Identifiers.bic(text);
      case VAT_ID -> Identifiers.vatId(text);
      case TEXT -> field.isMailAddress() ? mailAddresses(text) : List.of(text);
      case PARTY -> party(text);
      case LIST ->
          field.element().map(element -> ValueLists.inCell(element, text, this)).orElse(List.of());
      case SUPPLIER_ID -> List.of();
    };
  }

  /** The number that a cell holds, with at most a currency or a unit beside it. */
  private List<String> number(FieldSpec field, String plain) {
    List<Numbers.Found> found = numbers.findAll(plain);
    if (found.isEmpty() || (found.get(0).percent() && field.type() == FieldType.AMOUNT)) {
      return List.of();
    }
    String before =
        Currencies.MARK.matcher(plain.substring(0, found.get(0).start())).replaceAll("");
    if (!before.matches("(?:[^\\p{L}0-9]|x|ca|cr|approx){0,40}")) {
      return List.of();
    }
    // Where the profile wants a whole number, 3,500 has no decimals.
    return found.get(0).readings().stream()
        .limit(field.jsonType().equals("integer") ? 1 : 2)
        .map(value -> Numbers.canonical(value, field.type()))
        .toList();
  }

  private static List<String> mailAddresses(String text) {
    var addresses = new LinkedHashSet<String>();
    var address = FieldSpec.MAIL_ADDRESS.matcher(text);
    while (address.find()) {
      addresses.add(address.group());
    }
    return List.copyOf(addresses);
  }

  /** Reads a code. If the profile has a pattern, it takes the most leading words that fit it. */
  private static List<String> identifier(FieldSpec field, String text, boolean alone) {
    List<String> code = Identifiers.code(text, alone);
    if (field.shape().isEmpty() || text.length() > LONGEST_TEXT) {
      return code;
    }
    Pattern shape = field.shape().get();
    if (!code.isEmpty() && shape.matcher(code.get(0)).find()) {
      return code;
    }
    for (int end = text.length(); end > 0; end = text.lastIndexOf(' ', end - 1)) {
      String start = text.substring(0, end).replaceAll("[.,;]$", "");
      if (shape.matcher(start).matches()) {
        return List.of(start);
      }
    }
    return code;
  }

  /** A name, without the address that follows it on the same line. */
  private static List<String> party(String text) {
    String name = text.split(" [|●•·] |, (?!(?i:inc|ltd|llc|s\\.?[al])\\b)", 2)[0].strip();
    long letters = name.chars().filter(Character::isLetter).count();
    boolean named =
        letters >= 2
            && letters > name.length() / 2
            && !name.contains(":")
            && !name.contains("@")
            && !name.startsWith("/");
    return named ? List.of(name) : List.of();
  }
}
