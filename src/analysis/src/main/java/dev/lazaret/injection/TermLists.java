package dev.lazaret.injection;

import dev.lazaret.text.Folding;
import dev.lazaret.text.Lexicon;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The term lists of all languages in one lexicon. They are filled while a rule set loads, and are
 * only read after that.
 */
final class TermLists {
  /** The language of terms that count everywhere. */
  static final String ANY_LANGUAGE = "any";

  /** Languages are bits in a long. */
  static final int MOST_LANGUAGES = Long.SIZE;

  /** Shorter words, and stems, often mean something else in another language. */
  private static final int UNMISTAKABLE = 7;

  /** Alternatives multiply, so a short term could otherwise stand for millions. */
  private static final int MOST_SPELLINGS = 2_000;

  private static final int LONGEST_TERM = 200;
  private static final int SHORTEST_SCRAMBLED = 6;

  /** A word this long is still known when one of its inner letters is missing. */
  private static final int SHORTEST_MISSPELT = 11;

  /**
   * One meaning of a term.
   *
   * @param local whether it counts only in a sentence of one of its languages
   */
  record Meaning(int list, long languages, boolean local) {}

  private final Lexicon<Meaning> lexicon = new Lexicon<>(1 << 17);
  private final Map<String, Integer> lists = new HashMap<>();
  private final List<String> names = new ArrayList<>();
  private final List<String> languages = new ArrayList<>();
  private final Map<Long, Integer> scrambled = new HashMap<>();

  TermLists() {
    for (BuiltInList list : BuiltInList.values()) {
      define(list.code());
    }
  }

  int size() {
    return names.size();
  }

  String name(int list) {
    return names.get(list);
  }

  /** The list's number, or -1. */
  int find(String name) {
    return lists.getOrDefault(name, -1);
  }

  int define(String name) {
    if (lists.putIfAbsent(name, names.size()) == null) {
      names.add(name);
    }
    return find(name);
  }

  /** Adds terms parted by commas. {@code (a|b)} gives alternatives and {@code *} any ending. */
  void add(int list, String language, String terms) {
    long bit = bit(language);
    for (String term : terms.split(",", -1)) {
      if (term.length() > LONGEST_TERM * 10) {
        throw new IllegalArgumentException("a term is too long; part terms with commas");
      }
      var spellings = new ArrayList<String>();
      expand(term, spellings);
      for (String spelling : spellings) {
        insert(list, bit, spelling);
        if (spelling.contains("n't")) {
          insert(list, bit, spelling.replace("n't", "nt"));
        }
      }
    }
  }

  Lexicon<Meaning> lexicon() {
    return lexicon;
  }

  /** The node of an English word with the same letters and the same first and last, or 0. */
  int unscrambled(CharSequence word) {
    return word.length() < SHORTEST_SCRAMBLED ? 0 : scrambled.getOrDefault(signature(word), 0);
  }

  private static long signature(CharSequence word) {
    long sum = word.charAt(0) * 31L + word.charAt(word.length() - 1);
    for (int i = 0; i < word.length(); i++) {
      long mixed = word.charAt(i) * 0x9E3779B97F4A7C15L;
      sum += (mixed ^ (mixed >>> 29)) * 0xBF58476D1CE4E5B9L;
    }
    return sum;
  }

  private long bit(String language) {
    if (language.equals(ANY_LANGUAGE)) {
      return 0;
    }
    if (!languages.contains(language)) {
      if (languages.size() == MOST_LANGUAGES) {
        throw new IllegalArgumentException("there are more than 64 languages");
      }
      languages.add(language);
    }
    return 1L << languages.indexOf(language);
  }

  private static void expand(String term, List<String> spellings) {
    int open = term.indexOf('(');
    int close = term.indexOf(')');
    if (open < 0 && close < 0) {
      spellings.add(term);
    } else if (open < 0 || close < open || term.lastIndexOf('(', close) != open) {
      throw new IllegalArgumentException(
          "the brackets in '" + term.strip() + "' are nested or do not pair");
    } else if (spellings.size() > MOST_SPELLINGS) {
      throw new IllegalArgumentException("a term has more than 2,000 spellings");
    } else {
      for (String choice : term.substring(open + 1, close).split("\\|", -1)) {
        expand(term.substring(0, open) + choice + term.substring(close + 1), spellings);
      }
    }
  }

  private void insert(int list, long language, String spelling) {
    String term = fold(spelling);
    if (term.isEmpty()) {
      return;
    }
    if (term.length() > LONGEST_TERM || term.startsWith("*") || term.contains(" *")) {
      throw new IllegalArgumentException(
          "'" + spelling.strip() + "' is too long, or has a * that ends no word");
    }
    boolean local =
        language != 0
            && term.charAt(0) < 0x80
            && (term.length() < UNMISTAKABLE || term.endsWith("*"));
    int node = lexicon.put(term, new Meaning(list, language, local));
    if (language == 1 && term.length() >= SHORTEST_SCRAMBLED && term.indexOf(' ') < 0) {
      scrambled.put(signature(term), node);
      for (int i = 1; term.length() >= SHORTEST_MISSPELT && i < term.length() - 1; i++) {
        scrambled.putIfAbsent(signature(new StringBuilder(term).deleteCharAt(i)), node);
      }
    }
  }

  /** Folds a term as {@link FoldedText} would, with one space between its words. */
  private static String fold(String spelling) {
    var term = new StringBuilder(spelling.length());
    boolean parted = false;
    for (int i = 0; i < spelling.length(); i++) {
      char plain = spelling.charAt(i);
      // Most letters need no folding, and every start of the program folds all terms.
      if (plain >= 'a' && plain <= 'z' && !parted) {
        term.append(plain);
        continue;
      }
      String folded = Folding.canonical(plain);
      for (int j = 0; j < folded.length(); j++) {
        char c = folded.charAt(j);
        if (!FoldedText.isWordCharacter(c) && c != '*') {
          parted = !term.isEmpty();
          continue;
        }
        if (parted && !(Folding.unspaced(c) && Folding.unspaced(term.charAt(term.length() - 1)))) {
          term.append(' ');
        }
        term.append(c);
        parted = false;
      }
    }
    return term.toString();
  }
}
