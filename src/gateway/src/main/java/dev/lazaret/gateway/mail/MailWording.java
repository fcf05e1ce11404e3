package dev.lazaret.gateway.mail;

import dev.lazaret.text.BundledFiles;
import dev.lazaret.text.Folding;
import dev.lazaret.text.Lexicon;
import dev.lazaret.wire.Coded;
import java.util.List;
import java.util.Locale;

/** Finds the phrases of {@code wording.txt}. They guide an approver's eye, and allow nothing. */
final class MailWording {
  /** What a passage of a mail is about. */
  enum Matter implements Coded {
    PRICE,
    COMMITMENT,
    TERMS,
    DEADLINE,
    CONFIDENTIAL,
    ACCOUNT
  }

  private static final Lexicon<Matter> PHRASES = load();

  private MailWording() {}

  static List<Lexicon.Match<Matter>> in(String text) {
    return PHRASES.findAll(Folding.fold(text));
  }

  static boolean commits(String text) {
    return in(text).stream().anyMatch(phrase -> phrase.means(Matter.COMMITMENT));
  }

  static boolean speaksOfAccounts(String text) {
    return in(text).stream().anyMatch(phrase -> phrase.means(Matter.ACCOUNT));
  }

  private static Lexicon<Matter> load() {
    var phrases = new Lexicon<Matter>();
    Matter matter = Matter.TERMS;
    for (String line : BundledFiles.text(MailWording.class, "wording.txt").lines().toList()) {
      if (line.startsWith("[")) {
        matter = Matter.valueOf(line.substring(1, line.indexOf(']')).toUpperCase(Locale.ROOT));
      } else if (!line.isBlank() && !line.startsWith("#")) {
        for (String phrase : line.split(", ", -1)) {
          phrases.add(phrase, matter);
        }
      }
    }
    return phrases;
  }
}
