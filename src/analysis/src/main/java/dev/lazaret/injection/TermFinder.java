package dev.lazaret.injection;

import dev.lazaret.injection.TermLists.Meaning;
import dev.lazaret.text.Folding;
import dev.lazaret.text.Lexicon;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Finds terms in a folded text, also where they are s p a c e d, bro-ken, runtogether, sracmbled or
 * in l33t. Each walk is bounded by the longest term, so time is linear in the text.
 */
final class TermFinder {
  /** A shorter term must be whole, or fully spaced: "or der" is no order. */
  private static final int SHORTEST_BROKEN = 6;

  private static final int LONGEST_ENDING = 9;
  private static final int WIDEST_BREAK = 3;
  private static final int WIDEST_SPACE = 12;
  private static final String LEET = "0134578@$!1";
  private static final String PLAIN = "oieastbasil";
  private static final String ARABIC_PREFIXES = "وفبلك";

  private record Candidate(Meaning meaning, int start, int end) {}

  private final TermLists termLists;
  private final Lexicon<Meaning> lexicon;
  private final FoldedText folded;
  private final WordIndex words;
  private final List<Candidate> candidates = new ArrayList<>();
  private final int[] votes = new int[TermLists.MOST_LANGUAGES];
  private int start;
  private long sentenceLanguages;

  TermFinder(TermLists termLists, FoldedText folded, WordIndex words) {
    this.termLists = termLists;
    this.lexicon = termLists.lexicon();
    this.folded = folded;
    this.words = words;
  }

  /** The terms that begin in the sentence, in the order of their starts. */
  List<TermMatch> in(Sentence sentence) {
    candidates.clear();
    for (start = sentence.start(); start < sentence.end(); start++) {
      if (words.isStart(start)) {
        fromWordStart();
      } else if (words.isInsideRun(start)) {
        walk(0, start, 0, 0, 0);
      }
    }
    sentenceLanguages = candidates.isEmpty() ? -1 : likelyLanguages();
    return candidates.isEmpty() ? List.of() : meant();
  }

  private void fromWordStart() {
    int before = candidates.size();
    walk(0, start, 0, 0, 0);
    char first = folded.at(start);
    if (first >= 0x0620 && first <= 0x064A) {
      afterArabicPrefixes();
    } else if (first < 0x80 && candidates.size() == before) {
      int end = words.endFrom(start + 1);
      if (end - start >= SHORTEST_BROKEN) {
        offer(termLists.unscrambled(folded.text(start, end)), end);
      }
    }
  }

  /** Arabic writes "and", "with", "to" and "the" as part of the next word. */
  private void afterArabicPrefixes() {
    int at = start;
    while (at < start + 2 && ARABIC_PREFIXES.indexOf(folded.at(at)) >= 0) {
      at++;
      if (words.endFrom(at) - at > 2) {
        walk(0, at, 0, 0, 0);
      }
    }
    if (folded.startsWith("ال", at)) {
      walk(0, at + 2, 0, 0, 0);
    }
  }

  private void walk(int from, int index, int matched, int breaks, int guesses) {
    int node = from;
    int at = index;
    int letters = matched;
    int broken = breaks;
    while (true) {
      boolean letter = words.isLetter(at);
      boolean edge = !letter || words.isStart(at) || words.isInsideRun(at);
      if (edge && letters > 0 && plausible(at, letters, broken, guesses)) {
        offer(node, at);
      }
      if (lexicon.branches(node)) {
        branch(node, at, edge, letters, broken, guesses);
      }
      char c = folded.at(at);
      if (c <= '@' && c > ' ') {
        for (int i = LEET.indexOf(c); i >= 0; i = LEET.indexOf(c, i + 1)) {
          follow(lexicon.child(node, PLAIN.charAt(i)), at + 1, letters + 1, broken, guesses + 1);
        }
      }
      if (!letter) {
        int next = nextLetter(at, WIDEST_BREAK);
        if (next < 0 || c == ',' || letters == 0) {
          return;
        }
        at = next;
        c = folded.at(at);
        broken += Folding.unspaced(c) ? 0 : 1;
      }
      int child = lexicon.child(node, c);
      boolean doubled = letter && letters > 3 && c == folded.at(at - 1) && c != folded.at(at - 2);
      if (child == 0 && !doubled) {
        return;
      }
      node = child == 0 ? node : child;
      at++;
      letters++;
    }
  }

  private void branch(int node, int at, boolean edge, int letters, int broken, int guesses) {
    int open = lexicon.child(node, '*');
    if (open != 0) {
      int end = words.isInsideRun(at) ? at : words.endFrom(at);
      if (end - at <= LONGEST_ENDING) {
        walk(open, end, letters, broken, guesses);
      }
    }
    int next = edge ? nextLetter(at, WIDEST_SPACE) : -1;
    if (next >= 0) {
      follow(lexicon.child(node, ' '), next, letters, broken, guesses);
    }
  }

  private void follow(int node, int at, int letters, int broken, int guesses) {
    if (node != 0) {
      walk(node, at, letters, broken, guesses);
    }
  }

  private boolean plausible(int end, int letters, int broken, int guesses) {
    boolean inRun = words.isInsideRun(start) && (!words.isStart(start) || words.isInsideRun(end));
    return (broken == 0 || letters >= SHORTEST_BROKEN || (letters > 2 && broken == letters - 1))
        && (guesses == 0 || (letters > 2 && guesses < letters))
        && (!inRun || letters > 2);
  }

  private int nextLetter(int from, int widest) {
    for (int at = from; at <= from + widest && at < folded.length(); at++) {
      if (words.isLetter(at)) {
        return words.fullStopBetween(from, at) ? -1 : at;
      }
    }
    return -1;
  }

  private void offer(int node, int end) {
    List<Meaning> meanings = lexicon.meanings(node);
    for (int i = meanings.size() - 1; i >= 0; i--) {
      candidates.add(new Candidate(meanings.get(i), start, end));
    }
  }

  /** The candidates without those of another language and those inside a harmless phrase. */
  private List<TermMatch> meant() {

    var hits = new ArrayList<TermMatch>();
    var harmless = new ArrayList<Candidate>();
    for (Candidate found : candidates) {
      Meaning meaning = found.meaning();
      if (meaning.list() == BuiltInList.HARMLESS.number()) {
        harmless.add(found);
      } else if (meaning.list() != BuiltInList.COMMON.number()
          && (!meaning.local() || (meaning.languages() & sentenceLanguages) != 0)) {
        var hit = new TermMatch(meaning.list(), found.start(), found.end());
        if (hits.isEmpty() || !hit.equals(hits.get(hits.size() - 1))) {
          hits.add(hit);
        }
      }
    }
    for (Candidate phrase : harmless) {
      hits.removeIf(hit -> hit.start() >= phrase.start() && hit.end() <= phrase.end());
    }
    return hits;
  }

  /** Each word votes once for each language that has it; a close second counts too. */
  private long likelyLanguages() {
    Arrays.fill(votes, 0);
    int most = 0;
    int word = -1;
    long voted = 0;
    for (Candidate found : candidates) {
      voted = found.start() == word ? voted : 0;
      word = found.start();
      long language = found.meaning().languages() & ~voted;
      if (language != 0) {
        most = Math.max(most, ++votes[Long.numberOfTrailingZeros(language)]);
        voted |= language;
      }
    }
    long likely = 0;
    for (int i = 0; i < votes.length; i++) {
      likely |= votes[i] * 3 >= most * 2 ? 1L << i : 0;
    }
    return likely;
  }
}
