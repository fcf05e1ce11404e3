package dev.lazaret.worker.browser;

import com.fasterxml.jackson.databind.JsonNode;
import dev.lazaret.worker.image.Pixels;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** Takes pictures of the held window, with some words' ink and without it. */
final class InkPictures {
  record Pair(Pixels with, Pixels without) {}

  /** Pairs of screenshots where something may move, and where something is seen to. */
  private static final int PAIRS_IF_SUSPECT = 3;

  private static final int PAIRS_IF_MOVING = 6;

  private final Tab tab;
  private final boolean mayMove;
  private final Map<JsonNode, CompletableFuture<Pixels>> decoded = new HashMap<>();
  private final JsonNode untouched;

  InkPictures(Tab tab) {
    this.tab = tab;
    mayMove = tab.mayMove();
    untouched = screenshot();
  }

  /**
   * Where the page may move, ink is what parts every picture with the words from every picture
   * without them. An animation's own changes do not follow the eraser.
   */
  Pair take(Consumer<Boolean> erase) {
    Set<JsonNode> with = new HashSet<>();
    Set<JsonNode> without = new HashSet<>();
    int pairs = mayMove ? PAIRS_IF_SUSPECT : 1;
    for (int pair = 0; pair < pairs; pair++) {
      with.add(pair == 0 ? untouched : screenshot());
      erase.accept(true);
      without.add(screenshot());
      erase.accept(false);
      pairs = with.size() + without.size() > 2 ? PAIRS_IF_MOVING : pairs;
    }
    Pair closest = closest(pixels(with), pixels(without));
    decoded.keySet().retainAll(Set.of(untouched));
    return closest;
  }

  /** Each picture is decoded while the browser draws the next. */
  private JsonNode screenshot() {
    JsonNode picture = tab.screenshot();
    decoded.computeIfAbsent(picture, png -> CompletableFuture.supplyAsync(() -> Tab.decode(png)));
    return picture;
  }

  private List<Pixels> pixels(Set<JsonNode> pictures) {
    return pictures.stream().map(decoded::get).map(CompletableFuture::join).toList();
  }

  private static Pair closest(List<Pixels> with, List<Pixels> without) {
    Pixels first = with.get(0);
    if (with.size() + without.size() == 2) {
      return new Pair(first, without.get(0));
    }
    int[] inked = first.rgb().clone();
    int[] blank = without.get(0).rgb().clone();
    for (Pixels one : with) {
      for (Pixels other : without) {
        for (int i = 0; i < inked.length; i++) {
          if (WordInk.distance(one.rgb()[i], other.rgb()[i])
              < WordInk.distance(inked[i], blank[i])) {
            inked[i] = one.rgb()[i];
            blank[i] = other.rgb()[i];
          }
        }
      }
    }
    return new Pair(
        new Pixels(first.width(), first.height(), inked),
        new Pixels(first.width(), first.height(), blank));
  }
}
