package dev.lazaret.worker.pdf;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.List;
import java.util.function.Consumer;
import org.apache.pdfbox.cos.COSBase;
import org.apache.pdfbox.cos.COSDictionary;
import org.apache.pdfbox.cos.COSName;
import org.apache.pdfbox.pdmodel.PDResources;
import org.jspecify.annotations.Nullable;

/**
 * Follows the nesting of marked content, and so of layers. PDFBox skips a start whose properties
 * are missing but not its end, which would close a hidden layer early.
 */
final class MarkedContent {
  /**
   * An open sequence.
   *
   * @param start the number of glyphs drawn before it
   */
  record Sequence(COSDictionary properties, boolean hidden, int start) {}

  interface Content {
    void follow() throws IOException;
  }

  private final Layers layers;
  private final Consumer<Sequence> onEnd;
  private final ArrayDeque<Sequence> open = new ArrayDeque<>();
  private int floor;

  MarkedContent(Layers layers, Consumer<Sequence> onEnd) {
    this.layers = layers;
    this.onEnd = onEnd;
  }

  boolean hidden() {
    return !open.isEmpty() && open.peek().hidden();
  }

  /** Handles the operator if it belongs to marked content, and returns whether it did. */
  boolean accept(String operator, List<COSBase> operands, PDResources resources, int glyphs) {
    if (operator.equals("EMC")) {
      if (open.size() > floor) {
        onEnd.accept(open.pop());
      }
      return true;
    }
    if (!operator.equals("BDC") && !operator.equals("BMC")) {
      return false;
    }
    COSDictionary properties = properties(operands.size() < 2 ? null : operands.get(1), resources);
    boolean off =
        !operands.isEmpty() && COSName.OC.equals(operands.get(0)) && layers.hides(properties);
    open.push(new Sequence(properties, hidden() || off, glyphs));
    return true;
  }

  /** Follows a page, a form or an annotation, which cannot end a sequence that it did not start. */
  void within(COSDictionary object, Content content) throws IOException {
    int outer = floor;
    open.push(new Sequence(new COSDictionary(), hidden() || layers.hidesObject(object), 0));
    floor = open.size();
    try {
      content.follow();
    } finally {
      while (open.size() >= floor) {
        onEnd.accept(open.pop());
      }
      floor = outer;
    }
  }

  private static COSDictionary properties(@Nullable COSBase operand, PDResources resources) {
    if (operand instanceof COSName name
        && resources.getCOSObject().getDictionaryObject(COSName.PROPERTIES)
            instanceof COSDictionary all
        && all.getDictionaryObject(name) instanceof COSDictionary named) {
      return named;
    }
    return operand instanceof COSDictionary inline ? inline : new COSDictionary();
  }
}
