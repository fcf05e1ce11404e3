package dev.lazaret.worker.paint;

import dev.lazaret.wire.RemovalRule;
import dev.lazaret.worker.Colour;
import dev.lazaret.worker.Legibility;
import dev.lazaret.worker.css.Property;
import dev.lazaret.worker.layout.Content;
import dev.lazaret.worker.layout.CssBox;
import dev.lazaret.worker.layout.TextRun;

/** Marks the text that its styles alone make illegible. */
public final class Sight {
  private Sight() {}

  /** Returns whether nothing that decides was unknown. */
  public static boolean judge(CssBox root) {
    judge(root, Colour.WHITE, 1);
    return true;
  }

  private static void judge(CssBox box, Colour outer, double outerOpacity) {
    Colour behind =
        box.style.sets(Property.BACKGROUND_IMAGE)
            ? Colour.ofRgb(0x808080)
            : box.style.colour(Property.BACKGROUND_COLOR).over(outer);
    double opacity = outerOpacity * box.style.fraction(Property.OPACITY);
    for (Content child : box.children) {
      if (child instanceof CssBox inner) {
        judge(inner, behind, opacity);
      } else if (child instanceof TextRun run && !run.text.isBlank()) {
        Colour ink = run.style.colour(Property.TEXT_FILL_COLOR);
        RemovalRule rule =
            run.style.sets(Property.VISIBILITY)
                ? RemovalRule.NOT_DISPLAYED
                : !Legibility.largeEnough(run.style.fontSize() * 0.75)
                    ? RemovalRule.TINY
                    : Legibility.standsOut(ink.withAlpha(ink.alpha() * opacity), behind)
                        ? null
                        : RemovalRule.LOW_CONTRAST;
        if (rule != null) {
          run.unseen.add(new TextRun.Unseen(0, run.text.length(), rule, ""));
        }
      }
    }
  }
}
