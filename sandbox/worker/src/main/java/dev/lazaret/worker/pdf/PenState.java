package dev.lazaret.worker.pdf;

import java.awt.BasicStroke;
import org.apache.pdfbox.pdmodel.graphics.state.PDGraphicsState;
import org.apache.pdfbox.util.Matrix;

/**
 * What a path is stroked with.
 *
 * @param mitreLimit how many half widths a pointed corner may reach out; 1 if corners are blunt
 */
record PenState(double width, double mitreLimit) {
  static PenState of(PDGraphicsState state) {
    Matrix matrix = state.getCurrentTransformationMatrix();
    // A stretched pen is measured in its wider direction, since it covers that much.
    double scale =
        Math.max(
            Math.hypot(matrix.getScaleX(), matrix.getShearY()),
            Math.hypot(matrix.getShearX(), matrix.getScaleY()));
    return new PenState(
        Math.max(0.25, scale * Math.abs(state.getLineWidth())),
        state.getLineJoin() == BasicStroke.JOIN_MITER ? Math.max(1, state.getMiterLimit()) : 1);
  }

  /** Returns how far from the path its paint can reach. */
  double reach() {
    return mitreLimit * width / 2;
  }

  /** Returns how far the point of a corner sticks out, given the directions before and after it. */
  double spike(double before, double after) {
    double ratio = 1 / Math.abs(Math.cos((after - before) / 2));
    return ratio > 1.5 && ratio <= mitreLimit ? ratio * width / 2 : 0;
  }
}
