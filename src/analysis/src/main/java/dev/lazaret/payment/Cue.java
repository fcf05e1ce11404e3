package dev.lazaret.payment;

import dev.lazaret.text.BundledFiles;
import dev.lazaret.text.Folding;
import dev.lazaret.text.Lexicon;
import dev.lazaret.wire.Coded;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** What a phrase says about payments. {@code cues.txt} lists the phrases and explains each cue. */
enum Cue implements Coded {
  REQUEST,
  DETAILS,
  ACCOUNT,
  DATA,
  BANK,
  NUMBER,
  BIC,
  PAY,
  SEND,
  GO,
  NEW,
  CHANGE,
  OLD,
  USUAL,
  REDIRECT,
  DISMISS,
  FROM,
  DAY,
  DEBIT,
  POSTAL,
  YOURS,
  UNUSABLE,
  HERE,
  OURS,
  OUR,
  PLEASE,
  RECORD,
  NOT,
  NOT_AFTER,
  NEVER,
  IF,
  WHEN,
  SAME,
  REFERENCE,
  OTHER;

  /** Every phrase. */
  static final Lexicon<Cue> ALL = new Lexicon<>();

  /** A sentence is examined only if it has one of these phrases or bank details. */
  static final Lexicon<Cue> ANCHORS = new Lexicon<>();

  static {
    Set<Cue> anchors = EnumSet.of(REQUEST, DETAILS, ACCOUNT, DATA, BANK, NUMBER, BIC, REDIRECT);
    var paying = new Lexicon<Cue>();
    var longer = new ArrayList<String>();
    Cue cue = OTHER;
    for (String line : BundledFiles.text(Cue.class, "cues.txt").split("\n", -1)) {
      if (line.startsWith("[")) {
        String name = line.substring(1, line.indexOf(']'));
        cue = valueOf(name.toUpperCase(Locale.ROOT).replace('-', '_'));
      } else if (!line.isBlank() && !line.startsWith("#")) {
        for (String phrase : line.split(", ", -1)) {
          ALL.add(phrase, cue);
          if (anchors.contains(cue)) {
            ANCHORS.add(phrase, cue);
          }
          if (cue == PAY) {
            paying.add(phrase, cue);
          } else if (cue == SEND || cue == REDIRECT) {
            longer.add(phrase);
          }
        }
      }
    }
    // The longest match wins, so "future payments" must also carry the cue of "payments".
    longer.stream()
        .filter(phrase -> !paying.findAll(Folding.fold(phrase)).isEmpty())
        .forEach(phrase -> ALL.add(phrase, PAY));
  }

  boolean isAmong(List<Lexicon.Match<Cue>> matches) {
    return matches.stream().anyMatch(match -> match.means(this));
  }
}
