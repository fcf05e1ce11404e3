package dev.lazaret.worker.pdf;

import java.io.IOException;
import java.util.IdentityHashMap;
import java.util.Map;
import org.apache.pdfbox.cos.COSDictionary;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.font.PDFont;

/** An open file, and what its pages share. */
final class OpenPdf {
  final PDDocument document;
  final Layers layers;
  final PdfColours inks = new PdfColours();
  private final Map<COSDictionary, Typeface> faces = new IdentityHashMap<>();

  /** Some files embed new fonts for each page, and all of them would not fit in memory. */
  private static final int MAX_FACES = 200;

  OpenPdf(PDDocument document) {
    this.document = document;
    layers = new Layers(document.getDocumentCatalog().getCOSObject());
  }

  Typeface face(PDFont font) throws IOException {
    Typeface face = faces.get(font.getCOSObject());
    if (face == null) {
      if (faces.size() == MAX_FACES) {
        faces.clear();
      }
      face = new Typeface(font);
      faces.put(font.getCOSObject(), face);
    }
    return face;
  }
}
