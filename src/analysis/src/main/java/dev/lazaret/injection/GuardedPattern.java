package dev.lazaret.injection;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import dev.lazaret.text.Range;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An RE2 pattern that is compiled and run only near one of the literals that it needs. It always
 * runs on a bounded stretch, since even with RE2 finding every match can take quadratic time.
 */
final class GuardedPattern {
  private static final int BEFORE = 100;
  private static final int AFTER = 300;
  private static final int STRETCH = 2_000;

  /** This is enough for a private key of 8,192 bits. */
  private static final int LONGEST_MATCH = 8_000;

  /** RE2/J writes counted repeats out, so nested ones multiply. */
  private static final int MOST_REPEATS = 1_000;

  private final String expression;
  private final List<String> needs;
  private final int lead;
  private volatile @Nullable Pattern compiled;
  private volatile @Nullable Pattern anchored;

  /** A match begins at most {@code lead} characters before its literal; -1 if that is not known. */
  GuardedPattern(String expression, List<String> needs, int lead) {
    this.lead = lead;
    this.expression = expression;
    this.needs = needs;
  }

  /** Throws IllegalArgumentException, with the cause, if the pattern cannot be used. */
  void check() {
    if (repeats() > MOST_REPEATS) {
      throw new IllegalArgumentException("the pattern repeats something more than 1,000 times");
    }
    try {
      if (pattern().matcher("").find()) {
        throw new IllegalArgumentException("the pattern matches the empty text");
      }
    } catch (PatternSyntaxException e) {
      throw new IllegalArgumentException(
          "the pattern is not RE2, which has no look-around or back-references: " + e.getMessage(),
          e);
    }
  }

  /** Finds the matches. If the pattern has a group, only the first group's range is returned. */
  List<Range> find(LiteralSearch haystack) {
    String text = haystack.text();
    var found = new ArrayList<Range>();
    int done = 0;
    for (Range stretch : stretches(haystack)) {
      int from = Math.max(stretch.start(), done);
      if (from < stretch.end()) {
        done = Math.max(done, search(text, from, stretch.end(), found));
      }
    }
    return found;
  }

  private List<Range> stretches(LiteralSearch haystack) {
    int length = haystack.text().length();
    var stretches = new ArrayList<Range>();
    if (needs.isEmpty()) {
      for (int at = 0; at < length; at += STRETCH) {
        stretches.add(new Range(at, Math.min(length, at + STRETCH + AFTER)));
      }
    }
    for (int at : haystack.placesOf(needs)) {
      if (lead >= 0 && at > lead && !beginsNear(haystack.text(), at)) {
        continue;
      }
      int last = stretches.size() - 1;
      int start = Math.max(0, at - BEFORE);
      if (last >= 0
          && stretches.get(last).end() >= start
          && at - stretches.get(last).start() < STRETCH) {
        start = stretches.remove(last).start();
      }
      stretches.add(new Range(start, Math.min(length, at + AFTER)));
    }
    return stretches;
  }

  /** Most literals stand in ordinary text, and an anchored search gives up on them at once. */
  private boolean beginsNear(String text, int literal) {
    Pattern pattern = anchored;
    if (pattern == null) {
      pattern = Pattern.compile("\\A(?s:.{1," + (lead + 1) + "})(?:" + expression + ")");
      anchored = pattern;
    }
    return pattern
        .matcher(text.substring(literal - lead - 1, Math.min(text.length(), literal + AFTER)))
        .lookingAt();
  }

  /** Adds the matches in one stretch, and returns where the last one ends. */
  private int search(String text, int from, int to, List<Range> found) {
    // One character before the stretch lets ^ and \b see what is really there.
    int base = Math.max(0, from - 1);
    Matcher matcher = pattern().matcher(text.substring(base, to));
    int next = from;
    while (next < to && matcher.find(next - base)) {
      Matcher whole = matcher;
      if (base + matcher.end() == to && to < text.length()) {
        whole =
            pattern().matcher(text.substring(base, Math.min(text.length(), to + LONGEST_MATCH)));
        if (!whole.find(matcher.start())) {
          break;
        }
      }
      int group = whole.groupCount() > 0 && whole.start(1) >= 0 ? 1 : 0;
      if (whole.end(group) > whole.start(group)) {
        found.add(new Range(base + whole.start(group), base + whole.end(group)));
      }
      next = Math.max(next + 1, base + whole.end());
    }
    return next;
  }

  private Pattern pattern() {
    Pattern pattern = compiled;
    if (pattern == null) {
      pattern = Pattern.compile(expression);
      compiled = pattern;
    }
    return pattern;
  }

  /** The largest product of nested counts. */
  private long repeats() {
    var outer = new ArrayDeque<Long>();
    long most = 1;
    long last = 1;
    for (int i = 0; i < expression.length() && most <= MOST_REPEATS; i++) {
      char c = expression.charAt(i);
      int close = c == '{' ? expression.indexOf('}', i) : -1;
      if (close > 0 && expression.substring(i + 1, close).matches("\\d{1,9}(,\\d{0,9})?")) {
        String[] bounds = expression.substring(i + 1, close).split(",", 0);
        last *= Math.max(1, Long.parseLong(bounds[bounds.length - 1]));
        most = Math.max(most, last);
        i = close;
      } else if (c == '(') {
        outer.push(most);
        most = 1;
      } else if (c == ')' && !outer.isEmpty()) {
        last = most;
        most = Math.max(most, outer.pop());
      } else {
        last = 1;
        i = c == '\\' ? i + 1 : c == '[' ? endOfClass(i) : i;
      }
    }
    return most;
  }

  private int endOfClass(int open) {
    int at = open + (expression.startsWith("[^", open) ? 2 : 1);
    do {
      at += expression.startsWith("\\", at) ? 2 : 1;
    } while (at < expression.length() && expression.charAt(at) != ']');
    return at;
  }
}
