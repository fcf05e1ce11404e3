package dev.lazaret.worker.pdf.layout;

import dev.lazaret.wire.Box;
import dev.lazaret.wire.Span;
import dev.lazaret.wire.SpanStyle;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;

/** A run of words on one line, with no wide gap and no ruling inside it. */
record LineSegment(List<Span> spans, Box box, float baseline, float size, boolean bold, int order)
    implements PageElement {
  private static final Pattern FIGURE =
      Pattern.compile("[^\\p{L}]*\\p{L}{0,3}[^\\p{L}\\d]*\\d[^\\p{L}]*\\p{L}{0,3}\\.?");

  /** Kerning stays under a tenth of the font size; the tightest word spaces are a sixth. */
  private static final float WORD_GAP = 0.14f;

  /** Joins letters that are given from left to right. */
  static LineSegment of(List<Letter> letters) {
    Letter main = mainLetter(letters);
    float wordGap = WORD_GAP + tracking(letters);
    var spaced = new ArrayList<Letter>();
    Letter previous = null;
    int order = Integer.MAX_VALUE;
    float right = main.right();
    boolean bold = true;
    int[] shifts = BaselineShifts.of(letters, main);
    for (int i = 0; i < shifts.length; i++) {
      Letter letter = letters.get(i).withStyle(letters.get(i).style().withShift(shifts[i]));
      if (previous != null && parted(previous, letter, wordGap)) {
        SpanStyle shared = previous.style() == letter.style() ? letter.style() : SpanStyle.PLAIN;
        spaced.add(previous.withText(" ").withStyle(shared));
      }
      spaced.add(letter);
      order = Math.min(order, letter.order());
      right = Math.max(right, letter.right());
      bold &= letter.bold();
      previous = letter;
    }
    float left = letters.get(0).x();
    var box =
        new Box(left, main.baseline() - Letter.ASCENT * main.size(), right - left, main.size());
    return new LineSegment(
        spans(Direction.logicalOrder(spaced)), box, main.baseline(), main.size(), bold, order);
  }

  String text() {
    return Span.join(spans);
  }

  /** Returns whether it is a number, an amount or a date, with at most a short unit. */
  boolean isFigure() {
    String text = text();
    return text.length() < 30 && FIGURE.matcher(text).matches();
  }

  /**
   * Returns the letter that sets size and baseline: neither a footnote mark nor a large initial.
   */
  private static Letter mainLetter(List<Letter> letters) {
    var bySize = new ArrayList<>(letters);
    bySize.sort((one, other) -> Float.compare(one.size(), other.size()));
    return bySize.get(letters.size() * 2 / 3);
  }

  /** Returns the extra room between all letters of a letter-spaced heading. */
  private static float tracking(List<Letter> letters) {
    float least = Float.MAX_VALUE;
    int pairs = 0;
    for (int i = 1; i < letters.size(); i++) {
      Letter before = letters.get(i - 1);
      Letter letter = letters.get(i);
      if (!letter.spaced() && isLetter(before) && isLetter(letter)) {
        least = Math.min(least, (letter.x() - before.right()) / letter.size());
        pairs++;
      }
    }
    return pairs >= 3 && least > 0.03f ? least + 0.05f : 0;
  }

  private static boolean isLetter(Letter letter) {
    return letter.text().length() == 1 && Character.isLetter(letter.text().charAt(0));
  }

  private static boolean parted(Letter before, Letter letter, float wordGap) {
    float gap = (letter.x() - before.right()) / Math.max(before.size(), letter.size());
    if (letter.spaced() && letter.order() > before.order()) {
      return gap > 0.03f || letter.text().length() > 1 || gap < -0.3f;
    }
    boolean unspacedScript = Direction.unspaced(before.text()) && Direction.unspaced(letter.text());
    return gap > (unspacedScript ? 0.6f : wordGap) || gap < -1;
  }

  private static List<Span> spans(List<Letter> letters) {
    var spans = new ArrayList<Span>();
    int start = 0;
    while (start < letters.size()) {
      Letter first = letters.get(start);
      var text = new StringBuilder();
      Box box = first.box();
      int end = start;
      for (; end < letters.size() && sharesSpan(letters.get(end), first); end++) {
        text.append(letters.get(end).text());
        box = box.union(letters.get(end).box());
      }
      spans.add(new Span(Accents.compose(text.toString()), first.link(), box, first.style()));
      start = end;
    }
    return spans;
  }

  private static boolean sharesSpan(Letter one, Letter other) {
    return one.style() == other.style() && Objects.equals(one.link(), other.link());
  }
}
