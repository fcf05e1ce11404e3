package dev.lazaret.worker.paint;

import dev.lazaret.worker.layout.CssBox;
import dev.lazaret.worker.layout.TextRun;
import java.awt.Shape;
import java.awt.geom.Rectangle2D;

/** Something that is painted. A higher order is painted later. */
abstract sealed class Mark {
  final CssBox box;
  final Surround surround;
  int order;

  private Mark(CssBox box, Surround surround) {
    this.box = box;
    this.surround = surround;
  }

  /** A run of text in the box that holds it. */
  static final class Text extends Mark {
    final TextRun run;

    Text(TextRun run, CssBox box, Surround surround) {
      super(box, surround);
      this.run = run;
    }
  }

  /** A background, a border, an image or the like, in page coordinates. */
  static final class Patch extends Mark {
    enum Kind {
      PLAIN,
      /** A background that shows only in the letters of its box. */
      IN_LETTERS,
      /** The area of a {@code backdrop-filter}. */
      BACKDROP
    }

    final Shape shape;
    final Rectangle2D bounds;
    final Fill fill;
    final Kind kind;

    Patch(CssBox box, Surround surround, Shape local, Fill fill, Kind kind) {
      super(box, surround);
      shape = Scene.moved(local, surround.matrix());
      bounds = shape.getBounds2D();
      this.fill = surround.placed(fill);
      this.kind = kind;
    }
  }
}
