package dev.lazaret.worker.office;

import dev.lazaret.wire.Place;
import dev.lazaret.wire.RemovalRule;
import dev.lazaret.wire.Span;
import dev.lazaret.wire.SpanStyle;
import dev.lazaret.worker.ReadingBuilder;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Joins a paragraph's neighbouring runs: the shown into spans, the hidden into removals. */
final class RunJoiner {
  private final ReadingBuilder out;
  private final Place place;
  private final List<Span> spans = new ArrayList<>(1);
  private final StringBuilder shown = new StringBuilder();
  private final StringBuilder hidden = new StringBuilder();
  private @Nullable String link;
  private SpanStyle style = SpanStyle.PLAIN;
  private @Nullable HiddenReason hiding;

  RunJoiner(ReadingBuilder out, Place place) {
    this.out = out;
    this.place = place;
  }

  void show(String text, @Nullable String target, SpanStyle newStyle) {
    if (!text.isBlank()) {
      endRemoval();
    } else if (hiding != null) {
      hidden.append(text);
    }
    if (!Objects.equals(link, target) || style != newStyle) {
      endSpan();
      link = target;
      style = newStyle;
    }
    shown.append(spans.isEmpty() && shown.isEmpty() ? text.stripLeading() : text);
  }

  void hide(String text, HiddenReason reason) {
    if (hiding != null && hiding.rule() != reason.rule()) {
      endRemoval();
    }
    hiding = HiddenReason.first(hiding, reason);
    hidden.append(text);
    // Letters in the colour of their background still take room, and so separate the words around
    // them.
    boolean leavesGap =
        reason.rule() == RemovalRule.LOW_CONTRAST || reason.rule() == RemovalRule.TRANSPARENT;
    if (leavesGap
        && !shown.isEmpty()
        && !Character.isWhitespace(shown.charAt(shown.length() - 1))) {
      shown.append(' ');
    }
  }

  List<Span> finish() {
    endRemoval();
    endSpan();
    while (!spans.isEmpty()) {
      Span last = spans.remove(spans.size() - 1);
      if (!last.text().isBlank()) {
        spans.add(last.withText(last.text().stripTrailing()));
        break;
      }
    }
    return spans;
  }

  private void endSpan() {
    if (!shown.isEmpty()) {
      spans.add(new Span(shown.toString(), link, null, style));
      shown.setLength(0);
    }
  }

  private void endRemoval() {
    if (hiding != null) {
      out.remove(hiding.rule(), place, hidden.toString().strip(), hiding.cause());
      hidden.setLength(0);
      hiding = null;
    }
  }
}
