package dev.lazaret.worker.html;

import dev.lazaret.wire.Span;
import dev.lazaret.wire.SpanStyle;
import dev.lazaret.worker.FormulaWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Gathers the text of one block, folding white space as a browser does. */
final class HtmlSpanBuilder {
  private final List<Span> done = new ArrayList<>();
  private final StringBuilder text = new StringBuilder();
  private @Nullable String link;
  private boolean started;
  private SpanStyle style = SpanStyle.PLAIN;
  private SpanStyle styleDue = SpanStyle.PLAIN;
  private boolean atBoundary;
  private boolean spaceDue;
  private int lineEndsDue;
  private char last;

  void append(String words, boolean keepSpaces, boolean keepLineEnds, @Nullable String target) {
    for (int i = 0; i < words.length(); i++) {
      char letter = words.charAt(i);
      if (letter == '\n' && keepLineEnds) {
        lineEnd();
      } else if (letter == '\r'
          || (!keepSpaces && (TextRun.isSpace(letter) || letter == '\u00a0'))) {
        spaceDue |= letter != '\r' || !keepLineEnds;
      } else {
        letter(letter, target);
      }
    }
  }

  /** Sets the style of the letters that follow. */
  void style(SpanStyle next) {
    styleDue = next;
  }

  /** Marks the edge of a formula's term, which must not run together with its neighbour. */
  void boundary() {
    atBoundary = true;
  }

  /** Whether the next letter would touch a raised or lowered one. */
  boolean isInScript() {
    return isInWord() && style.shift() != 0;
  }

  /** Whether the next letter would touch the last. */
  boolean isInWord() {
    return started && !spaceDue && lineEndsDue == 0;
  }

  /** Whether words have come since the last full stop or line end. */
  boolean isInSentence() {
    return started && lineEndsDue == 0 && ".!?。".indexOf(last) < 0;
  }

  void space() {
    spaceDue = true;
  }

  void lineEnd() {
    lineEndsDue++;
  }

  /** Ends the line unless it has just ended. */
  void freshLine() {
    lineEndsDue = Math.max(1, lineEndsDue);
  }

  /** Whether an empty line comes next, as after two {@code br} elements. */
  boolean endsInEmptyLine() {
    return lineEndsDue > 1;
  }

  /** The spans so far; the next letter starts anew. */
  List<Span> take() {
    endSpan();
    List<Span> spans = List.copyOf(done);
    done.clear();
    started = false;
    return spans;
  }

  private void letter(char letter, @Nullable String target) {
    spaceDue |= atBoundary && FormulaWriter.runTogether(last, letter);
    atBoundary = false;
    // A space has only the link and the style that the letters on both of its sides share.
    become(Objects.equals(target, link) ? link : null, style == styleDue ? style : SpanStyle.PLAIN);
    if (started && (spaceDue || lineEndsDue > 0)) {
      text.append(lineEndsDue > 0 ? "\n".repeat(lineEndsDue) : " ");
    }
    become(target, styleDue);
    text.append(letter);
    last = letter;
    started = true;
    spaceDue = false;
    lineEndsDue = 0;
  }

  private void become(@Nullable String newLink, SpanStyle newStyle) {
    if (!Objects.equals(link, newLink) || style != newStyle) {
      endSpan();
      link = newLink;
      style = newStyle;
    }
  }

  private void endSpan() {
    if (!text.isEmpty()) {
      done.add(new Span(text.toString(), link, null, style));
      text.setLength(0);
    }
  }
}
