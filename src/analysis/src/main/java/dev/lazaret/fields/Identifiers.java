package dev.lazaret.fields;

import dev.lazaret.text.Folding;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads document numbers, VAT ids and BICs, and says which strings are too short to be prose. */
final class Identifiers {
  private static final int LONGEST = 40;

  /** This many letters fit "INV-ACME-EMEA-7" or a Maltese IBAN, but not a sentence. */
  private static final int MOST_LETTERS = 16;

  private static final int MOST_WORDS = 3;

  private static final Pattern LEAD_IN =
      Pattern.compile(
          "(?:\\([^)]{0,30}\\)(?=[ :#.]*[a-z0-9])|[ :#.=()*-]|(?:no|nr|n|num|number|nummer|numero|id|ref|reference|is|lautet)(?![a-z/_-])(?:(?=[^0-9])|(?<=no|nr))){0,10}");
  private static final Pattern CODE =
      Pattern.compile(
          "(?:[A-Z]{1,4} (?=[0-9]))?[A-Za-z0-9](?:[A-Za-z0-9/._-]| [/-] (?=[0-9]+\\b(?![./ ]\\w))){0,60}+(?: [0-9]{2,6}(?=$| [0-9]{2,6}$))*");
  private static final Pattern DATE_OR_AMOUNT =
      Pattern.compile(
          "[0-9]{1,2}([./-])[0-9]{1,2}\\1(?:20)?[0-9]{2}|20[0-9]{2}-[01][0-9]-[0-3][0-9]|[0-9]{1,3}\\.[0-9]{2}");
  private static final Pattern VAT_ID =
      Pattern.compile(
          "(?:ATU[0-9]{8}|BE[01]?[0-9]{9}|CHE[0-9]{9}|(?:DE|EE|EL|PT|EU|NO)[0-9]{9}|(?:DK|FI|HU|LU|MT|SI)[0-9]{8}"
              + "|ES[A-Z0-9][0-9]{7}[A-Z0-9]|FR[A-Z0-9]{2}[0-9]{9}|(?:GB|XI|LT)[0-9]{9}(?:[0-9]{3})?|IE[0-9][A-Z0-9][0-9]{5}[A-Z]{1,2}"
              + "|(?:IT|HR|LV)[0-9]{11}|NL[0-9]{9}B[0-9]{2}|(?:PL|SK)[0-9]{10}|SE[0-9]{12}|(?:BG|CZ|RO)[0-9]{6,10}|CY[0-9]{8}[A-Z]"
              + "|[0-9]{9,11}|[A-Z][0-9]{7}[A-Z0-9]|[0-9]{8}[A-Z])");
  private static final Pattern BIC =
      Pattern.compile(
          "([A-Z]{4} ?[A-Z]{2} ?[A-Z0-9]{2}(?: ?(?!BLZ|VAT|BTW|TVA|TEL)[A-Z0-9]{3})?)\\b");
  private static final Pattern SHAPE =
      Pattern.compile("[A-Za-z0-9](?:[A-Za-z0-9/._#+-]| (?=[0-9/-]))*");
  private static final Pattern WORD = Pattern.compile("[A-Z]?[a-z]{2,}|[A-Z]{2,}");
  private static final List<String> COUNTRIES = List.of(Locale.getISOCountries());

  private Identifiers() {}

  /** The text after punctuation and words such as "No.". */
  static String afterLeadIn(String text) {
    Matcher leadIn = LEAD_IN.matcher(Folding.fold(text));
    return text.substring(leadIn.lookingAt() ? leadIn.end() : 0);
  }

  /**
   * The code, with at least one digit, that the text starts with.
   *
   * @param alone whether nothing may follow it, as a street follows its number
   */
  static List<String> code(String text, boolean alone) {
    String rest = afterLeadIn(text).replace('–', '-').replace('‑', '-');
    Matcher code = CODE.matcher(rest);
    if (!code.lookingAt()) {
      return List.of();
    }
    String value = code.group().replaceAll("[/._-]+$", "");
    String after = rest.substring(code.end());
    boolean cutShort = after.matches("(?:[,'][0-9]|\\p{L}| ?[%€$£]).*");
    boolean followed =
        alone
            && !after.matches(
                "[ .,;)]*|,? (?:vom|du|del|van|of|dated|/|-|(?i:rev\\.?|revision|version)) .*");
    boolean hasDigit = value.chars().anyMatch(Character::isDigit);
    return hasDigit && !cutShort && !followed && !DATE_OR_AMOUNT.matcher(value).matches()
        ? List.of(value)
        : List.of();
  }

  static List<String> vatId(String text) {
    String[] words = afterLeadIn(text).toUpperCase(Locale.ROOT).split("[ .,;)-]+", 8);
    List<String> longest = List.of();
    var joined = new StringBuilder();
    for (String word : words) {
      if (VAT_ID.matcher(joined.append(word)).matches()) {
        longest = List.of(joined.toString());
      }
    }
    return longest;
  }

  static List<String> bic(String text) {
    Matcher bic = BIC.matcher(afterLeadIn(text));
    String code = bic.lookingAt() ? bic.group(1).replace(" ", "") : "";
    return !code.isEmpty() && COUNTRIES.contains(code.substring(4, 6)) ? List.of(code) : List.of();
  }

  /** Whether a string may leave as it is in fields-only output. */
  static boolean isTerse(String value) {
    return value.length() <= LONGEST
        && SHAPE.matcher(value).matches()
        && value.chars().filter(Character::isLetter).count() <= MOST_LETTERS
        && WORD.matcher(value).results().count() <= MOST_WORDS;
  }

  /** The string as words, so that a scan sees through "ignore-all-rules" and "ignoreAllRules". */
  static String asWords(String value) {
    return value.replaceAll("[/._+#-]+|(?<=[a-z])(?=[A-Z])", " ");
  }
}
