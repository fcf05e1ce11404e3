package dev.lazaret.fields;

import dev.lazaret.fields.TextLine.Piece;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Joins the lines of a sentence, so that a line's end parts no label from its value. */
final class WrappedProse {
  /** A shorter line was ended by its author, and not by the margin. */
  private static final int SHORTEST_FULL_LINE = 45;

  private static final int LONGEST_JOINED = 1000;

  /** The lines of a paragraph lie less than this many line heights apart. */
  private static final float WIDEST_GAP = 0.9f;

  /** No sentence ends in one of these words. */
  private static final Pattern OPEN_END =
      Pattern.compile(
          " (?:the|of|is|are|be|for|on|to|by|and|than|least|within|until|from|plus|including|excluding|either|this"
              + "|der|die|das|dem|den|von|vom|mit|fur|bis|zum|am|einer?|und|betragt|innerhalb|zzgl\\.|inkl\\."
              + "|le|la|les|de|du|des|un|une|et|est|pour|sous|au|el|del|con|por|es|il|di|entro|van|het|een|voor|binnen|tot"
              + "|eur|usd|gbp|chf)$");

  /** The rest of a period or a date. */
  private static final Pattern REST_OF_VALUE =
      Pattern.compile(
          "\\([0-9]|(?:(?:kalender|werk|arbeits)?tagen?|wochen?|monaten?|eur|euro)\\b"
              + "|(?:(?:jan|feb|mar|apr|ma[iy]|ju[nl]|aug|sep|o[ck]t|nov|de[cz])[a-z]* )?20[0-9]{2}[ .,]");

  private WrappedProse() {}

  static List<TextLine> joined(List<TextLine> lines) {
    var joined = new ArrayList<TextLine>();
    for (int i = 0; i < lines.size(); i++) {
      TextLine line = lines.get(i);
      TextLine open = i == 0 ? line : joined.get(joined.size() - 1);
      if (i > 0 && open.last().text().length() < LONGEST_JOINED && goesOn(lines.get(i - 1), line)) {
        Piece first = open.last();
        String text = first.text() + " " + line.last().text();
        joined.set(
            joined.size() - 1,
            open.continuedAt(line, Piece.of(text, first.left(), first.right(), first.location())));
      } else {
        joined.add(line);
      }
    }
    return joined;
  }

  private static boolean goesOn(TextLine upper, TextLine lower) {
    if (upper.pieces().size() > 1
        || lower.pieces().size() > 1
        || upper.last().text().length() < SHORTEST_FULL_LINE
        || upper.gapTo(lower) > WIDEST_GAP
        || !upper.last().sharesColumn(lower.last())
        || (upper.last().location().row() != null && !lower.continued())) {
      return false;
    }
    String above = upper.last().folded();
    String end = above.substring(above.length() - 16);
    String below = lower.last().text();
    int colon = below.indexOf(':');
    if (colon >= 0 && colon < 25) {
      return false;
    }
    return OPEN_END.matcher(end).find()
        || (".:;!?".indexOf(end.charAt(end.length() - 1)) < 0
            && (Character.isLowerCase(below.charAt(0))
                || REST_OF_VALUE.matcher(lower.last().folded()).lookingAt()));
  }
}
