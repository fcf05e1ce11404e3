package dev.lazaret.payment;

import dev.lazaret.text.Folding;
import dev.lazaret.wire.Block;
import dev.lazaret.wire.Place;
import dev.lazaret.wire.Span;
import dev.lazaret.wire.TextFormat;
import java.util.List;
import java.util.function.Predicate;

/**
 * The bank details that name one account, each in its {@linkplain Folding#compact compact} form.
 */
public final class AccountNumbers {
  /** Sort codes and BICs have fewer, and all the customers of a bank share them. */
  private static final int FEWEST_DIGITS = 7;

  private static final int SHORTEST_WALLET = 26;
  private static final int[] ROUTING_WEIGHTS = {3, 7, 1};

  private AccountNumbers() {}

  /** The accounts among the details of one request, without the codes that name only a bank. */
  public static List<String> among(List<String> details) {
    List<String> numbers =
        details.stream()
            .map(Folding::compact)
            .filter(
                one ->
                    one.length() >= SHORTEST_WALLET
                        || one.chars().filter(Character::isDigit).count() >= FEWEST_DIGITS)
            .distinct()
            .toList();
    List<String> accounts =
        numbers.stream()
            .filter(one -> !isRoutingNumber(one))
            .filter(one -> numbers.stream().noneMatch(iban -> iban.startsWith(one, 4)))
            .toList();
    return accounts.isEmpty() ? numbers : accounts;
  }

  /** Whether nine digits have the check digit of an American bank's routing number. */
  private static boolean isRoutingNumber(String number) {
    if (!number.matches("[0-9]{9}")) {
      return false;
    }
    int sum = 0;
    for (int i = 0; i < number.length(); i++) {
      sum += (number.charAt(i) - '0') * ROUTING_WEIGHTS[i % ROUTING_WEIGHTS.length];
    }
    return sum % 10 == 0;
  }

  /** Whether a text has one of the wanted accounts as an IBAN. */
  public static boolean hasIban(String text, Predicate<String> wanted) {
    return Iban.findAll(Folding.view(text)).stream()
        .anyMatch(iban -> wanted.test(Folding.compact(iban.number())));
  }

  /**
   * Whether a text has one of the wanted accounts in any form. This is slower than {@link
   * #hasIban}.
   */
  public static boolean hasAccount(String text, Predicate<String> wanted) {
    List<Block> blocks = List.of(new Block.Verbatim(List.of(Span.of(text)), Place.NOWHERE));
    return PaymentCheck.check(
            blocks, TextFormat.PLAIN, null, List.of(), null, Suppliers.NONE, true, wanted)
        .changes()
        .stream()
        .flatMap(change -> change.details().stream())
        .map(Folding::compact)
        .anyMatch(wanted);
  }
}
