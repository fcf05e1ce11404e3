package dev.lazaret.worker.sheet;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.NavigableMap;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;

/** Parses a {@link Formula}, and throws IllegalArgumentException at what it does not know. */
final class FormulaParser {
  private static final Pattern TOKEN =
      Pattern.compile("\"(?:[^\"]++|\"\")*+\"|\\d+\\.?\\d*(?:E[+-]?\\d+)?|[$\\w.]+|<>|<=|>=|\\S");
  private static final Pattern REFERENCE = Pattern.compile("(\\$?)[A-Za-z]{1,3}(\\$?)\\d+");

  /** Operators from the loosest to the tightest. */
  private static final List<Set<String>> OPERATORS =
      List.of(
          Set.of("=", "<>", "<", ">", "<=", ">="),
          Set.of("&"),
          Set.of("+", "-"),
          Set.of("*", "/"),
          Set.of("^"));

  /**
   * A rule is evaluated for every cell, so long formulas and large ranges would take quadratic
   * time.
   */
  private static final int MAX_LENGTH = 1000;

  private static final int MAX_RANGE = 2000;

  private final Deque<String> tokens = new ArrayDeque<>();
  private final int row;
  private final int column;

  FormulaParser(String text, int row, int column) {
    this.row = row;
    this.column = column;
    require(text.length() <= MAX_LENGTH);
    TOKEN.matcher(text).results().forEach(token -> tokens.add(token.group()));
  }

  Formula whole() {
    Formula formula = binary(0);
    require(tokens.isEmpty());
    return formula;
  }

  private Formula binary(int level) {
    if (level == OPERATORS.size()) {
      Formula operand = operand();
      return skip("%") ? at -> FormulaValues.number(operand.value(at)) / 100 : operand;
    }
    Formula formula = binary(level + 1);
    while (!tokens.isEmpty() && OPERATORS.get(level).contains(tokens.peek())) {
      String operator = tokens.remove();
      Formula left = formula;
      Formula right = binary(level + 1);
      formula = at -> FormulaValues.operate(operator, left.value(at), right.value(at));
    }
    return formula;
  }

  private Formula operand() {
    String token = next();
    if (token.equals("-") || token.equals("+")) {
      Formula operand = operand();
      return at -> FormulaValues.operate(token, 0.0, operand.value(at));
    }
    if (token.equals("(")) {
      Formula inner = binary(0);
      require(skip(")"));
      return inner;
    }
    if (skip("(")) {
      return call(token.toUpperCase(Locale.ROOT));
    }
    if (token.equals("_")) {
      return at -> FormulaValues.of(at.sheet().get(at.row(), at.column()));
    }
    if (REFERENCE.matcher(token).matches()) {
      return skip(":")
          ? range(token, next())
          : at -> FormulaValues.of(at.sheet().get(rowOf(token, at), columnOf(token, at)));
    }
    Object constant;
    if (token.length() > 1 && token.startsWith("\"")) {
      constant = token.substring(1, token.length() - 1).replace("\"\"", "\"");
    } else {
      constant =
          token.matches("(?i)true|false")
              ? (Object) Boolean.valueOf(token)
              : (Object) Double.valueOf(token);
    }
    return at -> constant;
  }

  private Formula call(String name) {
    if (name.equals("ROW") || name.equals("COLUMN")) {
      String cell = ")".equals(tokens.peek()) ? "" : next();
      require(skip(")"));
      return at -> 1.0 + (name.equals("ROW") ? rowOf(cell, at) : columnOf(cell, at));
    }
    var arguments = new ArrayList<Formula>();
    while (!skip(")")) {
      require(arguments.isEmpty() || skip(",") || skip(";"));
      arguments.add(binary(0));
    }
    Function<List<Object>, Object> function = FormulaValues.function(name, arguments.size());
    return at -> function.apply(arguments.stream().map(argument -> argument.value(at)).toList());
  }

  private Formula range(String first, String last) {
    require(REFERENCE.matcher(last).matches());
    long rows = CellRange.row(last, 0) - CellRange.row(first, 0) + 1L;
    require(rows * (CellRange.column(last, 0) - CellRange.column(first, 0) + 1) <= MAX_RANGE);
    return at -> {
      var values = new ArrayList<>();
      int top = rowOf(first, at);
      int bottom = Math.max(top, Math.min(rowOf(last, at), top + MAX_RANGE));
      int left = columnOf(first, at);
      int right = Math.max(left, columnOf(last, at));
      for (NavigableMap<Integer, SheetCell> cells :
          at.sheet().rows.subMap(top, true, bottom, true).values()) {
        cells
            .subMap(left, true, right, true)
            .values()
            .forEach(cell -> values.add(FormulaValues.of(cell)));
      }
      return values;
    };
  }

  private int rowOf(String reference, Formula.At at) {
    return CellRange.row(reference, row) + (reference.lastIndexOf('$') > 0 ? 0 : at.row() - row);
  }

  private int columnOf(String reference, Formula.At at) {
    return CellRange.column(reference, column)
        + (reference.startsWith("$") ? 0 : at.column() - column);
  }

  private String next() {
    require(!tokens.isEmpty());
    return tokens.remove();
  }

  private boolean skip(String token) {
    boolean found = token.equals(tokens.peek());
    if (found) {
      tokens.remove();
    }
    return found;
  }

  private static void require(boolean condition) {
    if (!condition) {
      throw new IllegalArgumentException("unsupported formula");
    }
  }
}
