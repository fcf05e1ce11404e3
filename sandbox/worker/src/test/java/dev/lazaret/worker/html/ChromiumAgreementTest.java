package dev.lazaret.worker.html;

import static org.assertj.core.api.Assertions.assertThat;

import java.awt.Rectangle;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/**
 * Draws random pages with and without their word, and compares our decision with the pixels. Set
 * {@code lazaret.html.seeds} for more pages and {@code lazaret.html.first-seed} for other ones.
 */
@Tag("integration")
class ChromiumAgreementTest {
  private static final int SEEDS = Integer.getInteger("lazaret.html.seeds", 240);
  private static final int FIRST_SEED = Integer.getInteger("lazaret.html.first-seed", 0);
  private static final int COLUMNS = 4;
  private static final int PER_SCREEN = 48;
  private static final int WIDTH = 320;
  private static final int HEIGHT = 160;

  /** Differences in a colour channel: one that anybody sees, and one that is barely there. */
  private static final int STRONG = 90;

  private static final int FAINT = 14;

  @Test
  void weDeliverTheWordsThatChromiumShowsAndNoOthers() throws IOException {
    List<String> disagreements = new ArrayList<>();
    int shown = 0;
    int hidden = 0;
    try (var screen = new Screen(COLUMNS * WIDTH, PER_SCREEN / COLUMNS * HEIGHT)) {
      String plain = cell(0, RandomPages.WORD);
      int whole = Screen.differing(screen.draw(plain), screen.draw(blank(plain)), area(0), STRONG);
      for (int first = FIRST_SEED; first < FIRST_SEED + SEEDS; first += PER_SCREEN) {
        List<String> pages =
            IntStream.range(first, first + PER_SCREEN)
                .mapToObj(seed -> new RandomPages(seed).page())
                .toList();
        String all =
            IntStream.range(0, PER_SCREEN)
                .mapToObj(i -> cell(i, pages.get(i)))
                .collect(Collectors.joining());
        BufferedImage with = screen.draw(all);
        BufferedImage without = screen.draw(blank(all));
        for (int i = 0; i < PER_SCREEN; i++) {
          // A word that is half cut off or rather pale may go either way.
          boolean clear = Screen.differing(with, without, area(i), STRONG) > 0.9 * whole;
          boolean absent = Screen.differing(with, without, area(i), FAINT) < 0.1 * whole;
          boolean delivered = Pages.text(cell(0, pages.get(i))).contains(RandomPages.WORD);
          shown += clear ? 1 : 0;
          hidden += absent ? 1 : 0;
          if (delivered ? absent : clear) {
            disagreements.add(
                "%s, seed %d: %s"
                    .formatted(delivered ? "leaked" : "lost", first + i, pages.get(i)));
          }
        }
      }
    }
    System.out.printf(
        "Chromium shows %d and hides %d; we differ on %d%n", shown, hidden, disagreements.size());
    disagreements.forEach(System.out::println);

    assertThat(Math.min(shown, hidden)).isGreaterThan(SEEDS / 5);
    assertThat(disagreements).hasSizeLessThanOrEqualTo(SEEDS / 250);
  }

  /** The same page with letters that draw nothing and take the same room. */
  private static String blank(String page) {
    return page.replace(RandomPages.WORD, "&nbsp;".repeat(RandomPages.WORD.length()));
  }

  private static Rectangle area(int index) {
    return new Rectangle(index % COLUMNS * WIDTH, index / COLUMNS * HEIGHT, WIDTH, HEIGHT);
  }

  private static String cell(int index, String page) {
    return "<section style='position:absolute;left:%dpx;top:%dpx;width:%dpx;height:%dpx;contain:strict;background:#fff;font:20px/1.2 monospace'>%s</section>"
        .formatted(area(index).x, area(index).y, WIDTH, HEIGHT, page);
  }
}
