package dev.lazaret.worker.css;

import dev.lazaret.wire.Failure;
import dev.lazaret.worker.UnreadableException;
import dev.lazaret.worker.css.Term.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.htmlunit.cssparser.parser.javacc.CSS3ParserConstants;
import org.htmlunit.cssparser.parser.javacc.CSS3ParserTokenManager;

/**
 * Turns CSS into terms. HtmlUnit's lexer finds the tokens. Its grammar is not used, because it
 * drops what browsers accept (layers, unclosed blocks), and each such difference would hide text.
 * For the same reason broken strings, addresses and comments end here where CSS Syntax 3 ends them.
 */
public final class Syntax {
  /** Real sheets nest under twenty deep. */
  private static final int MAX_DEPTH = 128;

  private static final String ESCAPE = "\\\\(?:[0-9a-fA-F]{1,6}[ \\t\\n]?|[^\\n])";
  private static final Pattern ESCAPES = Pattern.compile("\\\\\\n|" + ESCAPE);
  private static final Pattern NUMBER =
      Pattern.compile("[+-]?(?:\\d*\\.\\d+|\\d+)(?:[eE][+-]?\\d+)?");
  private static final Pattern NAME = Pattern.compile("(?:[-\\w]|[^\\x00-\\x7f]|" + ESCAPE + ")*+");
  private static final Pattern QUOTE_AHEAD = Pattern.compile("[ \\t\\n]*+[\"']");
  private static final Term SPACE = Term.of(Type.SPACE, " ");

  private final String source;
  private final SourceChars chars;
  private final CSS3ParserTokenManager lexer;

  private Syntax(String css) {
    source = css.replace("\r\n", "\n").replace('\r', '\n').replace('\f', '\n').replace('\0', '�');
    chars = new SourceChars(source);
    lexer = new CSS3ParserTokenManager(chars);
  }

  public static List<Term> parse(String css) {
    return new Syntax(css).termsUntil('\0', 0);
  }

  private List<Term> termsUntil(char closer, int depth) {
    if (depth > MAX_DEPTH) {
      throw new UnreadableException(Failure.TOO_COMPLEX);
    }
    List<Term> terms = new ArrayList<>();
    while (chars.position < source.length()) {
      if (source.startsWith("/*", chars.position)) {
        int end = source.indexOf("*/", chars.position + 2);
        chars.position = end < 0 ? source.length() : end + 2;
        continue;
      }
      Term term = token();
      if (term.is(closer)) {
        break;
      } else if (term.type() == Type.FUNCTION) {
        term = term.withParts(termsUntil(')', depth + 1));
      } else if (term.is('(')) {
        term = Term.of(Type.PARENS, "").withParts(termsUntil(')', depth + 1));
      } else if (term.is('[')) {
        term = Term.of(Type.BRACKETS, "").withParts(termsUntil(']', depth + 1));
      } else if (term.is('{')) {
        term = Term.of(Type.BRACES, "").withParts(termsUntil('}', depth + 1));
      }
      terms.add(term);
    }
    return terms;
  }

  private Term token() {
    int start = chars.position;
    char first = source.charAt(start);
    if (first == '"' || first == '\'') {
      return string(first);
    }
    boolean signed = first == '+' || first == '-';
    if (signed && NUMBER.matcher(source).region(start, source.length()).lookingAt()) {
      chars.position++;
    }
    int kind = lexer.getNextToken().kind;
    String raw = source.substring(start, chars.position);
    if (kind == CSS3ParserConstants.S) {
      return SPACE;
    } else if (kind == CSS3ParserConstants.CDO || kind == CSS3ParserConstants.CDC) {
      return Term.of(Type.BAD, raw);
    } else if (kind == CSS3ParserConstants.NUMBER
        || (kind >= CSS3ParserConstants.EMS && kind <= CSS3ParserConstants.DIMENSION)) {
      return number(raw);
    } else if ((first == '#' || first == '@') && raw.length() > 1) {
      return Term.of(first == '#' ? Type.HASH : Type.AT, unescape(raw.substring(1)));
    }
    // The lexer joins some names with what follows them ("u+a", "progid:") and parts "--1".
    Matcher name = NAME.matcher(source).region(start, source.length());
    if (name.lookingAt() && name.end() > start && !name.group().equals("-")) {
      chars.position = name.end();
      return named(unescape(name.group()));
    }
    chars.position = start + 1;
    return Term.of(Type.DELIM, String.valueOf(first));
  }

  private static Term number(String raw) {
    Matcher digits = NUMBER.matcher(raw);
    if (!digits.lookingAt()) {
      return Term.of(Type.BAD, raw);
    }
    return Term.number(
        Calc.finite(Double.parseDouble(digits.group())), unescape(raw.substring(digits.end())));
  }

  private Term named(String name) {
    if (!source.startsWith("(", chars.position)) {
      return Term.ident(name);
    }
    chars.position++;
    Term function = Term.of(Type.FUNCTION, name);
    if (!function.calls("url")
        || QUOTE_AHEAD.matcher(source).region(chars.position, source.length()).lookingAt()) {
      return function;
    }
    String address = readUntil(')', ')').strip();
    chars.position++;
    boolean bad = address.indexOf('\\') < 0 && address.chars().anyMatch(Syntax::breaksAddress);
    return Term.of(bad ? Type.BAD : Type.URL, unescape(address));
  }

  private static boolean breaksAddress(int letter) {
    return letter <= ' ' || letter == '"' || letter == '\'' || letter == '(';
  }

  private Term string(char quote) {
    chars.position++;
    String content = readUntil(quote, '\n');
    if (source.startsWith("\n", chars.position)) {
      return Term.of(Type.BAD, content);
    }
    chars.position++;
    return Term.of(Type.STRING, unescape(content));
  }

  private String readUntil(char one, char other) {
    int start = chars.position;
    int end = start;
    Matcher escape = ESCAPES.matcher(source);
    while (end < source.length() && source.charAt(end) != one && source.charAt(end) != other) {
      boolean escaped =
          source.charAt(end) == '\\' && escape.region(end, source.length()).lookingAt();
      end = escaped ? escape.end() : end + 1;
    }
    chars.position = end;
    return source.substring(start, end);
  }

  private static String unescape(String text) {
    return text.indexOf('\\') < 0
        ? text
        : ESCAPES
            .matcher(text)
            .replaceAll(escape -> Matcher.quoteReplacement(escaped(escape.group().substring(1))));
  }

  private static String escaped(String body) {
    if (body.charAt(0) > 'f' || Character.digit(body.charAt(0), 16) < 0) {
      return body.equals("\n") ? "" : body;
    }
    int code = Integer.parseInt(body.strip(), 16);
    boolean valid = code > 0 && code <= Character.MAX_CODE_POINT && (code >> 11) != 0x1b;
    return valid ? Character.toString(code) : "�";
  }
}
