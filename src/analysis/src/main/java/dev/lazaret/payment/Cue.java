package dev.lazaret.payment;

import dev.lazaret.text.Folding;
import dev.lazaret.text.Lexicon;
import dev.lazaret.wire.Coded;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Objects;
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
  FROM,
  DAY,
  DEBIT,
  POSTAL,
  YOURS,
  TROUBLE,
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

  /** The phrases without which a sentence is not looked at. */
  static final Lexicon<Cue> ANCHORS = new Lexicon<>();

  static {
    Set<Cue> anchors = EnumSet.of(REQUEST, DETAILS, ACCOUNT, DATA, BANK, NUMBER, BIC, REDIRECT);
    var paying = new Lexicon<Cue>();
    var longer = new ArrayList<String>();
    Cue cue = OTHER;
    for (String line : phrases().split("\n", -1)) {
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
    // "Future payments" hides the "payments" in it, and still speaks of paying.
    longer.stream()
        .filter(phrase -> !paying.findAll(Folding.fold(phrase)).isEmpty())
        .forEach(phrase -> ALL.add(phrase, PAY));
  }

  private static String phrases() {
    try (InputStream in = Objects.requireNonNull(Cue.class.getResourceAsStream("cues.txt"))) {
      return new String(in.readAllBytes(), StandardCharsets.UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
