package dev.lazaret.worker.pdf;

import java.awt.Color;
import java.awt.Shape;
import java.awt.geom.AffineTransform;
import java.awt.geom.Path2D;
import java.awt.geom.Rectangle2D;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import org.apache.pdfbox.contentstream.operator.Operator;
import org.apache.pdfbox.cos.COSArray;
import org.apache.pdfbox.cos.COSName;
import org.apache.pdfbox.cos.COSNumber;
import org.apache.pdfbox.pdfparser.PDFStreamParser;
import org.apache.pdfbox.pdmodel.font.PDType3CharProc;
import org.apache.pdfbox.pdmodel.font.PDType3Font;
import org.apache.pdfbox.pdmodel.graphics.image.PDInlineImage;

/** Measures the glyphs of Type 3 fonts, which are small drawings. */
final class Type3Glyphs {
  /** What a glyph paints, in text space. */
  record Drawing(Shape ink, Typeface.Kind kind) {}

  /** A letter of 72 points at 600 dots an inch has fewer pixels. */
  private static final int MAX_BITMAP = 1 << 19;

  private final ArrayDeque<AffineTransform> saved = new ArrayDeque<>();
  private final Path2D path = new Path2D.Double();
  private final Path2D ink = new Path2D.Double();
  private AffineTransform matrix;
  private boolean coloured;
  private boolean bitmap;
  private boolean mayColour;

  /** Whether only the box of its paint is known. */
  private boolean shapeless;

  private Type3Glyphs(PDType3Font font) {
    matrix = font.getFontMatrix().createAffineTransform();
  }

  /** Letters are about half as wide as their font's size. */
  static double em(PDType3Font font) {
    COSArray widths = font.getCOSObject().getCOSArray(COSName.WIDTHS);
    double sum = 0;
    int count = 0;
    for (float width : widths == null ? new float[0] : widths.toFloatArray()) {
      sum += Math.abs(width);
      count += width == 0 ? 0 : 1;
    }
    double em = count == 0 ? 1 : 1.9 * sum / count * Math.abs(font.getFontMatrix().getScaleX());
    return em > 0.5 && em < 2.2 ? 1 : em;
  }

  static Drawing measure(PDType3Font font, int code) throws IOException {
    PDType3CharProc procedure = font.getEncoding() == null ? null : font.getCharProc(code);
    var glyph = new Type3Glyphs(font);
    var numbers = new ArrayList<Float>();
    for (Object token : procedure == null ? List.of() : new PDFStreamParser(procedure).parse()) {
      if (token instanceof COSNumber number) {
        numbers.add(number.floatValue());
      } else if (token instanceof Operator image && image.getImageData() != null) {
        glyph.trace(
            new PDInlineImage(
                image.getImageParameters(), image.getImageData(), font.getResources()));
      } else if (token instanceof Operator operator) {
        glyph.apply(operator.getName(), numbers);
        numbers.clear();
      }
    }
    if (glyph.coloured || glyph.shapeless) {
      return new Drawing(
          glyph.shapeless ? glyph.ink.getBounds2D() : glyph.ink, Typeface.Kind.PICTURE);
    }
    return new Drawing(glyph.ink, glyph.bitmap ? Typeface.Kind.STENCIL : Typeface.Kind.OUTLINE);
  }

  /** Adds the painted pixels of a bitmap, run by run. */
  private void trace(PDInlineImage image) throws IOException {
    int width = image.getWidth();
    int height = image.getHeight();
    bitmap = true;
    if (!image.isStencil() || (long) width * height > MAX_BITMAP) {
      shapeless = true;
      add(ink, 0, 0, 1, 1);
      return;
    }
    BufferedImage pixels = image.getStencilImage(Color.BLACK);
    for (int y = 0; y < height; y++) {
      int run = 0;
      for (int x = 0; x <= width; x++) {
        if (x < width && pixels.getRGB(x, y) != 0) {
          run++;
        } else if (run > 0) {
          add(
              ink,
              (float) (x - run) / width,
              1 - (y + 1f) / height,
              (float) run / width,
              1f / height);
          run = 0;
        }
      }
    }
  }

  private void apply(String operator, List<Float> numbers) {
    switch (operator) {
      case "q" -> saved.push(new AffineTransform(matrix));
      case "Q" -> matrix = saved.isEmpty() ? matrix : saved.pop();
      case "cm" -> {
        if (numbers.size() == 6) {
          matrix.concatenate(new AffineTransform(numbers.stream().mapToDouble(n -> n).toArray()));
        }
      }
      case "m", "l", "c", "v", "y" -> extend(operator, numbers);
      case "re" -> {
        if (numbers.size() == 4) {
          add(path, numbers.get(0), numbers.get(1), numbers.get(2), numbers.get(3));
        }
      }
      case "n" -> path.reset();
      case "f", "F", "f*", "B", "B*", "b", "b*" -> {
        coloured |= operator.matches("[Bb].*");
        ink.setWindingRule(operator.endsWith("*") ? Path2D.WIND_EVEN_ODD : Path2D.WIND_NON_ZERO);
        paint();
      }
      case "S", "s" -> {
        shapeless = true;
        paint();
      }

      case "Do", "sh", "Tj", "TJ" -> {
        shapeless = true;
        ink.append(new Rectangle2D.Double(0, 0, 0.5, 0.7), false);
      }
      case "d0" -> mayColour = true;
      case "g", "rg", "k", "cs", "sc", "scn" -> coloured |= mayColour;
      case "gs", "W", "W*" -> coloured = true;
      default -> {}
    }
  }

  private void extend(String operator, List<Float> numbers) {
    double[] points = numbers.stream().mapToDouble(number -> number).toArray();
    matrix.transform(points, 0, points, 0, points.length / 2);
    if (points.length == 2 && (operator.equals("m") || path.getCurrentPoint() == null)) {
      path.moveTo(points[0], points[1]);
    } else if (points.length == 2) {
      path.lineTo(points[0], points[1]);
    } else if (points.length == 4 && path.getCurrentPoint() != null) {
      path.quadTo(points[0], points[1], points[2], points[3]);
    } else if (points.length == 6 && path.getCurrentPoint() != null) {
      path.curveTo(points[0], points[1], points[2], points[3], points[4], points[5]);
    }
  }

  private void paint() {
    ink.append(path, false);
    path.reset();
  }

  private void add(Path2D target, float x, float y, float width, float height) {
    var box = new Rectangle2D.Double();
    box.setFrameFromDiagonal(x, y, x + width, y + height);
    target.append(Rectangles.transformed(box, matrix), false);
  }
}
