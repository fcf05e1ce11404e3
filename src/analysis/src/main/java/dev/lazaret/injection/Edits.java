package dev.lazaret.injection;

import dev.lazaret.document.Finding;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;

/** Turns passages into edits that leave delimiters, escapes and surrogate pairs whole. */
final class Edits {
  private static final int UNICODE_ESCAPE = 6;

  private Edits() {}

  static List<Edit> of(List<Passage> passages, BlockText body, String mask) {
    var edits = new ArrayList<Edit>();
    BitSet delimiters = body.delimiters();
    for (Passage passage : passages) {
      if (!passage.action().cuts()) {
        continue;
      }
      String mark = passage.rule().kind() == Finding.Kind.SECRET ? mask : Neutraliser.MARK;
      if (passage.rule().kind() == Finding.Kind.SECRET && inNumber(body, passage.start())) {
        edits.add(maskNumber(body, passage.start(), mask));
        continue;
      }
      int limit = boundary(body, passage.end(), true);
      int start = delimiters.nextClearBit(boundary(body, passage.start(), false));
      while (start < limit) {
        int end = start;
        while (end < limit && !delimiters.get(end)) {
          end++;
        }
        String piece = body.subSequence(start, end);
        if (!piece.isBlank() && !piece.strip().equals(mark)) {
          int lead = piece.length() - piece.stripLeading().length();
          edits.add(new Edit(start + lead, start + piece.stripTrailing().length(), mark));
        }
        start = delimiters.nextClearBit(end);
      }
    }
    return merged(edits);
  }

  /** Whether the offset is in a JSON number. No other digits are marked as delimiters. */
  private static boolean inNumber(BlockText body, int at) {
    return at >= 0
        && at < body.length()
        && body.delimiters().get(at)
        && "0123456789+-.eE".indexOf(body.charAt(at)) >= 0;
  }

  /** A secret number becomes a string, so that JSON stays valid. */
  private static Edit maskNumber(BlockText body, int inside, String mask) {
    int start = inside;
    int end = inside;
    while (inNumber(body, start - 1)) {
      start--;
    }
    while (inNumber(body, end)) {
      end++;
    }
    return new Edit(start, end, '"' + mask + '"');
  }

  /** The offset, moved out of any backslash escape or surrogate pair that it would split. */
  private static int boundary(BlockText body, int offset, boolean forward) {
    if (offset > 0 && offset < body.length() && Character.isLowSurrogate(body.charAt(offset))) {
      return forward ? offset + 1 : offset - 1;
    }
    for (int at = offset - 1; at >= 0 && at > offset - UNICODE_ESCAPE; at--) {
      if (body.charAt(at) == '\\' && at + 1 < body.length()) {
        int first = at;
        while (first > 0 && body.charAt(first - 1) == '\\') {
          first--;
        }
        int end = Math.min(body.length(), at + (body.charAt(at + 1) == 'u' ? UNICODE_ESCAPE : 2));
        boolean splits = (at - first) % 2 == 0 && end > offset;
        return !splits ? offset : forward ? end : at;
      }
    }
    return offset;
  }

  private static List<Edit> merged(List<Edit> edits) {
    edits.sort(Comparator.comparingInt(Edit::start));
    var merged = new ArrayList<Edit>();
    for (Edit edit : edits) {
      int last = merged.size() - 1;
      if (last >= 0 && edit.start() < merged.get(last).end()) {
        Edit open = merged.get(last);
        String mark =
            edit.replacement().equals(Neutraliser.MARK) ? edit.replacement() : open.replacement();
        merged.set(last, new Edit(open.start(), Math.max(open.end(), edit.end()), mark));
      } else {
        merged.add(edit);
      }
    }
    return merged;
  }
}
