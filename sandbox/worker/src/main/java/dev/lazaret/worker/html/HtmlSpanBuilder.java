package dev.lazaret.worker.html;

import dev.lazaret.wire.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Gathers the text of one block, folding white space as a browser does. */
final class HtmlSpanBuilder {
  private static final String STRIKE = "~~";

  private final List<Span> done = new ArrayList<>();
  private final StringBuilder text = new StringBuilder();
  private @Nullable String link;
  private boolean started;
  private boolean struck;
  private boolean strikeDue;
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

  /** A price that is struck out must not read like one that holds. */
  void strike(boolean on) {
    strikeDue = on;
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
    text.append(struck ? STRIKE : "");
    struck = false;
    endSpan();
    List<Span> spans = List.copyOf(done);
    done.clear();
    started = false;
    return spans;
  }

  private void letter(char letter, @Nullable String target) {
    text.append(struck && !strikeDue ? STRIKE : "");
    boolean relinks = !Objects.equals(target, link);
    if (relinks && link != null) {
      endSpan();
      link = null;
    }
    if (started && (spaceDue || lineEndsDue > 0)) {
      text.append(lineEndsDue > 0 ? "\n".repeat(lineEndsDue) : " ");
    }
    if (relinks && target != null) {
      endSpan();
      link = target;
    }
    text.append(strikeDue && !struck ? STRIKE : "").append(letter);
    struck = strikeDue;
    last = letter;
    started = true;
    spaceDue = false;
    lineEndsDue = 0;
  }

  private void endSpan() {
    if (!text.isEmpty()) {
      done.add(new Span(text.toString(), link, null));
      text.setLength(0);
    }
  }
}
