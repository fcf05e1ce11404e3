package dev.lazaret.worker.pdf.layout;

import dev.lazaret.wire.Box;
import java.util.ArrayList;
import java.util.List;

/**
 * Finds Japanese and Chinese that is written downwards. Most programs draw it with a horizontal
 * font, one upright character under the other, so only the positions tell.
 */
final class VerticalWriting {
  /** A shorter stack alone is a label or a table's column, and reads well as it stands. */
  private static final int MIN_COLUMN = 6;

  /** The baseline divides the square of an ideograph at this share of its height. */
  private static final float ABOVE_BASELINE = 0.88f;

  private static final int DOWNWARDS = 90;

  /** The letters that take one step in a column: a character, or two digits side by side. */
  private record Step(List<Letter> letters, Box box) {
    Letter first() {
      return letters.get(0);
    }

    boolean isUprightIdeograph() {
      return first().angle() == 0 && Direction.unspaced(first().text());
    }

    float middle() {
      return box.x() + box.width() / 2;
    }
  }

  private VerticalWriting() {}

  /** Gives the letters of vertical columns the direction in which they are read. */
  static List<Letter> turn(List<Letter> letters) {
    if (letters.stream().noneMatch(letter -> Direction.unspaced(letter.text()))) {
      return letters;
    }
    List<List<Step>> stacks = stacks(steps(letters));
    var vertical = new boolean[stacks.size()];
    for (int i = 0; i < vertical.length; i++) {
      vertical[i] =
          tightPairs(stacks.get(i)) >= MIN_COLUMN - 1
              || (i > 0 && vertical[i - 1] && goesWith(stacks.get(i), stacks.get(i - 1)));
    }
    for (int i = vertical.length - 2; i >= 0; i--) {
      vertical[i] |= vertical[i + 1] && goesWith(stacks.get(i), stacks.get(i + 1));
    }
    var turned = new ArrayList<Letter>();
    for (int i = 0; i < vertical.length; i++) {
      if (vertical[i]) {
        turned.addAll(column(stacks.get(i)));
      } else {
        stacks.get(i).forEach(step -> turned.addAll(step.letters()));
      }
    }
    return turned;
  }

  /** Programs shift and turn brackets and marks in their squares, which must not make spaces. */
  private static List<Letter> column(List<Step> stack) {
    var letters = new ArrayList<Letter>();
    for (Step step : stack) {
      Letter letter = step.first().angle() == 0 ? downwards(step, stack) : step.first();
      int last = letters.size() - 1;
      if (last >= 0 && !letter.spaced() && letter.angle() == DOWNWARDS) {
        Letter above = letters.get(last);
        // An empty square is a space that the author meant, unless a mark was moved out of it.
        boolean apart =
            letter.x() - above.right() > 0.9f * above.size()
                && Character.isLetter(above.text().charAt(0));
        if (above.angle() == DOWNWARDS
            && !apart
            && (Direction.unspaced(above.text()) || Direction.unspaced(letter.text()))) {
          float x = Math.max(letter.x(), above.x() + 0.5f * above.width());
          letter = letter.moved(DOWNWARDS, x, letter.baseline(), letter.width());
          letters.set(last, above.moved(DOWNWARDS, above.x(), above.baseline(), x - above.x()));
        }
      }
      letters.add(letter);
    }
    return letters;
  }

  /** Letters on one baseline are one step, so a horizontal line is a step too wide for a column. */
  private static List<Step> steps(List<Letter> letters) {
    var steps = new ArrayList<Step>();
    int start = 0;
    while (start < letters.size()) {
      Box box = letters.get(start).box();
      int end = start + 1;
      for (; end < letters.size() && isBeside(letters.get(end - 1), letters.get(end)); end++) {
        box = box.union(letters.get(end).box());
      }
      steps.add(new Step(letters.subList(start, end), box));
      start = end;
    }
    return steps;
  }

  private static boolean isBeside(Letter before, Letter letter) {
    return before.angle() == 0
        && letter.angle() == 0
        && letter.x() > before.x()
        && Math.abs(letter.baseline() - before.baseline()) < 0.1f * letter.size();
  }

  private static List<List<Step>> stacks(List<Step> steps) {
    var stacks = new ArrayList<List<Step>>();
    int start = 0;
    for (int i = 1; i <= steps.size(); i++) {
      if (i == steps.size() || !isUnder(steps.get(i - 1), steps.get(i))) {
        stacks.add(steps.subList(start, i));
        start = i;
      }
    }
    return stacks;
  }

  private static boolean isUnder(Step above, Step step) {
    float size = Math.max(above.first().size(), step.first().size());
    // A comma or a full stop is moved to the upper right of its square, and other marks less far.
    float slack = isPunctuation(above) || isPunctuation(step) ? 0.8f : 0.35f;
    float drop = (step.box().y() - above.box().y()) / size;
    return isNarrow(above)
        && isNarrow(step)
        && Math.abs(step.middle() - above.middle()) < slack * size
        && drop > -slack
        && drop < 2.6f;
  }

  private static boolean isNarrow(Step step) {
    return step.box().width() < 1.4f * step.first().size();
  }

  private static boolean isPunctuation(Step step) {
    return "、。，．".contains(step.first().text());
  }

  /** Counts the characters that follow another more closely than the rows of a table do. */
  private static int tightPairs(List<Step> stack) {
    int pairs = 0;
    for (int i = 1; i < stack.size(); i++) {
      Step above = stack.get(i - 1);
      Step step = stack.get(i);
      boolean tight = step.box().y() - above.box().y() < 1.3f * step.first().size();
      pairs += tight && above.isUprightIdeograph() && step.isUprightIdeograph() ? 1 : 0;
    }
    return pairs;
  }

  /** A short stack that is drawn next to a column is a heading, or the end of a paragraph. */
  private static boolean goesWith(List<Step> stack, List<Step> column) {
    Step top = stack.get(0);
    float distance = Math.abs(top.middle() - column.get(0).middle());
    return stack.stream().anyMatch(Step::isUprightIdeograph)
        && isNarrow(top)
        && (tightPairs(stack) > 0 || distance < 3 * top.first().size());
  }

  private static Letter downwards(Step step, List<Step> column) {
    Letter first = step.first();
    float size = first.size();
    Step aligned = isPunctuation(step) ? column.get(0) : step;
    var text = new StringBuilder();
    step.letters().forEach(letter -> text.append(letter.text()));
    return first
        .withText(text.toString())
        .moved(
            DOWNWARDS,
            first.baseline() - ABOVE_BASELINE * size,
            (ABOVE_BASELINE - 0.5f) * size - aligned.middle(),
            size);
  }
}
