package dev.lazaret.worker.office;

import dev.lazaret.worker.Colour;
import dev.lazaret.worker.Units;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.poi.ss.usermodel.DataFormatter;
import org.jspecify.annotations.Nullable;

/** One section of a number format: its condition, its colour, and literal text around a pattern. */
final class FormatSection {
  private static final Pattern TOKEN =
      Pattern.compile("(?is)\"[^\"]*\"?|\\[[^\\]]*]|[\\\\_*].|general|e[+-]|a{3,4}|.");
  private static final Pattern CONDITION = Pattern.compile("\\[([<>=]{1,2}) *(.+)]");
  private static final List<String> COLOURS =
      List.of("black", "white", "red", "green", "blue", "yellow", "magenta", "cyan");

  /** A literal, or a part of the pattern. */
  private record Token(String text, boolean literal) {}

  private final List<Token> tokens = new ArrayList<>();
  private String comparison = "";
  private double limit;
  private @Nullable Colour colour;
  private @Nullable Function<Double, String> digits;
  private @Nullable DateText dates;
  private boolean date;
  private String locale = "";

  /** The tokens that are unquoted letters of eras and weekdays, which only a date gives meaning. */
  private final BitSet dateLetters = new BitSet();

  static List<FormatSection> parse(String code) {
    var sections = new ArrayList<>(List.of(new FormatSection()));
    Matcher token = TOKEN.matcher(code);
    while (token.find()) {
      if (token.group().equals(";")) {
        sections.add(new FormatSection());
      } else {
        sections.get(sections.size() - 1).add(token.group());
      }
    }
    return sections;
  }

  private void add(String token) {
    String lower = token.toLowerCase(Locale.ROOT);
    Matcher condition = CONDITION.matcher(token);
    if (lower.matches("[ymdhs]|\\[(h+|m+|s+)]")) {
      date = true;
      tokens.add(new Token(token, false));
    } else if (condition.matches()) {
      comparison = condition.group(1);
      limit = Units.number(condition.group(2), 0);
    } else if (lower.matches("[geb]|a{3,4}")) {
      date |=
          lower.length() > 1
              || (lower.equals("e") && follows("g"))
              || (lower.equals("b") && follows("b"));
      dateLetters.set(tokens.size());
      tokens.add(new Token(token, true));
    } else if (lower.startsWith("[$")) {
      locale = lower.replaceFirst("^[^-]*-?", "").replace("]", "");
      tokens.add(new Token(token.substring(2).replaceFirst("(-[^\\]]*)?]$", ""), true));
    } else if (lower.startsWith("[") && lower.endsWith("]")) {
      String name = lower.substring(1, lower.length() - 1);
      int index =
          name.startsWith("color")
              ? (int) Units.number(name.substring(5), 0) - 1
              : COLOURS.indexOf(name);
      colour = index < 0 ? colour : Palette.usual(index + Palette.FIRST);
    } else if (lower.matches("general|e[+-]|[0#?.,%@/]")) {
      tokens.add(new Token(token, false));
    } else {
      String text =
          switch (token.charAt(0)) {
            case '"' -> token.replace("\"", "");
            case '\\' -> token.substring(1);
            case '_', '*' -> "";
            default -> token;
          };
      tokens.add(new Token(text, true));
    }
  }

  private boolean follows(String letter) {
    int last = tokens.size() - 1;
    return last >= 0
        && dateLetters.get(last)
        && tokens.get(last).text().equalsIgnoreCase(letter)
        && tokens.stream().noneMatch(FormatSection::isDigit);
  }

  boolean takesText() {
    return tokens.contains(new Token("@", false));
  }

  boolean hasCondition() {
    return !comparison.isEmpty();
  }

  boolean accepts(double value) {
    return comparison.contains(value < limit ? "<" : value > limit ? ">" : "=");
  }

  CellNumberFormat.Shown show(String value) {
    var text = new StringBuilder();
    boolean shown = false;
    for (Token token : tokens) {
      boolean slot =
          !token.literal()
              && (token.text().equals("@") || token.text().equalsIgnoreCase("general"));
      text.append(!slot ? token.text() : shown ? "" : value);
      shown |= slot;
    }
    return new CellNumberFormat.Shown(text.toString(), colour, !shown);
  }

  CellNumberFormat.Shown show(double value, boolean from1904) {
    if (date) {
      if (dates == null) {
        dates =
            new DateText(
                IntStream.range(0, tokens.size())
                    .mapToObj(
                        i ->
                            (tokens.get(i).literal() && !dateLetters.get(i) ? "'" : "")
                                + tokens.get(i).text())
                    .toList(),
                locale);
      }
      return new CellNumberFormat.Shown(dates.show(value, from1904), colour, false);
    }
    if (digits == null) {
      digits = digits();
    }
    return new CellNumberFormat.Shown(
        digits.apply(value), colour, tokens.stream().noneMatch(FormatSection::isDigit));
  }

  private static boolean isDigit(Token token) {
    return !token.literal() && "0#?gG".indexOf(token.text().charAt(0)) >= 0;
  }

  private String text(int from, int to) {
    return tokens.subList(from, to).stream().map(Token::text).collect(Collectors.joining());
  }

  private Function<Double, String> digits() {
    int[] places = IntStream.range(0, tokens.size()).filter(i -> isDigit(tokens.get(i))).toArray();
    if (places.length == 0) {
      String fixed = text(0, tokens.size());
      return value -> fixed;
    }
    int start =
        places[0] > 0 && tokens.get(places[0] - 1).equals(new Token(".", false))
            ? places[0] - 1
            : places[0];
    int end = places[places.length - 1] + 1;
    boolean fraction = tokens.subList(start, tokens.size()).contains(new Token("/", false));
    while (fraction && end < tokens.size() && tokens.get(end).text().matches("[/\\d]")) {
      end++;
    }
    int thousands = 0;
    while (end + thousands < tokens.size()
        && tokens.get(end + thousands).equals(new Token(",", false))) {
      thousands++;
    }
    int shift = 2 * Collections.frequency(tokens, new Token("%", false)) - 3 * thousands;
    String before = text(0, start);
    String after = text(end + thousands, tokens.size());
    Function<BigDecimal, String> core =
        core(tokens.subList(start, end), text(start, end), fraction);
    return value -> {
      String number =
          core.apply(new BigDecimal(Math.abs(value), new MathContext(15)).movePointRight(shift));
      return (value < 0 && number.chars().anyMatch(c -> c > '0' && c <= '9') ? "-" : "")
          + before
          + number
          + after;
    };
  }

  private Function<BigDecimal, String> core(List<Token> pattern, String code, boolean fraction) {
    if (code.toLowerCase(Locale.ROOT).contains("general")) {
      return value -> general(value.doubleValue());
    }
    if (fraction || code.matches("[0#.,]+[Ee][+-][0#]+")) {
      var library = new DataFormatter(Locale.US);
      return value -> library.formatRawCellContents(value.doubleValue(), -1, code);
    }
    String plain =
        pattern.stream()
            .filter(token -> !token.literal())
            .map(Token::text)
            .collect(Collectors.joining());
    int point = plain.contains(".") ? plain.indexOf('.') : plain.length();
    var format = new DecimalFormat("", DecimalFormatSymbols.getInstance(Locale.ROOT));
    format.setRoundingMode(RoundingMode.HALF_UP);
    format.setGroupingUsed(plain.contains(","));
    format.setGroupingSize(3);
    format.setMinimumIntegerDigits(plain.substring(0, point).replaceAll("[^0]", "").length());
    format.setMaximumFractionDigits(plain.substring(point).replaceAll("[^0#?]", "").length());
    format.setMinimumFractionDigits(plain.substring(point).replaceAll("[^0]", "").length());
    boolean template = point == plain.length() && pattern.stream().anyMatch(Token::literal);
    return value ->
        template ? filled(pattern, format.format(value).replace(",", "")) : format.format(value);
  }

  /** Fills a template, such as a telephone number's, with digits from the right. */
  private static String filled(List<Token> pattern, String number) {
    var text = new StringBuilder();
    int left = number.length();
    for (int i = pattern.size() - 1; i >= 0 && left > 0; i--) {
      if (pattern.get(i).literal()) {
        text.insert(0, pattern.get(i).text());
      } else if (isDigit(pattern.get(i))) {
        text.insert(0, number.charAt(--left));
      }
    }
    return number.substring(0, left) + text;
  }

  /**
   * Writes ten significant digits as Excel does, but a long whole number, such as a bar code, in
   * full.
   */
  static String general(double value) {
    double size = Math.abs(value);
    if (size < 1e15 && value == Math.rint(value)) {
      return Long.toString((long) value);
    }
    BigDecimal rounded =
        new BigDecimal(value, new MathContext(size < 1e8 ? 10 : 15)).stripTrailingZeros();
    return size < 1e21 && size > 1e-10 ? rounded.toPlainString() : rounded.toString();
  }
}
