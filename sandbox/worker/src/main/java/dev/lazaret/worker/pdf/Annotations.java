package dev.lazaret.worker.pdf;

import dev.lazaret.wire.Extra;
import dev.lazaret.wire.RemovalRule;
import dev.lazaret.worker.ReaderFaults;
import dev.lazaret.worker.ReadingBuilder;
import java.awt.geom.Rectangle2D;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.pdfbox.cos.COSDictionary;
import org.apache.pdfbox.cos.COSName;
import org.apache.pdfbox.cos.COSNumber;
import org.apache.pdfbox.pdmodel.interactive.action.PDActionURI;
import org.apache.pdfbox.pdmodel.interactive.annotation.PDAnnotation;
import org.apache.pdfbox.pdmodel.interactive.annotation.PDAnnotationFreeText;
import org.apache.pdfbox.pdmodel.interactive.annotation.PDAnnotationLink;
import org.apache.pdfbox.pdmodel.interactive.annotation.PDAnnotationMarkup;
import org.apache.pdfbox.pdmodel.interactive.annotation.PDAnnotationPopup;
import org.apache.pdfbox.pdmodel.interactive.annotation.PDAnnotationUnknown;
import org.apache.pdfbox.pdmodel.interactive.annotation.PDAnnotationWidget;
import org.jspecify.annotations.Nullable;

/** Reads a page's annotations. Their appearances count as text, and their pop-ups as comments. */
final class Annotations {
  private record Link(Rectangle2D area, String target) {}

  private final OpenPdf pdf;
  private final DisplayedPage page;
  private final List<PDAnnotation> all;
  private final SpatialIndex<Link> links;

  Annotations(OpenPdf pdf, DisplayedPage page) throws IOException {
    this.pdf = pdf;
    this.page = page;
    all = page.page().getAnnotations();
    var found = new ArrayList<Link>();
    for (PDAnnotation annotation : all) {
      if (annotation.getRectangle() == null) {
        continue;
      }
      if ((annotation instanceof PDAnnotationMarkup || hasWideBorder(annotation))
          && annotation.getNormalAppearanceStream() == null) {
        drawAsViewersDo(annotation);
      }
      if (annotation instanceof PDAnnotationWidget widget && widget.getAppearance() == null) {
        if (Forms.isChoiceButton(widget)) {
          Forms.drawButton(widget, pdf.document);
        } else {
          Forms.paintBackground(widget, pdf.document);
        }
      }
      if (annotation instanceof PDAnnotationLink link
          && !isHidden(link)
          && link.getAction() instanceof PDActionURI action
          && action.getURI() != null) {
        found.add(new Link(page.display(link.getRectangle()), action.getURI().strip()));
      }
    }
    links = new SpatialIndex<>(page.bounds(), found, Link::area);
  }

  static boolean isHidden(PDAnnotation annotation) {
    return annotation.isHidden()
        || annotation.isNoView()
        || annotation instanceof PDAnnotationPopup
        || (annotation.isInvisible() && annotation instanceof PDAnnotationUnknown);
  }

  List<PDAnnotation> all() {
    return all;
  }

  @Nullable String linkAt(Rectangle2D glyph) {
    for (Link link : links.at(glyph, 8)) {
      if (link.area().contains(glyph.getCenterX(), glyph.getCenterY())) {
        return link.target();
      }
    }
    return null;
  }

  /** Reports the notes, tool tips and actions. */
  void report(ReadingBuilder out) {
    for (PDAnnotation annotation : all) {
      COSDictionary dictionary = annotation.getCOSObject();
      PdfActiveContent.actionsOf(dictionary, page.place(), out);
      String subtype = String.valueOf(annotation.getSubtype());
      if (List.of("FileAttachment", "RichMedia", "Movie", "Sound", "Screen", "3D")
          .contains(subtype)) {
        out.remove(RemovalRule.EMBEDDED_OBJECT, page.place(), "", subtype + " annotation");
      }
      String note = annotation.getContents();
      if (note == null
          || note.isBlank()
          || annotation instanceof PDAnnotationPopup
          || annotation instanceof PDAnnotationFreeText) {
        continue;
      }
      if (isHidden(annotation) || pdf.layers.hidesObject(dictionary) || !isOnPage(annotation)) {
        out.remove(RemovalRule.HIDDEN_ANNOTATION, page.place(), note, subtype + " annotation");
      } else {
        Extra kind = annotation instanceof PDAnnotationMarkup ? Extra.COMMENTS : Extra.ALT_TEXT;
        out.extra(kind, page.place(), note, subtype + " annotation");
      }
    }
  }

  /** The border of a link can be wide enough to cover what it frames. */
  private static boolean hasWideBorder(PDAnnotation annotation) {
    return annotation instanceof PDAnnotationLink link
        && (link.getBorderStyle() != null
            ? link.getBorderStyle().getWidth() > 2
            : link.getBorder().getObject(2) instanceof COSNumber width && width.floatValue() > 2);
  }

  private boolean isOnPage(PDAnnotation annotation) {
    return annotation.getRectangle() != null
        && Rectangles.grown(page.display(annotation.getRectangle()), 1).intersects(page.bounds());
  }

  private void drawAsViewersDo(PDAnnotation annotation) {
    try {
      annotation.constructAppearances(pdf.document);
    } catch (RuntimeException e) {
      ReaderFaults.rethrowIfOurs(e);
      annotation.getCOSObject().removeItem(COSName.AP);
    }
  }
}
