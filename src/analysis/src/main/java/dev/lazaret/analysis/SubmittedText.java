package dev.lazaret.analysis;

import dev.lazaret.injection.Neutraliser;
import dev.lazaret.text.InvisibleCharacters;
import dev.lazaret.wire.Format;
import dev.lazaret.wire.MarkupSigns;
import dev.lazaret.wire.Place;
import dev.lazaret.wire.Removal;
import dev.lazaret.wire.RemovalRule;
import dev.lazaret.wire.Reply;
import dev.lazaret.wire.TextFormat;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Text that a caller sent to be scanned. Its invisible characters are taken out first, because
 * taking them out later could join the halves of a tag.
 *
 * @param mayBeMarkup only a worker can tell what it shows, so it goes to a sandbox
 */
public record SubmittedText(
    String visible, TextFormat format, List<Removal> removals, boolean mayBeMarkup) {

  /** A JSON escape: of a pair of surrogates, of a character that may stand bare, or any other. */
  private static final Pattern ESCAPE =
      Pattern.compile(
          "(?i)\\\\(?:u(d[89ab]..)\\\\u(d[c-f]..)|u(?!00[01]|0022|005c|202[89]|d[89a-f])(....)|.)");

  /** Returns null for JSON that only the worker can clean, which then reads it like a file. */
  public static @Nullable SubmittedText of(String written) {
    TextFormat format = Neutraliser.formatOf(written);
    boolean json = format == TextFormat.JSON;
    List<Removal> removals = new ArrayList<>();
    String text =
        InvisibleCharacters.strip(
            json ? ESCAPE.matcher(written).replaceAll(SubmittedText::revealed) : written,
            hidden ->
                removals.add(
                    new Removal(
                        RemovalRule.INVISIBLE_CHARACTERS, Place.NOWHERE, 0, hidden, "", null)));
    TextFormat after = removals.isEmpty() ? format : Neutraliser.formatOf(text);
    // JSON breaks here if a direction override ran past the end of its string.
    return json && after != format
        ? null
        : new SubmittedText(text, after, List.copyOf(removals), MarkupSigns.in(text));
  }

  /** The text as one block, without any markup rendered. */
  public Reply.Reading asWritten(TextFormat as) {
    return Reply.Reading.of(
        as == TextFormat.JSON ? Format.JSON : Format.TEXT, as, Neutraliser.verbatim(visible));
  }

  /** The checks must see what a program that parses the JSON would get. */
  private static String revealed(MatchResult escape) {
    var characters = new StringBuilder();
    for (int group = 1; group <= escape.groupCount(); group++) {
      if (escape.group(group) != null) {
        characters.append((char) HexFormat.fromHexDigits(escape.group(group)));
      }
    }
    return Matcher.quoteReplacement(characters.isEmpty() ? escape.group() : characters.toString());
  }
}
