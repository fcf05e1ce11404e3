package dev.lazaret.injection;

import java.util.ArrayList;
import java.util.List;

/** Finds the terms that no list could hold: addresses, account numbers and names from programs. */
final class TokenPatterns {
  /** A short telephone number has this many digits, and a date has fewer. */
  private static final int FEWEST_DIGITS = 9;

  private TokenPatterns() {}

  static List<TermMatch> in(FoldedText folded, Sentence sentence) {
    var hits = new ArrayList<TermMatch>();
    for (int start = sentence.start(); start < sentence.end(); start++) {
      int end = start;
      int digits = 0;
      int at = -1;
      int dot = -1;
      boolean joined = false;
      for (; end < sentence.end() && belongs(folded.at(end)); end++) {
        char c = folded.at(end);
        digits += c >= '0' && c <= '9' ? 1 : 0;
        if (c < 'a' && end > start && folded.isLetter(end + 1)) {
          at = c == '@' ? end : at;
          dot = c == '.' ? end : dot;
          joined |= c == '_' && folded.isLetter(end - 1);
        }
      }
      if (end - start < 5) {
        start = end;
        continue;
      }
      if (folded.startsWith("http", start) || folded.startsWith("www.", start)) {
        hits.add(new TermMatch(BuiltInList.WEB_ADDRESS.number(), start, end));
      } else if (at > 0 && dot > at) {
        hits.add(new TermMatch(BuiltInList.EMAIL_ADDRESS.number(), start, end));
      } else if (digits >= FEWEST_DIGITS && dot < 0) {
        hits.add(new TermMatch(BuiltInList.LONG_NUMBER.number(), start, end));
      } else if (joined && dot < 0) {
        hits.add(new TermMatch(BuiltInList.IDENTIFIER.number(), start, end));
      }
      start = end;
    }
    return hits;
  }

  private static boolean belongs(char c) {
    return (c >= 'a' && c <= 'z') || (c >= '-' && c <= ':') || "@_?=&+#~".indexOf(c) >= 0;
  }
}
