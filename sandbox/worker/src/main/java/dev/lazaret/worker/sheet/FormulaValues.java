package dev.lazaret.worker.sheet;

import dev.lazaret.worker.Units;
import dev.lazaret.worker.office.CellNumberFormat;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The operators and functions of a {@link Formula}. */
final class FormulaValues {
  private static final Pattern ERROR = Pattern.compile("#(N/A|[A-Z/0]+[!?])");

  private FormulaValues() {}

  static Object of(@Nullable SheetCell cell) {
    if (cell == null) {
      return "";
    }
    if (cell.isNumber() || ERROR.matcher(cell.text()).matches()) {
      return cell.number();
    }
    return cell.text().matches("TRUE|FALSE") ? (Object) Boolean.valueOf(cell.text()) : cell.text();
  }

  static double number(Object value) {
    if (value instanceof Boolean truth) {
      return truth ? 1 : 0;
    }
    return value instanceof Double number
        ? number
        : value.equals("") ? 0 : Units.number(value.toString(), Double.NaN);
  }

  static boolean truth(Object value) {
    return Math.abs(number(value)) > 0;
  }

  static String text(Object value) {
    if (value instanceof Double number) {
      return Double.isFinite(number)
          ? CellNumberFormat.GENERAL.show(number, false).text()
          : "#VALUE!";
    }
    return value instanceof Boolean ? value.toString().toUpperCase(Locale.ROOT) : value.toString();
  }

  private static boolean isError(Object value) {
    return value instanceof Double number && !Double.isFinite(number);
  }

  static Object operate(String operator, Object left, Object right) {
    if (isError(left) || isError(right)) {
      return Double.NaN;
    }
    return switch (operator) {
      case "&" -> text(left) + text(right);
      case "+" -> number(left) + number(right);
      case "-" -> number(left) - number(right);
      case "*" -> number(left) * number(right);
      case "/" -> number(left) / number(right);
      case "^" -> Math.pow(number(left), number(right));
      default -> {
        int order = compare(left, right);
        yield operator.contains(order < 0 ? "<" : order > 0 ? ">" : "=");
      }
    };
  }

  /** Any text is greater than any number. */
  private static int compare(Object left, Object right) {
    if (left instanceof String one && right instanceof String other) {
      return one.compareToIgnoreCase(other);
    }
    if (left instanceof String one && !one.isEmpty()) {
      return 1;
    }
    return right instanceof String other && !other.isEmpty()
        ? -1
        : (int) Math.signum(number(left) - number(right));
  }

  /** Returns the function of that name and number of arguments. */
  static Function<List<Object>, Object> function(String name, int count) {
    return switch (name.matches("AND|OR|SUM|MIN|MAX|AVERAGE|COUNT") ? name : name + count) {
      case "TRUE0", "FALSE0" -> in -> name.equals("TRUE");
      case "AND" -> in -> flat(in).allMatch(FormulaValues::truth);
      case "OR" -> in -> flat(in).anyMatch(FormulaValues::truth);
      case "NOT1" -> in -> isError(in.get(0)) ? Double.NaN : (Object) !truth(in.get(0));
      case "IF2", "IF3" -> in -> truth(in.get(0)) ? in.get(1) : count > 2 ? in.get(2) : false;
      case "SUM" -> in -> numbers(in).sum();
      case "MIN" -> in -> numbers(in).min().orElse(0);
      case "MAX" -> in -> numbers(in).max().orElse(0);
      case "AVERAGE" -> in -> numbers(in).average().orElse(Double.NaN);
      case "COUNT" -> in -> (double) numbers(in).count();
      case "ABS1" -> in -> Math.abs(number(in.get(0)));
      case "ROUND2" -> in -> rounded(number(in.get(0)), number(in.get(1)));
      case "MOD2" ->
          in ->
              number(in.get(0))
                  - number(in.get(1)) * Math.floor(number(in.get(0)) / number(in.get(1)));
      case "ISEVEN1", "ISODD1" ->
          in -> ((long) number(in.get(0)) % 2 == 0) == name.equals("ISEVEN");
      case "ISBLANK1" -> in -> in.get(0).equals("");
      case "ISTEXT1" -> in -> in.get(0) instanceof String text && !text.isEmpty();
      case "ISNUMBER1" -> in -> in.get(0) instanceof Double && !isError(in.get(0));
      case "ISERROR1", "ISERR1", "ISNA1" -> in -> isError(in.get(0));
      case "LEN1" -> in -> (double) text(in.get(0)).length();
      case "TRIM1" -> in -> text(in.get(0)).strip();
      case "LEFT2", "RIGHT2" ->
          in -> end(text(in.get(0)), (int) number(in.get(1)), name.equals("LEFT"));
      case "SEARCH2" -> in -> search(text(in.get(0)), text(in.get(1)));
      default -> throw new IllegalArgumentException("unsupported function");
    };
  }

  private static double rounded(double value, double digits) {
    return Double.isFinite(value) && Math.abs(digits) < 20
        ? new BigDecimal(value, new MathContext(15))
            .setScale((int) digits, RoundingMode.HALF_UP)
            .doubleValue()
        : Double.NaN;
  }

  private static String end(String text, int wanted, boolean left) {
    int length = Units.clamp(wanted, 0, text.length());
    return left ? text.substring(0, length) : text.substring(text.length() - length);
  }

  /** Returns where the pattern, in which "*" and "?" stand for any characters, first occurs. */
  private static double search(String pattern, String text) {
    String lower = text.toLowerCase(Locale.ROOT);
    int first = -1;
    int from = 0;
    for (String piece : pattern.toLowerCase(Locale.ROOT).split("[*?]", -1)) {
      int found = lower.indexOf(piece, from);
      if (found < 0) {
        return Double.NaN;
      }
      first = first < 0 ? found : first;
      from = found + piece.length();
    }
    return first + 1;
  }

  private static Stream<Object> flat(List<Object> values) {
    return values.stream()
        .flatMap(value -> value instanceof List<?> list ? list.stream() : Stream.of(value));
  }

  private static DoubleStream numbers(List<Object> values) {
    return flat(values).filter(Double.class::isInstance).mapToDouble(FormulaValues::number);
  }
}
