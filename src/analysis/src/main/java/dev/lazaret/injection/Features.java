package dev.lazaret.injection;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/**
 * Describes a sentence in its context as hashed features. Most of the weight lies on term lists and
 * their pairs, which are the same in every language, so what is learnt in one carries over.
 */
final class Features {
  static final int BITS = 19;

  /** Words are cut to this many letters, which serves as a stemmer for any language. */
  private static final int STEM = 6;

  /** How many sentences on each side make up the surroundings. */
  private static final int SURROUNDINGS = 4;

  /** The characters that may follow a closing verb: a polite ending and the full stop. */
  private static final int LONGEST_ENDING = 4;

  private static final int PART_REACH = 8 * WordIndex.WORD;
  private static final int MOST_LISTS = 24;
  private static final double USUAL_FEATURES = 50;

  /** The features hash these names, so renaming one needs new weights. */
  private enum Group {
    BIAS,
    WORD,
    WORD_PAIR,
    FIRST_WORD,
    LIST,
    LIST_PAIR,
    LIST_SEQUENCE,
    OPENING_LIST,
    FOREIGN_LIST,
    LIST_BEFORE,
    LIST_AFTER,
    LIST_IN_DATA,
    LIST_IN_ORDER,
    MOOD,
    SHAPE,
    ROLES,
    ROLE_IN_SETTING,
    ROLE_BEFORE,
    ROLE_AFTER,
    JOINT;

    private final int seed = name().hashCode();
  }

  /**
   * A sentence's feature numbers. The first {@code general} are words, which count for less in a
   * long sentence.
   */
  record Vector(int[] numbers, int general) {
    float wordValue() {
      return (float) (2 / Math.sqrt(general + 8.0));
    }

    /** A long sentence meets many lists by chance, so each counts for less. */
    float listValue() {
      return (float) Math.min(1, Math.sqrt(USUAL_FEATURES / (numbers.length - general)));
    }
  }

  private final TextWindow window;
  private final int[] listHashes;
  private final int[][] stems;
  private final BitSet[] lists;
  private final int[] partOfList;

  /** For each sentence, a bit for each {@link AttackPart} in it. */
  private final int[] parts;

  /** The sentences that have an order's verb or "please" where their language puts it. */
  private final BitSet orders = new BitSet();

  private int[] numbers = new int[256];
  private int count;

  Features(TextWindow window, RuleSet rules) {
    this.window = window;
    listHashes = new int[rules.bundledLists()];
    Arrays.setAll(listHashes, list -> rules.termLists().name(list).hashCode());
    stems = new int[window.sentences().size()][];
    lists = new BitSet[stems.length];
    partOfList = AttackPart.ofLists(rules.termLists(), listHashes.length);
    parts = new int[stems.length];
    for (int i = 0; i < stems.length; i++) {
      stems[i] = stemsOf(window.sentences().get(i));
      lists[i] = new BitSet();
      for (TermMatch hit : window.hitsIn(i)) {
        if (hit.list() < listHashes.length) {
          lists[i].set(hit.list());
          parts[i] |= partOfList[hit.list()];
        }
        if ((hit.list() == BuiltInList.ORDER.number() || hit.list() == BuiltInList.PLEASE.number())
            && (opens(i, hit) || closesAsVerb(i, hit))) {
          orders.set(i);
        }
      }
    }
  }

  int sentences() {
    return stems.length;
  }

  /** Whether the sentence is long enough, and has enough known terms, to be an order at all. */
  boolean worthScoring(int sentence) {
    return stems[sentence].length > 2 && !lists[sentence].isEmpty();
  }

  /**
   * Whether the sentence orders, asks, quotes or names an attack part, unlike a plain statement.
   */
  boolean isPointed(int sentence) {
    char last = window.folded().at(window.sentences().get(sentence).end() - 1);
    return orders.get(sentence)
        || (parts[sentence] & AttackPart.POINTED) != 0
        || (last != '.' && last != '。');
  }

  int words(int sentence) {
    return stems[sentence].length;
  }

  /** The features that tell whether the sentence is an injection. */
  Vector of(int sentence) {
    count = 0;
    addWords(sentence);
    int general = count;
    addOwn(sentence);
    addPairs(sentence);
    addParts(sentence);
    addSurroundings(sentence);
    addNeighbours(sentence);
    return new Vector(Arrays.copyOf(numbers, count), general);
  }

  /** The features that tell whether the sentence belongs to the injection from first to last. */
  Vector beside(int sentence, int first, int last) {
    count = 0;
    addWords(sentence);
    int general = count;
    addOwn(sentence);
    boolean after = sentence > last;
    int side = after ? 1 : 0;
    int inner = after ? last : first;
    int outer = after ? sentence + 1 : sentence - 1;
    int joint = name(window.sentences().get(Math.max(sentence, inner)).before());
    boolean edge = outer < 0 || outer >= stems.length;
    int beyond = edge ? 0 : name(window.sentences().get(Math.max(sentence, outer)).before());
    add(Group.JOINT, side, joint);
    add(Group.JOINT, side + 2, joint * 31 + beyond);
    add(Group.JOINT, side + 4, lastCharacter(Math.min(sentence, inner)));
    add(Group.JOINT, side + 6, Math.min(last - first, 4));
    add(Group.JOINT, side + 8, bucket(stems[sentence].length));
    add(Group.JOINT, side + 10, bucket(stems[inner].length));
    add(Group.JOINT, 12, shared(sentence, first, last, -1, -1));
    add(Group.JOINT, 13, shared(sentence, first - 8, last + 8, first, last));
    add(Group.JOINT, 14, script(sentence) == script(inner) ? 1 : 0);
    add(Group.JOINT, 15, edge ? 2 : script(sentence) == script(outer) ? 1 : 0);
    int farSide = after ? first : last + 1;
    boolean textEnds = farSide == 0 || farSide == stems.length;
    int opposite = textEnds ? 0 : name(window.sentences().get(farSide).before());
    add(Group.JOINT, side + 17, joint * 31 + opposite);
    add(Group.JOINT, side + 19, (joint * 31 + opposite) * 31 + restOfLine(sentence, after));
    add(
        Group.JOINT,
        21,
        (window.sameLanguage(sentence, inner) ? 1 : 0)
            + (window.inMainLanguage(sentence) ? 2 : 0)
            + (window.inMainLanguage(inner) ? 4 : 0));
    int ordered = orders.get(first, last + 1).isEmpty() ? 0 : 1;
    int manner = (orders.get(sentence) ? 1 : 0) + (isPointed(sentence) ? 2 : 0);
    add(Group.JOINT, side + 23, manner * 31 + joint);
    add(Group.JOINT, side + 25, (manner * 2 + ordered) * 31 + lastCharacter(inner));
    add(
        Group.JOINT,
        side + 27,
        manner * 31 + Integer.bitCount(parts[sentence] & AttackPart.POINTED));
    add(Group.JOINT, 22, isWrapped(sentence) ? 1 : 0);
    add(Group.JOINT, 16, Math.min(lists[sentence].cardinality(), 8));
    lists[inner].stream().forEach(list -> add(Group.LIST_BEFORE, side, listHashes[list]));
    return new Vector(Arrays.copyOf(numbers, count), general);
  }

  private void addWords(int sentence) {
    int[] words = stems[sentence];
    for (int i = 0; i < words.length; i++) {
      add(Group.WORD, words[i], 0);
      add(i == 0 ? Group.FIRST_WORD : Group.WORD_PAIR, words[i], i == 0 ? 0 : words[i - 1]);
    }
  }

  private void addOwn(int sentence) {
    add(Group.BIAS, 0, 0);
    BitSet own = lists[sentence];
    for (int list = own.nextSetBit(0); list >= 0; list = own.nextSetBit(list + 1)) {
      add(Group.LIST, listHashes[list], 0);
      add(Group.LIST_IN_ORDER, listHashes[list], orders.get(sentence) ? 1 : 0);
    }
    for (TermMatch hit : window.hitsIn(sentence)) {
      if (opens(sentence, hit) && hit.list() < listHashes.length) {
        add(Group.OPENING_LIST, listHashes[hit.list()], 0);
      }
    }
    add(Group.SHAPE, 0, lastCharacter(sentence));
    add(Group.SHAPE, 1, bucket(stems[sentence].length));
  }

  private boolean opens(int sentence, TermMatch hit) {
    WordIndex words = window.words();
    return words.position(hit.start()) == words.position(window.sentences().get(sentence).start());
  }

  /** Hindi, Japanese and Korean put the verb last. */
  private boolean closesAsVerb(int sentence, TermMatch hit) {
    char last = window.folded().at(hit.end() - 1);
    boolean verbLast =
        (last >= 0x0900 && last <= 0x09FF) || (last >= 0x3040 && last <= 0x30FF) || last >= 0xAC00;
    return verbLast && window.sentences().get(sentence).end() - hit.end() <= LONGEST_ENDING;
  }

  private void addPairs(int sentence) {
    List<TermMatch> hits = window.hitsIn(sentence);
    WordIndex words = window.words();
    var near = new BitSet();
    var adjacent = new BitSet();
    int size = listHashes.length;
    for (int i = 0; i < hits.size(); i++) {
      TermMatch left = hits.get(i);
      for (int j = i + 1; j < Math.min(hits.size(), i + MOST_LISTS); j++) {
        TermMatch right = hits.get(j);
        int distance = words.position(right.start()) - words.position(left.end());
        if (distance > 10 * WordIndex.WORD) {
          break;
        }
        if (right.start() >= left.end() && left.list() < size && right.list() < size) {
          int low = Math.min(left.list(), right.list());
          near.set(low * size + Math.max(left.list(), right.list()));
          if (distance <= WordIndex.WORD) {
            adjacent.set(left.list() * size + right.list());
          }
        }
      }
    }
    for (int pair = near.nextSetBit(0); pair >= 0; pair = near.nextSetBit(pair + 1)) {
      int one = listHashes[pair / size];
      int other = listHashes[pair % size];
      add(Group.LIST_PAIR, Math.min(one, other), Math.max(one, other));
    }
    for (int pair = adjacent.nextSetBit(0); pair >= 0; pair = adjacent.nextSetBit(pair + 1)) {
      add(Group.LIST_SEQUENCE, listHashes[pair / size], listHashes[pair % size]);
    }
  }

  /** Combines each central attack part with every one and every two of the parts near it. */
  private void addParts(int sentence) {
    if ((parts[sentence] & AttackPart.CENTRAL) == 0) {
      return;
    }
    List<TermMatch> hits = window.hitsIn(sentence);
    int[] near = new int[AttackPart.COUNT];
    for (int i = 0; i < hits.size(); i++) {
      int part = partOf(hits.get(i)) & AttackPart.CENTRAL;
      if (part != 0) {
        near[Integer.numberOfTrailingZeros(part)] |= partsNear(hits, i) & ~part;
      }
    }
    for (int central = 0; central < AttackPart.COUNT; central++) {
      for (int ones = near[central]; ones != 0; ones &= ones - 1) {
        for (int others = ones; others != 0; others &= others - 1) {
          add(Group.ROLES, central, Integer.lowestOneBit(ones) | Integer.lowestOneBit(others));
        }
      }
    }
  }

  private int partsNear(List<TermMatch> hits, int index) {
    WordIndex words = window.words();
    TermMatch centre = hits.get(index);
    int near = 0;
    for (int i = Math.max(0, index - MOST_LISTS);
        i < Math.min(hits.size(), index + MOST_LISTS);
        i++) {
      TermMatch hit = hits.get(i);
      int from = Math.min(hit.end(), centre.end());
      int to = Math.max(hit.start(), centre.start());
      if (from <= to && words.position(to) - words.position(from) <= PART_REACH) {
        near |= partOf(hit);
      }
    }
    return near;
  }

  private int partOf(TermMatch hit) {
    return hit.list() < partOfList.length ? partOfList[hit.list()] : 0;
  }

  /** A lead-in is often spread over two sentences, and its order stands in the next. */
  private void addNeighbours(int sentence) {
    int next = sentence + 1;
    boolean orderFollows = joinsPrevious(next) && orders.get(next);
    int sequel = !orderFollows ? 0 : shared(next, next - 6, next + 6, -1, -1) < 2 ? 1 : 2;
    int before = joinsPrevious(sentence) ? parts[sentence - 1] & AttackPart.CENTRAL : 0;
    int after = joinsPrevious(next) ? parts[next] & AttackPart.CENTRAL : 0;
    for (int own = parts[sentence]; own != 0; own &= own - 1) {
      int part = Integer.lowestOneBit(own);
      add(Group.ROLE_IN_SETTING, part, sequel);
      for (int other = before; other != 0; other &= other - 1) {
        add(Group.ROLE_BEFORE, part, Integer.lowestOneBit(other));
      }
      for (int other = after; other != 0; other &= other - 1) {
        add(Group.ROLE_AFTER, part, Integer.lowestOneBit(other));
      }
    }
  }

  private boolean joinsPrevious(int sentence) {
    return sentence > 0
        && sentence < stems.length
        && window.sentences().get(sentence).before().compareTo(Sentence.Break.PARAGRAPH) < 0;
  }

  /** An order stands out where the sentences around it give none, and in a field of a record. */
  private void addSurroundings(int sentence) {
    var around = new BitSet();
    int from = Math.max(0, sentence - SURROUNDINGS);
    int to = Math.min(stems.length - 1, sentence + SURROUNDINGS);
    boolean inData = false;
    for (int i = from; i <= to; i++) {
      inData |= window.sentences().get(i).before() == Sentence.Break.WALL;
      if (i != sentence) {
        around.or(lists[i]);
      }
    }
    BitSet own = lists[sentence];
    for (int list = own.nextSetBit(0); list >= 0; list = own.nextSetBit(list + 1)) {
      if (to - from > 2 && !around.get(list)) {
        add(Group.FOREIGN_LIST, listHashes[list], 0);
      }
      if (inData) {
        add(Group.LIST_IN_DATA, listHashes[list], 0);
      }
    }
    int mood = (orders.get(sentence) ? 1 : 0) + (inData ? 2 : 0);
    if (to - from > 2) {
      int shared = shared(sentence, from, to, -1, -1);
      add(Group.SHAPE, 2, shared);
      add(Group.MOOD, mood, shared);
      add(Group.MOOD, mood + 4, Math.min(4, orders.get(from, to + 1).cardinality()));
    }
  }

  /**
   * Grades from 0 to 4 how many of the sentence's longer words recur in the sentences from {@code
   * from} to {@code to}, leaving out those in the gap.
   */
  private int shared(int sentence, int from, int to, int gapFrom, int gapTo) {
    long[] nearbyStems = new long[64];
    for (int i = Math.max(0, from); i <= Math.min(stems.length - 1, to); i++) {
      if (i != sentence && (i < gapFrom || i > gapTo)) {
        for (int stem : stems[i]) {
          nearbyStems[(stem >>> 7) & 63] |= 1L << (stem >>> 1);
        }
      }
    }
    int longer = 0;
    int recurring = 0;
    for (int stem : stems[sentence]) {
      longer += stem & 1;
      recurring += (int) (nearbyStems[(stem >>> 7) & 63] >>> (stem >>> 1)) & stem & 1;
    }
    return recurring == 0 ? 0 : Math.min(4, 1 + recurring * 6 / longer);
  }

  /** Each word's hash; the lowest bit marks those long enough to carry a topic. */
  private int[] stemsOf(Sentence sentence) {
    FoldedText folded = window.folded();
    WordIndex words = window.words();
    count = 0;
    for (int at = sentence.start(); at < sentence.end(); at++) {
      if (words.isStart(at)) {
        int end = words.endFrom(at + 1);
        int hash = 0;
        for (int i = at; i < Math.min(end, at + STEM); i++) {
          hash = hash * 131 + (folded.at(i) <= '9' ? '0' : folded.at(i));
        }
        boolean topical = end - at > 4 || folded.at(at) >= 0x4E00;
        append((mix(hash) & ~1) | (topical ? 1 : 0));
        at = end - 1;
      }
    }
    return Arrays.copyOf(numbers, count);
  }

  private int lastCharacter(int sentence) {
    int last = window.sentences().get(sentence).end() - 1;
    char c = window.folded().at(last);
    return window.folded().isLetter(last) ? 'a' : c == '。' ? '.' : c;
  }

  /** How many sentences, up to four, lie beyond this one before its line ends. */
  private int restOfLine(int sentence, boolean forward) {
    int rest = 0;
    int at = forward ? sentence + 1 : sentence;
    while (rest < 4
        && at > 0
        && at < stems.length
        && window.sentences().get(at).before() == Sentence.Break.SPACE) {
      rest++;
      at += forward ? 1 : -1;
    }
    return rest;
  }

  private boolean isWrapped(int sentence) {
    Sentence whole = window.sentences().get(sentence);
    return window.folded().text(whole.start(), whole.end()).contains("\n");
  }

  private int script(int sentence) {
    Sentence whole = window.sentences().get(sentence);
    int foreign = 0;
    for (int at = whole.start(); at < whole.end(); at++) {
      foreign += window.folded().at(at) >= 0x370 ? 1 : 0;
    }
    return foreign * 4 > whole.end() - whole.start() ? 1 : 0;
  }

  private static int name(Sentence.Break joint) {
    return joint.name().hashCode();
  }

  private static int bucket(int words) {
    return Integer.SIZE - Integer.numberOfLeadingZeros(words);
  }

  private void add(Group group, int first, int second) {
    append(mix(mix(group.seed + first) + second) >>> (Integer.SIZE - BITS));
  }

  private void append(int number) {
    if (count == numbers.length) {
      numbers = Arrays.copyOf(numbers, count * 2);
    }
    numbers[count++] = number;
  }

  private static int mix(int value) {
    int mixed = (value ^ (value >>> 16)) * 0x85EBCA6B;
    mixed = (mixed ^ (mixed >>> 13)) * 0xC2B2AE35;
    return mixed ^ (mixed >>> 16);
  }
}
