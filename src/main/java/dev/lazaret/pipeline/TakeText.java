package dev.lazaret.pipeline;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lazaret.document.Arrival;
import dev.lazaret.document.Channel;
import dev.lazaret.document.Checks;
import dev.lazaret.document.Context;
import dev.lazaret.injection.Neutraliser;
import dev.lazaret.load.MemoryBudget;
import dev.lazaret.unicode.InvisibleCharacters;
import dev.lazaret.wire.Format;
import dev.lazaret.wire.Inflated;
import dev.lazaret.wire.MarkupSigns;
import dev.lazaret.wire.OutsideBytes;
import dev.lazaret.wire.Place;
import dev.lazaret.wire.Removal;
import dev.lazaret.wire.RemovalRule;
import dev.lazaret.wire.Reply;
import dev.lazaret.wire.TextFormat;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Makes the blocks of scanned text that cannot be markup, which then needs no parser and so no
 * sandbox. Invisible characters go first: taken out later, they could join the halves of a tag.
 */
public final class TakeText implements Step {
  /** A JSON escape: of a pair of surrogates, of a character that may stand bare, or any other. */
  private static final Pattern ESCAPE =
      Pattern.compile(
          "(?i)\\\\(?:u(d[89ab]..)\\\\u(d[c-f]..)|u(?!00[01]|0022|005c|202[89]|d[89a-f])(....)|.)");

  /** The steps hold one block of text about this many times, at two bytes a character. */
  private static final int COPIES = 10;

  TakeText() {}

  /** A text to scan. Its channel grants the sender nothing, such as a link to follow. */
  public static Arrival arrival(String text, Context context) {
    return Arrival.of(Channel.SCAN, "text", OutsideBytes.of(text.getBytes(UTF_8)), context)
        .declaredAs(MarkupSigns.SCANNED_TYPE);
  }

  @Override
  public void apply(Passage passage) {
    if (passage.arrival.channel() != Channel.SCAN) {
      return;
    }
    try (var share = MemoryBudget.HEAP.open()) {
      share.add(COPIES * passage.arrival.content().size());
    }
    String written = textOf(passage.arrival);
    TextFormat format = Neutraliser.formatOf(written);
    boolean json = format == TextFormat.JSON;
    List<String> invisible = new ArrayList<>();
    String text =
        InvisibleCharacters.strip(
            json ? ESCAPE.matcher(written).replaceAll(TakeText::revealed) : written,
            invisible::add);
    if (json && !invisible.isEmpty() && Neutraliser.formatOf(text) != format) {
      // A direction override ran past the end of its string. The worker ends it there.
      return;
    }
    for (String hidden : invisible) {
      passage.removals.add(
          new Removal(RemovalRule.INVISIBLE_CHARACTERS, Place.NOWHERE, 0, hidden, "", null));
    }
    if (MarkupSigns.in(text)) {
      passage.visibleText = text;
    } else {
      passage.malware = Checks.Malware.NOT_NEEDED;
      takeAsWritten(text, invisible.isEmpty() ? format : Neutraliser.formatOf(text), passage);
    }
  }

  static OutsideBytes forWorker(Passage passage) {
    return passage.visibleText == null
        ? passage.arrival.content()
        : OutsideBytes.of(passage.visibleText.getBytes(UTF_8));
  }

  static void takeAsWritten(String text, TextFormat format, Passage passage) {
    passage.format = format == TextFormat.JSON ? Format.JSON : Format.TEXT;
    passage.reading =
        new Reply.Reading(
            passage.format,
            format,
            null,
            Neutraliser.verbatim(text),
            List.of(),
            List.of(),
            null,
            List.of(),
            List.of(),
            false,
            false,
            Inflated.NOTHING);
  }

  private static String textOf(Arrival arrival) {
    try (InputStream in = arrival.content().open(OutsideBytes.Purpose.SCANNED_TEXT)) {
      return new String(in.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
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
