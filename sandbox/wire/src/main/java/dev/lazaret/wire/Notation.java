package dev.lazaret.wire;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Writes raised, lowered and struck text in characters: 10⁶, CO₂, 10^1.5, x_max, ~~900~~. Blocks
 * keep the author's own letters, so that no check has to undo this notation.
 */
public final class Notation {
  public static final String STRIKE = "~~";

  private static final String DIGITS = "0123456789+-−–=()";
  private static final String RAISED_DIGITS = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁼⁽⁾";
  private static final String LOWERED_DIGITS = "₀₁₂₃₄₅₆₇₈₉₊₋₋₋₌₍₎";

  /** Ordinals and abbreviations, such as 1st, 2ème and No, read the same on the baseline. */
  private static final Pattern ABBREVIATED =
      Pattern.compile("(?i:\\d(?:st|nd|rd|th|er|re|ère|e|[eè]me|o)|[nN]os?)|M(?:me|lle)s?");

  /** A reference such as [12], and signs such as ® and †, cannot be taken for part of a number. */
  private static final Pattern SELF_CONTAINED = Pattern.compile("\\[.*\\]|[^\\p{L}\\p{N}]*");

  private static final Pattern ONE_TERM = Pattern.compile("[-−+]?[\\p{L}\\p{N}.,]+|\\([^()]*\\)");

  /** What the tildes enclose: a line's or a cell's words, without the space around them. */
  private static final Pattern STRUCK_WORDS = Pattern.compile("\\S(?:[^\\n\\t]*\\S)?");

  private Notation() {}

  /** Returns the text with all notation, for places that are not Markdown. */
  public static String written(List<Span> spans) {
    if (isPlain(spans)) {
      return Span.join(spans);
    }
    var text = new StringBuilder();
    boolean struck = false;
    for (Span span : onBaseline(spans)) {
      text.append(span.style().struck() == struck ? "" : STRIKE).append(span.text());
      struck = span.style().struck();
    }
    return text.append(struck ? STRIKE : "").toString();
  }

  /** Returns the block's text with all notation. */
  public static String written(Block block) {
    return block.mapSpans(spans -> List.of(Span.of(written(spans)))).text();
  }

  /** Returns what the text still states: struck text is left out, and the rest is plain. */
  public static List<Span> inForce(List<Span> spans) {
    if (isPlain(spans)) {
      return spans;
    }
    // Line ends stay, so that the lines around a struck one are not joined.
    return onBaseline(spans).stream()
        .map(
            span ->
                span.style().struck()
                    ? new Span(STRUCK_WORDS.matcher(span.text()).replaceAll(""), null, span.box())
                    : span)
        .filter(span -> !span.text().isEmpty())
        .toList();
  }

  /** Returns the spans with raised and lowered text written out. Struck spans stay struck. */
  public static List<Span> onBaseline(List<Span> spans) {
    if (isPlain(spans)) {
      return spans;
    }
    if (spans.stream()
            .filter(span -> !span.text().isBlank())
            .map(span -> span.style().shift())
            .distinct()
            .count()
        == 1) {
      // Text that is shifted as a whole has nothing to stand above or below.
      return spans.stream().map(span -> span.withStyle(span.style().withShift(0))).toList();
    }
    String whole = Span.join(spans);
    List<Span> written = new ArrayList<>(spans.size());
    int first = 0;
    int offset = 0;
    while (first < spans.size()) {
      int shift = spans.get(first).style().shift();
      int last = first;
      int end = offset;
      while (last < spans.size() && spans.get(last).style().shift() == shift) {
        end += spans.get(last++).text().length();
      }
      List<Span> run = spans.subList(first, last);
      written.addAll(shift == 0 ? run : shifted(run, whole, offset, end));
      first = last;
      offset = end;
    }
    return written;
  }

  public static boolean isPlain(List<Span> spans) {
    return spans.stream().allMatch(span -> span.style() == SpanStyle.PLAIN);
  }

  /**
   * Writes the spans that stand between two offsets of the whole text, all raised or all lowered.
   */
  private static List<Span> shifted(List<Span> run, String whole, int from, int to) {
    boolean raised = run.get(0).style().shift() > 0;
    String text = whole.substring(from, to).strip();
    int start = whole.indexOf(text, from);
    int end = start + text.length();
    boolean digits = text.chars().allMatch(c -> c == ' ' || DIGITS.indexOf(c) >= 0);
    String open = "";
    String close = "";
    if (!digits && needsSign(text, whole, start, raised)) {
      boolean runsOn = end < whole.length() && Character.isLetterOrDigit(whole.charAt(end));
      close = runsOn || !ONE_TERM.matcher(text).matches() ? ")" : "";
      open = (raised ? "^" : "_") + (close.isEmpty() ? "" : "(");
    }
    List<Span> written = new ArrayList<>(run.size());
    int at = from;
    for (Span span : run) {
      var letters = new StringBuilder();
      for (char letter : span.text().toCharArray()) {
        int digit = digits ? DIGITS.indexOf(letter) : -1;
        letters.append(at == start ? open : "");
        letters.append(
            digit < 0 ? letter : (raised ? RAISED_DIGITS : LOWERED_DIGITS).charAt(digit));
        letters.append(++at == end ? close : "");
      }
      written.add(span.withText(letters.toString()).withStyle(span.style().withShift(0)));
    }
    return written;
  }

  private static boolean needsSign(String text, String whole, int start, boolean raised) {
    if (SELF_CONTAINED.matcher(text).matches()) {
      return false;
    }
    char before = start == 0 ? '\n' : whole.charAt(start - 1);
    if (Character.isWhitespace(before)) {
      // Authors also raise whole sentences, only to get small print.
      int end = start + text.length();
      boolean runsOn = end < whole.length() && Character.isLetterOrDigit(whole.charAt(end));
      return runsOn || (before != '\n' && text.indexOf(' ') < 0);
    }
    return !(raised && ABBREVIATED.matcher(before + text).matches());
  }
}
