package dev.lazaret.worker.css;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/**
 * A component value of CSS Syntax 3: a token, or a function or block with its parts.
 *
 * @param text the name, unit or content, with escapes resolved
 * @param name the text in ASCII lower case, which is how CSS compares keywords
 */
public record Term(Type type, String text, String name, double number, List<Term> parts) {
  /** A NUMBER's name is its unit: none, "%", "px" and so on. */
  public enum Type {
    IDENT,
    FUNCTION,
    AT,
    HASH,
    STRING,
    URL,
    NUMBER,
    DELIM,
    SPACE,
    PARENS,
    BRACKETS,
    BRACES,
    BAD
  }

  static Term of(Type type, String text) {
    boolean content = type == Type.STRING || type == Type.URL;
    return new Term(type, text, content ? "" : lower(text), 0, List.of());
  }

  static Term ident(String name) {
    return of(Type.IDENT, name);
  }

  static Term number(double number, String unit) {
    return new Term(Type.NUMBER, unit, lower(unit), number, List.of());
  }

  Term withParts(List<Term> newParts) {
    return new Term(type, text, name, number, newParts);
  }

  public boolean is(String keyword) {
    return type == Type.IDENT && name.equals(keyword);
  }

  public boolean is(char delimiter) {
    return type == Type.DELIM && text.charAt(0) == delimiter;
  }

  public boolean calls(String function) {
    return type == Type.FUNCTION && name.equals(function);
  }

  /** The name if this is a keyword, else the empty string. */
  public String keyword() {
    return type == Type.IDENT ? name : "";
  }

  /** The address in either form of {@code url()}, else the empty string. */
  public String url() {
    if (calls("url") && !arguments().isEmpty()) {
      return arguments().get(0).text();
    }
    return type == Type.URL ? text : "";
  }

  /** The parts without white space and commas. */
  public List<Term> arguments() {
    return parts.stream().filter(part -> part.type != Type.SPACE && !part.is(',')).toList();
  }

  public static List<Term> solid(List<Term> terms) {
    return terms.stream().filter(term -> term.type != Type.SPACE).toList();
  }

  public static List<List<Term>> split(List<Term> terms, char delimiter) {
    List<List<Term>> groups = new ArrayList<>();
    int start = 0;
    for (int i = 0; i <= terms.size(); i++) {
      if (i == terms.size() || terms.get(i).is(delimiter)) {
        groups.add(terms.subList(start, i));
        start = i + 1;
      }
    }
    return groups;
  }

  static String source(List<Term> terms, String separator) {
    return terms.stream().map(Term::toString).collect(Collectors.joining(separator)).strip();
  }

  /** Java's own folding would turn the Kelvin sign into a "k", which a browser does not. */
  public static String lower(String text) {
    char[] letters = null;
    for (int i = 0; i < text.length(); i++) {
      char letter = text.charAt(i);
      if (letter >= 'A' && letter <= 'Z') {
        letters = letters == null ? text.toCharArray() : letters;
        letters[i] = (char) (letter + ('a' - 'A'));
      }
    }
    return letters == null ? text : new String(letters);
  }

  @Override
  public String toString() {
    return switch (type) {
      case FUNCTION, PARENS -> text + "(" + source(parts, "") + ")";
      case BRACKETS -> "[" + source(parts, "") + "]";
      case BRACES -> "{" + source(parts, "") + "}";
      case AT -> "@" + text;
      case HASH -> "#" + text;
      case STRING -> '"' + text + '"';
      case URL -> "url(" + text + ")";
      case NUMBER -> BigDecimal.valueOf(number).stripTrailingZeros().toPlainString() + text;
      default -> text;
    };
  }
}
