package dev.lazaret.worker;

import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Writes a formula as a line, such as {@code 2 1/4} or {@code x=(-b)/(2a)}, in the same notation
 * for every format. No two numbers run together, and brackets keep each operand whole.
 *
 * @param <N> a node of the format's tree
 */
public abstract class FormulaWriter<N> {
  private static final Pattern ONE_TERM = Pattern.compile("\\d+(?:[.,]\\d+)?|\\X");

  /** Writes a node, with any layout inside it. */
  protected abstract void write(N node);

  /** Writes characters of our own. */
  protected abstract void sign(String sign);

  /** Asks for a space here if {@link #runTogether} holds for the characters on both sides. */
  protected abstract void boundary();

  /** Returns the node's text, or null if a fraction, a script or the like is inside it. */
  protected abstract @Nullable String flatText(N node);

  /** Whether two characters of separate terms would read as parts of one. */
  public static boolean runTogether(char before, char after) {
    return (Character.isLetterOrDigit(before) || before == ')')
        && (Character.isLetterOrDigit(after) || after == '(');
  }

  /** Terms that are stacked without a bar, as in a binomial coefficient, are not divided. */
  protected final void fraction(N numerator, N denominator, boolean bar) {
    boundary();
    operand("", numerator);
    operand(bar ? "/" : "; ", denominator);
    boundary();
  }

  /** Writes a superscript after "^", or a subscript after "_". */
  protected final void script(String sign, N script) {
    operand(sign, script);
    boundary();
  }

  protected final void root(@Nullable N degree, N radicand) {
    if (degree == null || isEmpty(degree)) {
      operand("√", radicand);
    } else {
      // A degree before the radical sign would read as a factor.
      boundary();
      sign("root(");
      list(List.of(degree, radicand), ", ");
      sign(")");
    }
    boundary();
  }

  protected final void list(List<N> items, String separator) {
    for (int i = 0; i < items.size(); i++) {
      sign(i == 0 ? "" : separator);
      write(items.get(i));
    }
  }

  protected final void operand(String before, N node) {
    String text = flatText(node);
    boolean empty = text != null && text.isBlank();
    boolean brackets = text == null || (!empty && !ONE_TERM.matcher(text.strip()).matches());
    sign(empty ? "" : brackets ? before + "(" : before);
    write(node);
    sign(brackets ? ")" : "");
  }

  private boolean isEmpty(N node) {
    String text = flatText(node);
    return text != null && text.isBlank();
  }

  /** Whether the MathML element of that name sets its children other than side by side. */
  public static boolean isMathMlLayout(String name) {
    return switch (name) {
      case "mfrac", "msup", "msub", "msubsup", "mover", "munder", "munderover" -> true;
      case "msqrt", "mroot", "mfenced", "mmultiscripts" -> true;
      default -> false;
    };
  }

  /**
   * Writes a MathML element for which {@link #isMathMlLayout} holds.
   *
   * @param thickness the value of its attribute {@code linethickness}
   * @param names the name of each part
   */
  protected final void mathMl(String name, String thickness, List<N> parts, List<String> names) {
    int arity = name.matches("msubsup|munderover") ? 3 : 2;
    if (name.equals("mfenced")) {
      sign("(");
      list(parts, ", ");
      sign(")");
    } else if (name.equals("msqrt") && parts.size() == 1) {
      root(null, parts.get(0));
    } else if (name.equals("msqrt")) {
      sign("√(");
      list(parts, "");
      sign(")");
    } else if (name.equals("mmultiscripts") && !parts.isEmpty()) {
      int before = names.contains("mprescripts") ? names.lastIndexOf("mprescripts") : parts.size();
      scripts(parts.subList(Math.min(before + 1, parts.size()), parts.size()));
      write(parts.get(0));
      scripts(parts.subList(1, Math.max(1, before)));
      parts.stream().skip(Math.max(1, before)).limit(before == 0 ? 0 : 1).forEach(this::write);
    } else if (parts.size() != arity) {
      list(parts, " ");
    } else if (name.equals("mfrac")) {
      fraction(parts.get(0), parts.get(1), !thickness.strip().matches("0+(\\.0*)?[a-z%]*"));
    } else if (name.equals("mroot")) {
      root(parts.get(1), parts.get(0));
    } else {
      write(parts.get(0));
      script(name.matches("msup|mover") ? "^" : "_", parts.get(1));
      parts.stream().skip(2).forEach(upper -> script("^", upper));
    }
  }

  /** Subscripts and superscripts alternate. */
  private void scripts(List<N> pairs) {
    for (int i = 0; i < pairs.size(); i++) {
      script(i % 2 == 0 ? "_" : "^", pairs.get(i));
    }
  }
}
