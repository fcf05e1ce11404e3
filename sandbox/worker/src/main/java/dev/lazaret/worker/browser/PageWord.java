package dev.lazaret.worker.browser;

import dev.lazaret.wire.RemovalRule;
import dev.lazaret.worker.image.Pixels;
import java.awt.geom.Rectangle2D;
import org.jsoup.nodes.Element;
import org.jspecify.annotations.Nullable;

/** A word that the browser laid out, or a picture. It counts as hidden until pixels show it. */
public final class PageWord {
  private static final Hiding UNJUDGED = new Hiding(RemovalRule.NOT_PAINTED, "not judged");

  /** Empty for a picture. */
  public final String text;

  /** Where it starts in its text node. */
  public final int start;

  /** The element that holds the word, or that is the picture. */
  public final Element element;

  /** Its place on the page, in pixels. */
  public final Rectangle2D area;

  /** Null once it was seen. */
  public @Nullable Hiding hiding = UNJUDGED;

  /** It was judged without an image or a font that a person's browser may have. */
  public boolean inDoubt;

  /** What was drawn, for a canvas and for a word in a font of the page's own. */
  public @Nullable Pixels drawn;

  /** The family of that font. */
  public String font = "";

  final FrameScript frame;
  final int id;

  PageWord(FrameScript frame, int id, String text, int start, Element element, Rectangle2D area) {
    this.frame = frame;
    this.id = id;
    this.text = text;
    this.start = start;
    this.element = element;
    this.area = area;
  }

  public boolean isSeen() {
    return hiding == null;
  }

  public boolean isPicture() {
    return text.isEmpty();
  }

  /** How many letters and digits it has. */
  public int letters() {
    return (int) text.codePoints().filter(Character::isLetterOrDigit).count();
  }
}
