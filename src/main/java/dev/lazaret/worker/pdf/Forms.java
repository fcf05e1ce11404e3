package dev.lazaret.worker.pdf;

import dev.lazaret.wire.Place;
import dev.lazaret.wire.RemovalRule;
import dev.lazaret.worker.Collector;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.pdfbox.cos.COSDictionary;
import org.apache.pdfbox.cos.COSName;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.fixup.processor.AcroFormDefaultsProcessor;
import org.apache.pdfbox.pdmodel.interactive.form.PDAcroForm;
import org.apache.pdfbox.pdmodel.interactive.form.PDField;
import org.apache.pdfbox.pdmodel.interactive.form.PDTextField;
import org.apache.pdfbox.pdmodel.interactive.form.PDVariableText;

/** Gives form fields the appearance that a viewer makes for them when the file has none. */
final class Forms {
  private Forms() {}

  static void prepare(PDDocument document, Collector out) {
    COSDictionary catalog = document.getDocumentCatalog().getCOSObject();
    if (catalog.getBoolean("NeedsRendering", false)) {
      out.remove(RemovalRule.UNSUPPORTED_PART, Place.NOWHERE, "", "pages that an XFA form makes");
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
      try {
        form.refreshAppearances(List.of(field));
      } catch (IOException | RuntimeException e) {
        if (lacksAppearance(field) && !field.getValueAsString().isBlank()) {
          out.remove(
              RemovalRule.UNREADABLE_PART, Place.NOWHERE, field.getValueAsString(), "a form field");
        }
      }
    }
  }

  private static boolean lacksAppearance(PDField field) {
    return field.getWidgets().stream()
        .anyMatch(widget -> widget.getNormalAppearanceStream() == null);
  }
}
