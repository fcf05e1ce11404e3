package dev.lazaret.worker.pdf;

import dev.lazaret.worker.image.Ocr;
import dev.lazaret.worker.image.TextLines;
import java.awt.geom.Rectangle2D;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Finds the pictures that hold text, on pages that also have ordinary text. */
final class PicturesOfText {
  /** Print of 7 points still has letters of six pixels. */
  private static final double DOTS_PER_INCH = 125;

  private final OpenPdf pdf;
  private final Ocr ocr;

  /** A letterhead is looked at, and read, on its first page only. */
  private final Set<PageDisplayList.PlacedImage> seen = new HashSet<>();

  PicturesOfText(OpenPdf pdf, Ocr ocr) {
    this.pdf = pdf;
    this.ocr = ocr;
  }

  List<Rectangle2D> find(DisplayedPage page, PageDisplayList displayList) throws IOException {
    List<Rectangle2D> areas =
        joined(displayList.placedImages.stream().filter(seen::add).toList()).stream()
            .map(box -> box.createIntersection(page.bounds()))
            .filter(
                box ->
                    TextLines.hasRoom(box.getWidth() * page.zoom(), box.getHeight() * page.zoom()))
            .toList();
    if (areas.isEmpty()) {
      return areas;
    }
    if (!ocr.hasTime()) {
      ocr.reportUnread(page.place());
      return List.of();
    }
    RegionRenderer.Picture picture =
        RegionRenderer.paint(
            pdf, page, areas, DOTS_PER_INCH, key -> true, RegionRenderer.Paper.WHITE);
    return areas.stream()
        .filter(
            area ->
                TextLines.holdsText(
                    picture
                        .pixels()
                        .part(Rectangles.transformed(area, picture.toPixels()).getBounds())))
        .toList();
  }

  /** Printer drivers cut a picture into strips, which they draw one after the other. */
  private static List<Rectangle2D> joined(List<PageDisplayList.PlacedImage> images) {
    var boxes = new ArrayList<Rectangle2D>();
    for (PageDisplayList.PlacedImage image : images) {
      Rectangle2D box = image.box().getBounds2D();
      while (!boxes.isEmpty() && Rectangles.grown(boxes.get(boxes.size() - 1), 1).intersects(box)) {
        box.add(boxes.remove(boxes.size() - 1));
      }
      boxes.add(box);
    }
    return boxes;
  }
}
