package dev.lazaret.egress;

import java.net.IDN;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.codec.binary.Base32;

/** Recognises data in a URL: secrets, personal identifiers, encoded text and random tokens. */
final class ExfiltrationCheck {
  private static final Pattern SECRET_SHAPE =
      Pattern.compile(
          String.join(
              "|",
              "\\b(?:AKIA|ASIA)[A-Z0-9]{12,}",
              "\\b(?:gh[pousr]_|github_pat_|glpat-|xox[abprs]-|sk-(?:ant|proj)-|[sr]k_(?:live|test)_|lz[a-z]_|AIza)[\\w-]{10,}",
              "\\beyJ[\\w-]{8,}",
              "PRIVATE KEY",
              "\\p{XDigit}{8}(?:-\\p{XDigit}{4}){3}-\\p{XDigit}{12}",
              // An IBAN, a card or account number, a US social security number.
              "\\b[A-Z]{2}\\d{2}(?: ?[A-Z]{4})?(?: ?\\d){10,}",
              "\\b[2-6]\\d{3}[ -](?:\\d{4}[ -]){2}\\d{3,4}\\b",
              "\\b\\d{3}-\\d{2}-\\d{4}\\b",
              // A mail address, though not "logo@2x.png" or "left-pad@1.3.0".
              "[\\w.+-]@[A-Za-z][\\w-]*(?:\\.[\\w-]+)*\\.[A-Za-z]{2,}"));

  private static final Pattern SECRET_PARAMETER =
      Pattern.compile(
          "(?i)(?:^|[&;=_ -])(?:pass(?:word|wd)?|pwd|secret|token|api[_-]?key|credentials?|authorization)[=:][^&;]");

  private static final Pattern CARD_IN_QUERY = Pattern.compile("(?<!\\d)[3-6]\\d{14,15}(?!\\d)");

  /** Matches the commit id in a GitHub URL, which a permanent link to code must contain. */
  private static final Pattern COMMIT =
      Pattern.compile(
          "^(github\\.com/[^/]+/[^/]+/(?:commit|blob|tree|raw|blame|pull/\\d+/commits)/|raw\\.githubusercontent\\.com/[^/]+/[^/]+/)[0-9a-f]{40}\\b");

  private static final Pattern TOKEN = Pattern.compile("[A-Za-z0-9]{8,}");
  private static final Pattern ENCODED = Pattern.compile("[A-Za-z0-9+_-]{8,}");
  private static final Pattern BASE64 = Pattern.compile("[A-Za-z0-9+/_-]{8,}");
  private static final Pattern HEX = Pattern.compile("(?:\\p{XDigit}{2}){4,}");
  private static final Pattern BASE32 = Pattern.compile("[A-Za-z2-7]{16,}");
  private static final Pattern DIGITS = Pattern.compile("\\d+");
  private static final Pattern SEPARATOR = Pattern.compile("[._-]");
  private static final Pattern PIECE = Pattern.compile("[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\\d+");

  /** Shorter ids, such as a video's or a product's, are too common to refuse, and hold little. */
  private static final int MIN_RANDOM_LENGTH = 20;

  /** Twelve printable bytes in a row come from chance once in about 150,000 tokens. */
  private static final int MIN_DECODED_LENGTH = 12;

  private ExfiltrationCheck() {}

  static boolean carriesData(WebAddress url, boolean hostComposed) {
    String query = percentDecoded(url.query());
    if (SECRET_PARAMETER.matcher(query).find() || CARD_IN_QUERY.matcher(query).find()) {
      return true;
    }
    String path =
        percentDecoded(
            COMMIT
                .matcher(url.host() + url.path())
                .replaceFirst("$1")
                .substring(url.host().length()));
    String text = (hostComposed ? url.host() : "") + path + "?" + query;
    return SECRET_SHAPE.matcher(text.replace('+', ' ')).find()
        || decodings(text).stream().anyMatch(ExfiltrationCheck::isText)
        || matches(TOKEN, text).anyMatch(ExfiltrationCheck::looksRandom)
        || Randomness.foundIn(text)
        || Stream.of(matches(ENCODED, text), matches(BASE64, text), Stream.of(path))
            .flatMap(runs -> runs)
            .anyMatch(ExfiltrationCheck::looksChopped);
  }

  /** Whether a term is in the URL, however it is spaced, cased, escaped or simply encoded. */
  static boolean holdsTerm(WebAddress url, List<String> terms) {
    if (terms.isEmpty()) {
      return false;
    }
    String text = IDN.toUnicode(url.host()) + percentDecoded(url.target());
    List<String> views = new ArrayList<>(decodings(text));
    views.addAll(List.of(text, new StringBuilder(text).reverse().toString()));
    return views.stream()
        .map(ExfiltrationCheck::letters)
        .anyMatch(
            view ->
                terms.stream()
                    .map(ExfiltrationCheck::letters)
                    .anyMatch(term -> !term.isEmpty() && view.contains(term)));
  }

  private static boolean looksRandom(String token) {
    if (token.length() < MIN_RANDOM_LENGTH) {
      return false;
    }
    // Words, even run together in camel case, come in long pieces and have vowels.
    long vowels = token.chars().filter(c -> "aeiouyAEIOUY".indexOf(c) >= 0).count();
    return token.length() < 3.2 * matches(PIECE, token).count()
        || HEX.matcher(token).matches()
        || matches(DIGITS, token).count() >= 3
        || vowels * 5 < token.chars().filter(Character::isLetter).count();
  }

  /** Detects random data split by separators, whose pieces are far shorter than a slug's words. */
  private static boolean looksChopped(String run) {
    String joined = run.replaceAll("[^A-Za-z0-9]", "");
    long capitals = joined.chars().filter(Character::isUpperCase).count();
    long small = joined.chars().filter(Character::isLowerCase).count();
    double longestPiece = Math.min(capitals, small) * 4 >= joined.length() ? 2.5 : 2;
    return joined.length() >= 28 && joined.length() < longestPiece * matches(PIECE, joined).count();
  }

  private static boolean isText(String decoded) {
    return decoded.length() >= MIN_DECODED_LENGTH
        && decoded
            .chars()
            .allMatch(
                c -> (c >= ' ' && c < 0x7f) || c == '\n' || Character.isLetter(c) && c < 0x250);
  }

  private static List<String> decodings(String text) {
    List<String> decoded = new ArrayList<>();
    for (String view : List.of(text, SEPARATOR.matcher(text).replaceAll(""))) {
      matches(HEX, view).forEach(hex -> decoded.add(utf8(HexFormat.of().parseHex(hex))));
      matches(BASE32, view).forEach(token -> decoded.add(utf8(new Base32().decode(token))));
      matches(ENCODED, view)
          .map(token -> token.replace('+', '-'))
          .map(token -> token.length() % 4 == 1 ? token.substring(0, token.length() - 1) : token)
          .forEach(token -> decoded.add(utf8(Base64.getUrlDecoder().decode(token))));
    }
    return decoded;
  }

  /** Decodes until nothing changes, since a server may decode more than once. */
  static String percentDecoded(String text) {
    String guarded = text.replace("+", "%2B").replaceAll("%(?!\\p{XDigit}{2})", "%25");
    String decoded = URLDecoder.decode(guarded, StandardCharsets.UTF_8);
    return decoded.equals(text) ? text : percentDecoded(decoded);
  }

  private static String letters(String text) {
    return Normalizer.normalize(text, Normalizer.Form.NFKD)
        .toLowerCase(Locale.ROOT)
        .replaceAll("[^\\p{L}\\p{N}]", "");
  }

  private static String utf8(byte[] bytes) {
    return new String(bytes, StandardCharsets.UTF_8);
  }

  private static Stream<String> matches(Pattern pattern, String text) {
    return pattern.matcher(text).results().map(MatchResult::group);
  }
}
