package dev.lazaret.worker.text;

import dev.lazaret.wire.Block;
import dev.lazaret.wire.Place;
import dev.lazaret.wire.Span;
import dev.lazaret.wire.TextFormat;
import dev.lazaret.worker.ReadingBuilder;
import java.util.List;

/** Delivers text as it is written, in pieces that the host can scan one at a time. */
public final class PlainText {
  static final int PIECE = 64 << 10;

  /** These are the places to cut, best first, so that a sentence is rarely split. */
  private static final List<String> BREAKS = List.of("\n\n", ".\n", "\n", ". ", " ");

  private PlainText() {}

  /** Turns CR LF and lone CR into LF. */
  public static String withLineFeeds(String text) {
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', '\n');
  }

  static void read(String text, ReadingBuilder out) {
    // Among line feeds, a lone CR overwrites its line on a terminal; the host judges that.
    boolean hasLineFeeds = text.indexOf('\n') >= 0;
    add(hasLineFeeds ? text.replace("\r\n", "\n") : withLineFeeds(text), out);
  }

  static void add(String text, ReadingBuilder out) {
    out.textFormat(TextFormat.PLAIN);
    for (int start = 0; start < text.length(); ) {
      String piece = text.substring(start, Math.min(text.length(), start + PIECE));
      int length = start + PIECE >= text.length() ? piece.length() : cut(piece);
      out.add(verbatim(piece.substring(0, length)));
      start += length;
    }
  }

  static Block verbatim(String text) {
    return new Block.Verbatim(List.of(Span.of(text)), Place.NOWHERE);
  }

  private static int cut(String piece) {
    for (String mark : BREAKS) {
      int at = piece.lastIndexOf(mark);
      if (at > PIECE / 2) {
        return at + mark.length();
      }
    }
    return Character.isHighSurrogate(piece.charAt(PIECE - 1)) ? PIECE - 1 : PIECE;
  }
}
