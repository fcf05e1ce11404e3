package dev.lazaret.analysis;

import dev.lazaret.document.Location;
import dev.lazaret.injection.BoundSecrets;
import dev.lazaret.injection.Neutraliser;
import dev.lazaret.text.InvisibleCharacters;
import dev.lazaret.wire.Place;
import dev.lazaret.wire.Removal;
import dev.lazaret.wire.RemovalRule;
import java.util.regex.Pattern;

/** Treats a title, a name or a header like the body: it is cleaned, scanned and capped. */
record OutsideStrings(Origin origin, Notes.Builder notes) {
  static final int MAX_TITLE = 1_000;
  static final int MAX_NAME = 255;
  static final int MAX_URL = 2_048;

  /** A string is scanned well past its cap, so that an order across the cap is still seen whole. */
  private static final int MAX_SCANNED = 16_000;

  private static final Pattern SPACE = Pattern.compile("[\\s\\u0085\\u2028\\u2029]+");

  /** Returns one line, without invisible characters or the operator's credentials. */
  String visible(String text) {
    String stripped =
        InvisibleCharacters.strip(
            capped(text, MAX_SCANNED),
            hidden ->
                notes.removals.add(
                    new Removal(
                        RemovalRule.INVISIBLE_CHARACTERS,
                        Place.NOWHERE,
                        0,
                        hidden,
                        "a title, name or header",
                        null)));
    String line = SPACE.matcher(stripped).replaceAll(" ").strip();
    return origin.secrets().isEmpty()
        ? line
        : new BoundSecrets(origin.secrets(), notes.findings::add).maskedIn(line);
  }

  String scanned(String visible, int limit, Location.Part part, Neutraliser rules) {
    return capped(notes.take(rules.text(visible, Location.in(part), origin.seen())), limit);
  }

  private static String capped(String text, int limit) {
    return text.length() <= limit || text.codePointCount(0, text.length()) <= limit
        ? text
        : text.substring(0, text.offsetByCodePoints(0, limit - 1)) + "…";
  }
}
