package dev.lazaret.worker.pdf;

import dev.lazaret.wire.RemovalRule;
import dev.lazaret.worker.ReaderFaults;
import dev.lazaret.worker.ReadingBuilder;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import org.apache.pdfbox.cos.COSBase;
import org.apache.pdfbox.cos.COSDictionary;
import org.apache.pdfbox.cos.COSName;
import org.apache.pdfbox.pdmodel.PDAppearanceContentStream;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.common.PDRectangle;
import org.apache.pdfbox.pdmodel.fixup.processor.AcroFormDefaultsProcessor;
import org.apache.pdfbox.pdmodel.graphics.color.PDColor;
import org.apache.pdfbox.pdmodel.interactive.annotation.PDAnnotationWidget;
import org.apache.pdfbox.pdmodel.interactive.annotation.PDAppearanceDictionary;
import org.apache.pdfbox.pdmodel.interactive.annotation.PDAppearanceStream;
import org.apache.pdfbox.pdmodel.interactive.form.PDAcroForm;
import org.apache.pdfbox.pdmodel.interactive.form.PDField;
import org.apache.pdfbox.pdmodel.interactive.form.PDTextField;
import org.apache.pdfbox.pdmodel.interactive.form.PDVariableText;

/** Gives form fields the appearance that a viewer makes for them when the file has none. */
final class Forms {
  private Forms() {}

  static void prepare(PDDocument document, ReadingBuilder out) {
    COSDictionary catalog = document.getDocumentCatalog().getCOSObject();
    if (catalog.getBoolean("NeedsRendering", false)) {
      out.remove(RemovalRule.UNSUPPORTED_PART, "", "pages that an XFA form makes");
    }
    PDAcroForm form = document.getDocumentCatalog().getAcroForm(null);
    if (form == null) {
      return;
    }
    var stale = new ArrayList<PDField>();
    for (PDField field : form.getFieldTree()) {
      if (field instanceof PDVariableText
          && !(field instanceof PDTextField text && text.isPassword())
          && field.getCOSObject().containsKey(COSName.V)
          && (form.getNeedAppearances() || lacksAppearance(field))) {
        stale.add(field);
      }
    }
    if (!stale.isEmpty()) {
      new AcroFormDefaultsProcessor(document).process();
    }
    for (PDField field : stale) {
      // PDFBox would keep parts of the old appearance, which a viewer throws away.
      var old = new HashMap<COSDictionary, COSBase>();
      for (PDAnnotationWidget widget : field.getWidgets()) {
        old.put(widget.getCOSObject(), widget.getCOSObject().getItem(COSName.AP));
        widget.getCOSObject().removeItem(COSName.AP);
      }
      try {
        form.refreshAppearances(List.of(field));
      } catch (IOException | RuntimeException e) {
        ReaderFaults.rethrowIfOurs(e);
        old.forEach((widget, appearance) -> widget.setItem(COSName.AP, appearance));
        if (lacksAppearance(field) && !field.getValueAsString().isBlank()) {
          out.remove(RemovalRule.UNREADABLE_PART, field.getValueAsString(), "a form field");
        }
      }
    }
  }

  /** An empty field is a box in its background colour, and covers what is under it. */
  static void paintBackground(PDAnnotationWidget widget, PDDocument document) throws IOException {
    var look = widget.getAppearanceCharacteristics();
    PDColor colour = look == null ? null : look.getBackground();
    if (colour != null && colour.getColorSpace() != null) {
      var stream = new PDAppearanceStream(document);
      stream.setBBox(new PDRectangle(1, 1));
      try (var content = new PDAppearanceContentStream(stream)) {
        content.setNonStrokingColor(colour.getComponents());
        content.addRect(0, 0, 1, 1);
        content.fill();
      }
      var appearance = new PDAppearanceDictionary();
      appearance.setNormalAppearance(stream);
      widget.setAppearance(appearance);
    }
  }

  private static boolean lacksAppearance(PDField field) {
    return field.getWidgets().stream()
        .anyMatch(widget -> widget.getNormalAppearanceStream() == null);
  }
}
