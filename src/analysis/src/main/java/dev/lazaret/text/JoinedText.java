package dev.lazaret.text;

import dev.lazaret.error.StepDeadline;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/**
 * Many runs of text read as one, without copying them: the host's heap has no room for several
 * copies of a 50 MB document. For one thread.
 */
public class JoinedText implements CharSequence {
  private final List<String> runs = new ArrayList<>();
  private int[] starts = new int[16];
  private int current;

  /** Adds a run, and line ends after it. */
  public void add(String run, int lineEnds) {
    if (runs.size() + 1 == starts.length) {
      starts = Arrays.copyOf(starts, starts.length * 2);
    }
    starts[runs.size() + 1] = length() + run.length() + lineEnds;
    runs.add(run);
  }

  public int runs() {
    return runs.size();
  }

  /** Where a run starts. The one after the last starts at the end. */
  public int start(int run) {
    return starts[run];
  }

  public int runAt(int offset) {
    return lastAtOrBefore(starts, runs.size(), offset);
  }

  @Override
  public int length() {
    return starts[runs.size()];
  }

  @Override
  public char charAt(int index) {
    if (index < starts[current] || index >= starts[current + 1]) {
      StepDeadline.check();
      current = runAt(Objects.checkIndex(index, length()));
    }
    String run = runs.get(current);
    return index - starts[current] < run.length() ? run.charAt(index - starts[current]) : '\n';
  }

  @Override
  public String subSequence(int from, int to) {
    StepDeadline.check();
    var text = new StringBuilder(to - from);
    for (int run = runAt(from); text.length() < to - from; run++) {
      String whole = runs.get(run);
      int start = Math.min(whole.length(), Math.max(0, from - starts[run]));
      text.append(whole, start, Math.min(whole.length(), to - starts[run]));
      while (from + text.length() < Math.min(to, starts[run + 1])) {
        text.append('\n');
      }
    }
    return text.toString();
  }

  @Override
  public String toString() {
    return subSequence(0, length());
  }

  /** Among the first of some sorted offsets, the last that is not past the given one. */
  protected static int lastAtOrBefore(int[] sorted, int count, int offset) {
    int low = 0;
    int high = count - 1;
    while (low < high) {
      int middle = (low + high + 1) >>> 1;
      if (sorted[middle] <= offset) {
        low = middle;
      } else {
        high = middle - 1;
      }
    }
    return low;
  }
}
