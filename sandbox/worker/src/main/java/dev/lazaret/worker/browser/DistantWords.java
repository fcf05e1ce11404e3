package dev.lazaret.worker.browser;

import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jsoup.nodes.Element;
import org.jspecify.annotations.Nullable;

/** Finds the words that a browser can scroll to, but that nothing would lead a person to. */
final class DistantWords {
  /** Nobody scrolls on through three empty screens. */
  private static final double MAX_GAP_DOWN = 3.0 * Tab.HEIGHT;

  private static final double MAX_GAP_ACROSS = 0.8 * Tab.WIDTH;

  private DistantWords() {}

  static Set<PageWord> beyond(Snapshot page) {
    Set<PageWord> beyond = new HashSet<>();
    List<PageWord> words = page.words().stream().filter(word -> !word.area.isEmpty()).toList();
    double bottom = 0;
    for (PageWord word :
        words.stream().sorted(Comparator.comparingDouble(each -> each.area.getY())).toList()) {
      if (word.area.getY() - bottom > MAX_GAP_DOWN) {
        beyond.add(word);
      } else {
        bottom = Math.max(bottom, word.area.getMaxY());
      }
    }
    // Past the window's side, a word must carry on a row, a table or a strip that starts in view.
    double right = 0;
    Element strip = null;
    for (PageWord word : words) {
      if (word.area.getX() < Tab.WIDTH) {
        right = Math.max(0, word.area.getMaxX());
        strip = word.element;
      } else if (word.area.getX() - right > MAX_GAP_ACROSS || isPlacedApart(word, strip, page)) {
        beyond.add(word);
      } else {
        right = Math.max(right, word.area.getMaxX());
      }
    }
    return beyond;
  }

  /** Whether the word was positioned by a box that the last word in view is not in. */
  private static boolean isPlacedApart(PageWord word, @Nullable Element inView, Snapshot page) {
    for (Element around = word.element; around != null; around = around.parent()) {
      BoxStyle style = page.style(around);
      if (style != null && style.outOfFlow()) {
        return inView == null || (inView != around && !inView.parents().contains(around));
      }
    }
    return false;
  }
}
