package dev.lazaret.access;

import dev.lazaret.store.keys.Secrets;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A credential, written {@code KIND_ID_SECRET}. The id finds the row, and the rest is compared by
 * hash in constant time. With 256 random bits there is nothing to gain from a slow hash.
 */
record Token(String kind, String id, String secret) {
  static final String TASK = "lzt";
  static final String ACCOUNT = "lza";
  static final String SESSION = "lzs";

  private static final Pattern FORM = Pattern.compile("(lz[tas])_([0-9a-f]{16})_([0-9a-f]{64})");

  static Token fresh(String kind) {
    return new Token(kind, Secrets.randomHex(8), Secrets.randomHex(32));
  }

  static Optional<Token> parse(String kind, String text) {
    Matcher parts = FORM.matcher(text.strip());
    return parts.matches() && parts.group(1).equals(kind)
        ? Optional.of(new Token(kind, parts.group(2), parts.group(3)))
        : Optional.empty();
  }

  String reveal() {
    return kind + "_" + id + "_" + secret;
  }

  String hash() {
    return Secrets.sha256(reveal());
  }

  boolean matches(String storedHash) {
    return MessageDigest.isEqual(
        hash().getBytes(StandardCharsets.UTF_8), storedHash.getBytes(StandardCharsets.UTF_8));
  }

  @Override
  public String toString() {
    return kind + "_" + id;
  }
}
