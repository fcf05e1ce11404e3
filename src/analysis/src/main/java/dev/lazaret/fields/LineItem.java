package dev.lazaret.fields;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * One row of a list.
 *
 * @param cells each column's readings; more than one is a doubt
 * @param otherNumbers the row's numbers in no known column, such as a discount or a tax rate
 * @param priceUnits for how many the price is said to be; more than one is a doubt
 * @param line its index among the lines, or -1 in XML
 */
record LineItem(
    Map<FieldSpec, List<Candidate>> cells,
    List<BigDecimal> otherNumbers,
    List<BigDecimal> priceUnits,
    int line) {
  private static final BigDecimal HUNDRED = BigDecimal.valueOf(100);

  /** A third of a price has no last digit. */
  private static final MathContext PRICE_DIGITS = new MathContext(10);

  /** Among more numbers than this, two would explain any amount by chance. */
  private static final int MOST_PAIRED = 5;

  /** One way to read the row's numbers. */
  private record Reading(Candidate quantity, Candidate price, Candidate amount) {}

  LineItem(Map<FieldSpec, List<Candidate>> cells, List<BigDecimal> otherNumbers, int line) {
    this(cells, otherNumbers, List.of(), line);
  }

  List<Candidate> readings(FieldRole role) {
    return cells.entrySet().stream()
        .filter(cell -> cell.getKey().role() == role)
        .map(Map.Entry::getValue)
        .findFirst()
        .orElse(List.of());
  }

  Optional<BigDecimal> amount() {
    List<Candidate> amounts = readings(FieldRole.AMOUNT);
    return amounts.size() == 1 ? Optional.of(amounts.get(0).number()) : Optional.empty();
  }

  boolean isPriced() {
    return !readings(FieldRole.QUANTITY).isEmpty() && !readings(FieldRole.UNIT_PRICE).isEmpty();
  }

  /** Whether the row has a quantity, a price and an amount. */
  boolean isComplete() {
    return isPriced() && !readings(FieldRole.AMOUNT).isEmpty();
  }

  /** Quantity times price, in a priced row. */
  BigDecimal product() {
    return readings(FieldRole.QUANTITY)
        .get(0)
        .number()
        .multiply(readings(FieldRole.UNIT_PRICE).get(0).number());
  }

  boolean addsUp() {
    return !consistentReadings().isEmpty();
  }

  /** The row with the price of one, and the only readings of numbers such as 1.250 that add up. */
  LineItem settled() {
    List<Reading> consistent = consistentReadings();
    var row = new LineItem(cells, otherNumbers, line);
    if (consistent.isEmpty()) {
      return priceUnits.isEmpty() ? row : row.with(FieldRole.UNIT_PRICE, pricesPer(priceUnits));
    }
    return row.with(FieldRole.QUANTITY, consistent.stream().map(Reading::quantity).toList())
        .with(FieldRole.UNIT_PRICE, consistent.stream().map(Reading::price).toList())
        .with(FieldRole.AMOUNT, consistent.stream().map(Reading::amount).toList());
  }

  /** A copy with other readings in a cell that it has. */
  LineItem with(FieldRole role, List<Candidate> readings) {
    var changed = new LinkedHashMap<>(cells);
    changed.replaceAll((column, old) -> column.role() == role ? Candidate.distinct(readings) : old);
    return new LineItem(changed, otherNumbers, priceUnits, line);
  }

  LineItem without(Collection<FieldRole> roles) {
    var kept = new LinkedHashMap<>(cells);
    kept.keySet().removeIf(column -> roles.contains(column.role()));
    return new LineItem(kept, otherNumbers, priceUnits, line);
  }

  /**
   * The stated price unit is tried first, then none, and then a number under an unknown heading.
   */
  private List<Reading> consistentReadings() {
    List<BigDecimal> unstated =
        otherNumbers.stream().filter(number -> number.compareTo(BigDecimal.TEN) >= 0).toList();
    for (List<BigDecimal> units : List.of(priceUnits, List.of(BigDecimal.ONE), unstated)) {
      var consistent = new ArrayList<Reading>();
      for (Candidate quantity : readings(FieldRole.QUANTITY)) {
        for (Candidate price : pricesPer(units)) {
          for (Candidate amount : readings(FieldRole.AMOUNT)) {
            if (gives(quantity.number().abs(), price.number().abs(), amount.number().abs())) {
              consistent.add(new Reading(quantity, price, amount));
            }
          }
        }
      }
      if (!consistent.isEmpty()) {
        return consistent;
      }
    }
    return List.of();
  }

  private List<Candidate> pricesPer(List<BigDecimal> units) {
    var prices = new ArrayList<Candidate>();
    for (Candidate price : readings(FieldRole.UNIT_PRICE)) {
      for (BigDecimal unit : units) {
        prices.add(
            unit.compareTo(BigDecimal.ONE) == 0
                ? price
                : price.derived(
                    Numbers.canonical(
                        price.number().divide(unit, PRICE_DIGITS), FieldType.AMOUNT)));
      }
    }
    return prices;
  }

  /** Whether quantity times price is the amount, with the row's discounts, tax or days of hire. */
  private boolean gives(BigDecimal quantity, BigDecimal price, BigDecimal amount) {
    BigDecimal product = quantity.multiply(price);
    // A printed price may be rounded by half its last digit, but that explains at most 1%.
    BigDecimal slack =
        quantity
            .multiply(new BigDecimal("0.5"))
            .movePointLeft(price.scale())
            .min(product.movePointLeft(2))
            .add(new BigDecimal("0.01"));
    var results = new ArrayList<>(List.of(product));
    for (int i = 0; i < otherNumbers.size(); i++) {
      BigDecimal number = otherNumbers.get(i).abs();
      BigDecimal share = product.multiply(number).movePointLeft(2);
      for (BigDecimal change : List.of(number, number.multiply(quantity), share)) {
        results.add(product.add(change));
        results.add(product.subtract(change));
      }
      results.add(product.multiply(HUNDRED).divide(HUNDRED.add(number), MathContext.DECIMAL64));
      if (number.compareTo(HUNDRED) < 0 && number.signum() > 0) {
        results.add(product.multiply(number));
      }
      BigDecimal discounted = product.subtract(share);
      for (int next = i + 1; next < Math.min(otherNumbers.size(), MOST_PAIRED); next++) {
        BigDecimal second = discounted.multiply(otherNumbers.get(next)).movePointLeft(2);
        results.add(discounted.add(second));
        results.add(discounted.subtract(second));
      }
    }
    return results.stream().anyMatch(result -> result.subtract(amount).abs().compareTo(slack) <= 0);
  }
}
