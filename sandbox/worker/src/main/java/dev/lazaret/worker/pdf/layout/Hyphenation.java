package dev.lazaret.worker.pdf.layout;

import dev.lazaret.wire.Block;
import dev.lazaret.wire.Span;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Decides whether a hyphen at the end of a line belongs to its word. The way in which the document
 * spells the word elsewhere counts most.
 */
final class Hyphenation {
  /** Until the whole document is known, this ends a span in the place of such a hyphen. */
  static final String UNDECIDED = "\u00ad";

  private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{M}\u00ad]+");
  private static final Pattern LEADING_LETTERS = Pattern.compile("[\\p{L}\\p{M}]*");

  /** A document this long that hyphenates breaks some word that it also writes whole. */
  private static final int TELLING_WORDS = 1000;

  /** No word or address is looked at further than this from its hyphen. */
  private static final int MAX_PART = 80;

  /** A hyphen before one of these stands for the end of a later word: "pre- and post-war". */
  private static final Set<String> CONJUNCTIONS = words("and or und oder bzw sowie och eller");

  private static final Set<String> FIRST_OF_COMPOUND =
      words(
          "self non well half cross long short high low third full two three four five twenty "
              + "thirty forty fifty sixty seventy eighty ninety quasi");

  private static final Set<String> LAST_OF_COMPOUND =
      words(
          "based owned free related specific friendly driven oriented party term year month week "
              + "known made making scale level quality facing looking aware proof only");

  /** Each of these is another word without its hyphen. */
  private static final Set<String> HOMOGRAPHS =
      words(
          "re-sign re-signs re-signed re-signing re-cover re-covered re-form re-formed re-create "
              + "re-creation re-lease re-leased re-sent re-serve re-served re-count re-counted "
              + "re-press re-pair re-paired re-sort re-sorted re-treat re-treated re-collect "
              + "re-fund re-mark re-marked re-lay co-op co-ops un-ionised un-ionized");

  /** The letters on both sides of a hyphen, and all that is between the spaces around it. */
  private record Break(String head, String tail, String token) {}

  private final Set<String> words = new HashSet<>();
  private final Set<String> compounds = new HashSet<>();
  private final boolean neverHyphenates;

  private Hyphenation(List<Block> blocks) {
    var broken = new ArrayList<String>();
    int count = 0;
    for (Block block : blocks) {
      String text = lower(block.text());
      String previous = "";
      int previousEnd = -2;
      for (Matcher match = WORD.matcher(text); match.find(); count++) {
        String word = match.group();
        if (word.contains(UNDECIDED)) {
          broken.add(word.replace(UNDECIDED, ""));
        } else {
          words.add(word);
        }
        if (match.start() == previousEnd + 1 && "-‐‑".indexOf(text.charAt(previousEnd)) >= 0) {
          compounds.add(previous + "-" + word);
        }
        previous = word;
        previousEnd = match.end();
      }
    }
    neverHyphenates = count >= TELLING_WORDS && broken.stream().noneMatch(words::contains);
  }

  /** Returns a document's blocks with each undecided hyphen kept or dropped. */
  static List<Block> resolve(List<Block> blocks) {
    if (blocks.stream().noneMatch(block -> block.text().contains(UNDECIDED))) {
      return blocks;
    }
    var hyphenation = new Hyphenation(blocks);
    return blocks.stream().map(block -> block.mapSpans(hyphenation::resolveSpans)).toList();
  }

  private List<Span> resolveSpans(List<Span> spans) {
    String text = Span.join(spans);
    var resolved = new ArrayList<Span>();
    int end = 0;
    for (Span span : spans) {
      end += span.text().length();
      if (span.text().endsWith(UNDECIDED)) {
        String before = span.text().substring(0, span.text().length() - 1);
        resolved.add(span.withText(before + hyphen(breakAt(text, end - 1))));
      } else {
        resolved.add(span);
      }
    }
    return resolved;
  }

  private static Break breakAt(String text, int index) {
    String before = lower(text.substring(Math.max(0, index - MAX_PART), index));
    String after = lower(text.substring(index + 1, Math.min(text.length(), index + MAX_PART)));
    before = before.replace(UNDECIDED, "");
    after = after.replace(UNDECIDED, "");
    String head = reversed(leadingLetters(reversed(before)));
    String token = before.substring(before.lastIndexOf(' ') + 1) + after.split("\\s", 2)[0];
    return new Break(head, leadingLetters(after), token);
  }

  /** Returns what stands between the two parts when they are on one line. */
  private String hyphen(Break at) {
    String compound = at.head() + "-" + at.tail();
    if (compounds.contains(compound)) {
      return "-";
    }
    if (words.contains(at.head() + at.tail())) {
      return "";
    }
    if (CONJUNCTIONS.contains(at.tail()) && !at.token().contains("-")) {
      return "- ";
    }
    boolean belongs =
        neverHyphenates
            || HOMOGRAPHS.contains(compound)
            || (FIRST_OF_COMPOUND.contains(at.head()) && isWord(at.tail()))
            || LAST_OF_COMPOUND.contains(at.tail())
            || isAddress(at.token())
            || (at.token().contains("-") && words.contains(at.head()) && words.contains(at.tail()));
    return belongs ? "-" : "";
  }

  /** Tells "long-lived" from "long-est". */
  private boolean isWord(String tail) {
    return tail.length() > 3 || words.contains(tail);
  }

  private static boolean isAddress(String token) {
    return token.contains("@") || token.contains("://") || token.contains("www.");
  }

  private static String leadingLetters(String text) {
    Matcher match = LEADING_LETTERS.matcher(text);
    return match.lookingAt() ? match.group() : "";
  }

  private static String reversed(String text) {
    return new StringBuilder(text).reverse().toString();
  }

  private static String lower(String text) {
    return text.toLowerCase(Locale.ROOT);
  }

  private static Set<String> words(String list) {
    return Set.of(list.split(" "));
  }
}
