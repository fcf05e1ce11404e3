package dev.lazaret.gateway.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.lazaret.json.Json;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.Base64;
import java.util.BitSet;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Masks the credentials that servers were given: in any case, however they are spaced or
 * punctuated, reversed, and in Base64, hex or percent-encoding. A part of one is not masked, since
 * an agent could then extend a guess letter by letter through any tool that echoes.
 */
public final class CredentialMask {
  private static final String MASK = "[removed: secret]";

  /** With fewer letters and digits, a secret would be found in ordinary text by chance. */
  private static final int DISTINCT = 8;

  private static final int SHORTEST = 4;

  /** Access tokens keep coming, and one that this many have followed has expired. */
  private static final int MOST_TOKENS = 64;

  /** The secret within a header's value or a URL. */
  private static final Pattern INNER =
      Pattern.compile("(?i)^(?:bearer|basic|token) +(\\S+)$|://[^/:@\\s]*:([^/@\\s]+)@");

  private final Map<String, List<String>> lasting = new LinkedHashMap<>();
  private final Map<String, List<String>> tokens = new LinkedHashMap<>();
  private volatile Map<String, List<String>> spellings = Map.of();

  public synchronized void add(String secret) {
    if (secret.length() >= SHORTEST && !lasting.containsKey(secret)) {
      lasting.put(secret, spellingsOf(secret));
      publish();
      Matcher inner = INNER.matcher(secret);
      if (inner.find()) {
        add(inner.group(inner.group(1) == null ? 2 : 1));
      }
    }
  }

  synchronized void addToken(String token) {
    if (token.length() >= SHORTEST && !tokens.containsKey(token)) {
      if (tokens.size() == MOST_TOKENS) {
        tokens.remove(tokens.keySet().iterator().next());
      }
      tokens.put(token, spellingsOf(token));
      publish();
    }
  }

  private void publish() {
    var all = new LinkedHashMap<>(lasting);
    all.putAll(tokens);
    spellings = all;
  }

  /** The secrets for the pipeline, which finds them in what only a sandbox can decode. */
  public List<String> secrets() {
    return spellings.keySet().stream().filter(one -> folded(one).length() >= DISTINCT).toList();
  }

  public String apply(String text) {
    Map<String, List<String>> known = spellings;
    if (known.isEmpty()) {
      return text;
    }
    String letters = folded(text);
    var foundLetters = new BitSet();
    var found = new BitSet();
    known.forEach(
        (secret, forms) -> {
          for (String form : forms) {
            for (int at = letters.indexOf(form); at >= 0; at = letters.indexOf(form, at + 1)) {
              foundLetters.set(at, at + form.length());
            }
          }
          for (int at = text.indexOf(secret); at >= 0; at = text.indexOf(secret, at + 1)) {
            if (!isLetter(text, at - 1) && !isLetter(text, at + secret.length())) {
              found.set(at, at + secret.length());
            }
          }
        });
    for (int at = 0, letter = 0, last = 0; letter < foundLetters.length(); at++) {
      if (isLetter(text, at)) {
        if (foundLetters.get(letter)) {
          found.set(letter > 0 && foundLetters.get(letter - 1) ? last : at, at + 1);
        }
        last = at;
        letter++;
      }
    }
    return found.isEmpty() ? text : replaced(text, found);
  }

  /** A copy with each key and value masked. */
  public JsonNode apply(JsonNode node) {
    if (node.isObject()) {
      ObjectNode copy = JsonRpc.object();
      node.properties().forEach(one -> copy.set(apply(one.getKey()), apply(one.getValue())));
      return copy;
    }
    if (node.isArray()) {
      ArrayNode copy = Json.MAPPER.createArrayNode();
      node.forEach(item -> copy.add(apply(item)));
      return copy;
    }
    if (!node.isTextual() && !node.isNumber()) {
      return node;
    }
    String masked = apply(node.asText());
    return masked.equals(node.asText()) ? node : TextNode.valueOf(masked);
  }

  private static String replaced(String text, BitSet found) {
    var out = new StringBuilder();
    int kept = 0;
    for (int at = found.nextSetBit(0); at >= 0; at = found.nextSetBit(kept)) {
      out.append(text, kept, at).append(MASK);
      kept = found.nextClearBit(at);
    }
    return out.append(text, kept, text.length()).toString();
  }

  private static List<String> spellingsOf(String secret) {
    byte[] bytes = secret.getBytes(UTF_8);
    List<String> forms = new ArrayList<>();
    forms.add(secret);
    forms.add(new StringBuilder(secret).reverse().toString());
    forms.add(Json.write(secret));
    forms.add(URLEncoder.encode(secret, UTF_8));
    forms.add(URLEncoder.encode(secret, UTF_8).replace("+", "%20").replace("%2F", "/"));
    forms.add(HexFormat.of().formatHex(bytes));
    forms.add(Base64.getEncoder().encodeToString(bytes));
    // Inside a longer text, a secret's Base64 depends on its place in a group of three bytes.
    for (int shift = 0; shift < 3; shift++) {
      byte[] shifted = new byte[shift + bytes.length];
      System.arraycopy(bytes, 0, shifted, shift, bytes.length);
      String encoded = Base64.getEncoder().encodeToString(shifted);
      forms.add(encoded.substring((shift * 4 + 2) / 3, shifted.length * 4 / 3));
    }
    return forms.stream()
        .map(CredentialMask::folded)
        .filter(form -> form.length() >= DISTINCT)
        .distinct()
        .toList();
  }

  /** The text's ASCII letters and digits, in lower case. */
  private static String folded(String text) {
    var letters = new StringBuilder(text.length());
    for (int at = 0; at < text.length(); at++) {
      if (isLetter(text, at)) {
        letters.append(Character.toLowerCase(text.charAt(at)));
      }
    }
    return letters.toString();
  }

  private static boolean isLetter(String text, int at) {
    return at >= 0
        && at < text.length()
        && text.charAt(at) < 128
        && Character.isLetterOrDigit(text.charAt(at));
  }
}
