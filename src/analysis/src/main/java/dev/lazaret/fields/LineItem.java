package dev.lazaret.fields;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * One row of a list.
 *
 * @param cells each column's readings; more than one is a doubt
 * @param otherNumbers the row's numbers in no known column, such as a discount or a tax rate
 * @param line its index among the lines, or -1 in XML
 */
record LineItem(Map<FieldSpec, List<Candidate>> cells, List<BigDecimal> otherNumbers, int line) {
  private static final BigDecimal HUNDRED = BigDecimal.valueOf(100);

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

  boolean addsUp() {
    return !consistentReadings().isEmpty();
  }

  /** The row with the only readings of numbers such as 1.250 that add up. */
  LineItem settled() {
    List<List<Candidate>> consistent = consistentReadings();
    if (consistent.size() != 1) {
      return this;
    }
    var kept = new LinkedHashMap<>(cells);
    List<FieldRole> roles = List.of(FieldRole.QUANTITY, FieldRole.UNIT_PRICE, FieldRole.AMOUNT);
    kept.replaceAll(
        (column, all) ->
            roles.contains(column.role())
                ? List.of(consistent.get(0).get(roles.indexOf(column.role())))
                : all);
    return new LineItem(kept, otherNumbers, line);
  }

  private List<List<Candidate>> consistentReadings() {
    var consistent = new ArrayList<List<Candidate>>();
    for (Candidate quantity : readings(FieldRole.QUANTITY)) {
      for (Candidate price : readings(FieldRole.UNIT_PRICE)) {
        for (Candidate amount : readings(FieldRole.AMOUNT)) {
          if (gives(quantity.number().abs(), price.number().abs(), amount.number().abs())) {
            consistent.add(List.of(quantity, price, amount));
          }
        }
      }
    }
    return consistent;
  }

  /** Whether quantity times price is the amount, with at most one discount, tax or price unit. */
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
    for (BigDecimal other : otherNumbers) {
      BigDecimal number = other.abs();
      for (BigDecimal change :
          List.of(number, number.multiply(quantity), product.multiply(number).divide(HUNDRED))) {
        results.add(product.add(change));
        results.add(product.subtract(change));
      }
      if (number.signum() > 0) {
        results.add(product.divide(number, MathContext.DECIMAL64));
        results.add(product.multiply(HUNDRED).divide(HUNDRED.add(number), MathContext.DECIMAL64));
      }
    }
    return results.stream().anyMatch(result -> result.subtract(amount).abs().compareTo(slack) <= 0);
  }
}
