package dev.lazaret.worker.pdf;

import java.io.IOException;
import java.util.List;
import org.apache.pdfbox.contentstream.PDFStreamEngine;
import org.apache.pdfbox.contentstream.operator.Operator;
import org.apache.pdfbox.cos.COSBase;
import org.apache.pdfbox.pdmodel.graphics.image.PDImage;
import org.apache.pdfbox.pdmodel.graphics.image.PDInlineImage;
import org.apache.pdfbox.util.Matrix;
import org.jspecify.annotations.Nullable;

/** Reads an operator's operands as viewers do, where PDFBox would draw a different page. */
final class Operands {
  private Operands() {}

  /**
   * Given too many operands, viewers take the last ones and PDFBox the first: "0 1 g" is white.
   *
   * @param operands null where PDFBox runs one operator as a step of another
   */
  static List<COSBase> taken(Operator operator, @Nullable List<COSBase> operands) {
    if (operands == null) {
      return List.of();
    }
    int wanted =
        switch (operator.getName()) {
          case "g", "G", "w", "M", "J", "j", "gs", "cs", "CS", "sh", "Do" -> 1;
          case "Tc", "Tw", "Tz", "TL", "Tr", "Ts", "Tj", "TJ", "'" -> 1;
          case "m", "l", "d", "Td", "TD", "Tf", "BDC" -> 2;
          case "rg", "RG", "\"" -> 3;
          case "k", "K", "re", "v", "y" -> 4;
          case "c", "cm", "Tm" -> 6;
          default -> operands.size();
        };
    return operands.size() > wanted
        ? operands.subList(operands.size() - wanted, operands.size())
        : operands;
  }

  /** Viewers also draw text that stands outside BT and ET. PDFBox needs a text matrix for it. */
  static void allowLooseText(PDFStreamEngine engine) {
    if (engine.getTextMatrix() == null) {
      engine.setTextMatrix(new Matrix());
      engine.setTextLineMatrix(new Matrix());
    }
  }

  /**
   * Returns how many bytes an uncompressed inline image lacks. PDFBox ends its data at the first
   * "EI", while viewers count bytes and take the operators that follow for pixels.
   */
  static long missingBytes(PDImage image) throws IOException {
    if (!(image instanceof PDInlineImage inline) || !inline.getFilters().isEmpty()) {
      return 0;
    }
    long bits =
        image.isStencil()
            ? 1
            : (long) image.getBitsPerComponent() * image.getColorSpace().getNumberOfComponents();
    return Math.max(
        0, (bits * image.getWidth() + 7) / 8 * image.getHeight() - inline.getData().length);
  }
}
