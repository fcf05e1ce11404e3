package dev.lazaret.worker.browser;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import dev.lazaret.wire.RemovalRule;
import java.awt.geom.AffineTransform;
import java.awt.geom.Rectangle2D;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Looks through a page one window at a time. It takes a picture of each window, erases the words in
 * it, and takes another. A word is seen if the difference is legible ink.
 */
public final class PixelJudge {
  /** A word is first scrolled to just below a page's top bar, and then to the middle. */
  private static final double[] HEIGHTS = {0.12, 0.5};

  private static final Hiding OFF_PAGE =
      new Hiding(RemovalRule.OFF_PAGE, "a person would not scroll there");
  private static final Hiding HEAPED = new Hiding(RemovalRule.COVERED, "printed over other text");
  private static final Hiding UNDER_IMAGE =
      new Hiding(RemovalRule.COVERED, "under an image or a frame that was not loaded");

  private final Tab tab;
  private final Snapshot page;
  private final Set<PageWord> beyond;

  /** The words that are still open, from the top of the page, with how often each was tried. */
  private final Map<PageWord, Integer> open = new LinkedHashMap<>();

  public PixelJudge(Tab tab, Snapshot page) {
    this.tab = tab;
    this.page = page;
    beyond = DistantWords.beyond(page);
  }

  /** Sets {@link PageWord#hiding} of each word. */
  public void judge(Collection<PageWord> words) {
    words.stream()
        .sorted(Comparator.comparingDouble(word -> word.area.getY()))
        .forEach(word -> open.put(word, 0));
    look(open.keySet().stream().takeWhile(word -> word.area.getY() < Tab.HEIGHT).toList(), null);
    while (!open.isEmpty()) {
      PageWord target = open.keySet().iterator().next();
      double height = HEIGHTS[Objects.requireNonNull(open.get(target))];
      if (!beyond.contains(target)
          && inFrame(() -> target.frame.aim(target.id, height).isPresent(), false)) {
        tab.react();
        look(
            open.keySet().stream()
                .takeWhile(word -> word.area.getY() - target.area.getY() < Tab.HEIGHT)
                .toList(),
            target);
        tab.windowJudged();
      } else {
        place(List.of(target)).forEach(PixelJudge::outOfReach);
        open.remove(target);
      }
    }
  }

  /** Scrolls to a word and clicks it. Returns false if it is no longer there. */
  public boolean click(PageWord word) {
    Optional<Rectangle2D> box = inFrame(() -> word.frame.aim(word.id, 0.5), Optional.empty());
    box.ifPresent(place -> tab.click(place.getCenterX(), place.getCenterY()));
    return box.isPresent();
  }

  private static void outOfReach(PlacedWord word) {
    Hiding suspect = word.measurement().suspect();
    boolean clipped = suspect != null && suspect.rule() == RemovalRule.CLIPPED;
    word.word().hiding = word.veto() != null ? word.veto() : clipped ? suspect : OFF_PAGE;
  }

  /** Judges those of the words that are in the window. The target is the word scrolled to. */
  private void look(List<PageWord> nearby, @Nullable PageWord target) {
    page.frames().forEach(frame -> inFrame(() -> frame.call("rest"), NullNode.instance));
    List<PlacedWord> tried = new ArrayList<>();
    for (PlacedWord placed : place(nearby)) {
      PageWord word = placed.word();
      boolean inView = tab.window().contains(placed.box()) && !placed.measurement().scrolledAway();
      if (placed.veto() != null) {
        word.hiding = placed.veto();
        // Scripts and scroll timelines fade text in as it comes into view.
        if (placed.box().isEmpty() || beyond.contains(word) || !mayFadeIn(placed)) {
          open.remove(word);
        } else if (inView || word == target) {
          tried.add(placed);
        }
      } else if (beyond.contains(word)) {
        outOfReach(placed);
        open.remove(word);
      } else if (inView || word == target) {
        tried.add(placed);
      }
    }
    judgeInk(tried.stream().filter(word -> word.veto() == null).toList());
    for (PlacedWord word : tried) {
      if (word.word().isSeen() || !mayShowElsewhere(word)) {
        open.remove(word.word());
      } else if (word.word() != target) {
        open.put(word.word(), 1);
      }
    }
    if (target != null) {
      open.computeIfPresent(target, (word, tries) -> tries + 1 < HEIGHTS.length ? tries + 1 : null);
    }
  }

  private boolean mayFadeIn(PlacedWord word) {
    Hiding hiding = word.word().hiding;
    return hiding != null
        && (hiding.rule() == RemovalRule.TRANSPARENT
            || (tab.isScripted() && hiding.rule() == RemovalRule.NOT_DISPLAYED));
  }

  private boolean mayShowElsewhere(PlacedWord word) {
    boolean central = Math.abs(word.box().getCenterY() - Tab.HEIGHT / 2.0) < Tab.HEIGHT / 5.0;
    boolean cutOff = !tab.window().contains(word.box());
    return !central && (cutOff || word.measurement().underBar() || mayFadeIn(word));
  }

  private void judgeInk(List<PlacedWord> words) {
    words.forEach(word -> word.word().hiding = HEAPED);
    compare(
        words,
        (placed, ink) -> {
          PageWord word = placed.word();
          Measurement.Font font = placed.measurement().font();
          word.hiding = ink.hiding();
          word.inDoubt =
              word.letters() > 0
                  && (font == Measurement.Font.MISSING || placed.measurement().backdropMissing());
          boolean drawn =
              word.isPicture() ? word.element.nameIs("canvas") : font == Measurement.Font.OWN;
          word.font = placed.measurement().family();
          word.drawn = word.isSeen() && drawn ? ink.drawn() : null;
        });
    judgeWithMissingImages(words);
  }

  /**
   * A missing image may cover a word, so the word must also show with an opaque stand-in. On a
   * fetched page, where we refused what a visitor gets, the stand-in may be its background too.
   */
  private void judgeWithMissingImages(List<PlacedWord> words) {
    List<PlacedWord> doubtful = words.stream().filter(this::dependsOnMissingImage).toList();
    if (doubtful.isEmpty()) {
      return;
    }
    boolean painted = standIn(true);
    compare(
        doubtful,
        (placed, ink) -> {
          PageWord word = placed.word();
          boolean seen = painted && ink.hiding() == null;
          word.inDoubt |= seen != word.isSeen();
          if (seen) {
            word.hiding = tab.isFetched() ? null : word.hiding;
          } else if (word.isSeen() && (placed.measurement().nearImage() || !tab.isFetched())) {
            word.hiding = UNDER_IMAGE;
          }
        });
    standIn(false);
  }

  private boolean dependsOnMissingImage(PlacedWord placed) {
    Measurement measurement = placed.measurement();
    Hiding hiding = placed.word().hiding;
    return !placed.word().isPicture()
        && (hiding == null
            ? measurement.nearImage() || measurement.nearBackground()
            : measurement.onImage() && hiding.rule() == RemovalRule.LOW_CONTRAST);
  }

  private boolean standIn(boolean on) {
    return page.frames().stream()
            .filter(frame -> !inFrame(() -> frame.call("standIn", on).asBoolean(), true))
            .count()
        == 0;
  }

  private void compare(List<PlacedWord> words, BiConsumer<PlacedWord, WordInk> judge) {
    if (words.isEmpty()) {
      return;
    }
    var window = new InkPictures(tab);
    for (List<PlacedWord> group : EraseGroups.of(words)) {
      Map<FrameScript, List<PageWord>> byFrame =
          byFrame(group.stream().map(PlacedWord::word).toList());
      InkPictures.Pair pictures =
          window.take(
              on ->
                  byFrame.forEach(
                      (frame, some) -> frame.call("erase", on ? ids(some) : List.of())));
      group.forEach(
          word -> judge.accept(word, new WordInk(word, pictures.with(), pictures.without())));
    }
  }

  private List<PlacedWord> place(List<PageWord> words) {
    List<PlacedWord> placed = new ArrayList<>();
    byFrame(words)
        .forEach((frame, some) -> placed.addAll(inFrame(() -> place(frame, some), List.of())));
    return placed;
  }

  private List<PlacedWord> place(FrameScript frame, List<PageWord> words) {
    JsonNode found = frame.call("measure", ids(words), tab.requests().refused());
    Measurement[] measurements = DevTools.JSON.convertValue(found, Measurement[].class);
    AffineTransform toWindow = frame.toWindow();
    return IntStream.range(0, words.size())
        .mapToObj(i -> PlacedWord.of(words.get(i), measurements[i], toWindow))
        .toList();
  }

  /** A script may have removed the frame since the snapshot. Its words then stay hidden. */
  private static <T> T inFrame(Supplier<T> work, T otherwise) {
    try {
      return work.get();
    } catch (DevTools.Refusal e) {
      return otherwise;
    }
  }

  private static Map<FrameScript, List<PageWord>> byFrame(List<PageWord> words) {
    return words.stream()
        .collect(
            Collectors.groupingBy(word -> word.frame, LinkedHashMap::new, Collectors.toList()));
  }

  private static List<Integer> ids(List<PageWord> words) {
    return words.stream().map(word -> word.id).toList();
  }
}
