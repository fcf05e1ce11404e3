package dev.lazaret.fields;

import dev.lazaret.text.Folding;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The names of months and currencies that fields are read with, for use in lower-case text. */
public final class Notations {
  private Notations() {}

  /** The number of the month with this name or abbreviation, or null. */
  public static @Nullable Integer month(String name) {
    return Dates.MONTHS.get(Folding.fold(name));
  }

  /** The currency codes that are no words, as the alternatives of a pattern. */
  public static String currencyCodes() {
    return Currencies.CODES.toLowerCase(Locale.ROOT);
  }

  /** The code that a sign or a name stands for. Anything else is returned as it is. */
  public static String currencyCode(String sign) {
    return Currencies.SIGNS.getOrDefault(sign, sign).toLowerCase(Locale.ROOT);
  }
}
