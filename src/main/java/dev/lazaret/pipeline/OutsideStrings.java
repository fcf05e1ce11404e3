package dev.lazaret.pipeline;

import dev.lazaret.document.Finding;
import dev.lazaret.document.Location;
import dev.lazaret.injection.BoundSecrets;
import dev.lazaret.unicode.InvisibleCharacters;
import dev.lazaret.wire.Place;
import dev.lazaret.wire.Removal;
import dev.lazaret.wire.RemovalRule;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Treats a title, a name or a header like the body: cleaned, scanned and capped. */
final class OutsideStrings {
  static final int MAX_TITLE = 1_000;
  static final int MAX_NAME = 255;
  static final int MAX_URL = 2_048;

  /** Scanned well past any cap, so that an order across the cut is still seen whole. */
  private static final int MAX_SCANNED = 16_000;

  private static final Pattern SPACE = Pattern.compile("[\\s\\u0085\\u2028\\u2029]+");

  private OutsideStrings() {}

  static @Nullable String checked(
      @Nullable String text, int limit, Location.Part part, Passage passage) {
    return text == null ? null : scanned(visible(text, passage), limit, part, passage);
  }

  /** One line, without invisible characters or the operator's credentials. */
  static String visible(String text, Passage passage) {
    String stripped =
        InvisibleCharacters.strip(
            capped(text, MAX_SCANNED),
            hidden ->
                passage.removals.add(
                    new Removal(
                        RemovalRule.INVISIBLE_CHARACTERS,
                        Place.NOWHERE,
                        0,
                        hidden,
                        "a title, name or header",
                        null)));
    return withoutSecrets(SPACE.matcher(stripped).replaceAll(" ").strip(), passage);
  }

  static String scanned(String visible, int limit, Location.Part part, Passage passage) {
    return capped(
        passage.take(passage.handling.rules().text(visible, Location.in(part), passage.seen)),
        limit);
  }

  private static String withoutSecrets(String text, Passage passage) {
    return passage.secrets.isEmpty()
        ? text
        : new BoundSecrets(passage.secrets, passage.findings::add).maskedIn(text);
  }

  /** Whether a value would be delivered unchanged. */
  static boolean harmless(String text, Passage passage) {
    return InvisibleCharacters.strip(text, hidden -> {}).equals(text)
        && passage.secrets.stream().noneMatch(text::contains)
        && passage
            .handling
            .rules()
            .text(text, Location.in(Location.Part.FIELD), passage.seen)
            .cuts()
            .stream()
            .allMatch(cut -> cut.finding().action() == Finding.Action.OBSERVED);
  }

  private static String capped(String text, int limit) {
    return text.length() <= limit || text.codePointCount(0, text.length()) <= limit
        ? text
        : text.substring(0, text.offsetByCodePoints(0, limit - 1)) + "…";
  }
}
