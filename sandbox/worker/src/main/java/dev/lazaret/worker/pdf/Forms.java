package dev.lazaret.worker.pdf;

import dev.lazaret.wire.RemovalRule;
import dev.lazaret.worker.ReaderFaults;
import dev.lazaret.worker.ReadingBuilder;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.apache.pdfbox.cos.COSBase;
import org.apache.pdfbox.cos.COSDictionary;
import org.apache.pdfbox.cos.COSName;
import org.apache.pdfbox.cos.COSNumber;
import org.apache.pdfbox.cos.COSString;
import org.apache.pdfbox.pdmodel.PDAppearanceContentStream;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.common.PDRectangle;
import org.apache.pdfbox.pdmodel.fixup.processor.AcroFormDefaultsProcessor;
import org.apache.pdfbox.pdmodel.graphics.color.PDColor;
import org.apache.pdfbox.pdmodel.interactive.annotation.PDAnnotationWidget;
import org.apache.pdfbox.pdmodel.interactive.annotation.PDAppearanceDictionary;
import org.apache.pdfbox.pdmodel.interactive.annotation.PDAppearanceEntry;
import org.apache.pdfbox.pdmodel.interactive.annotation.PDAppearanceStream;
import org.apache.pdfbox.pdmodel.interactive.form.PDAcroForm;
import org.apache.pdfbox.pdmodel.interactive.form.PDField;
import org.apache.pdfbox.pdmodel.interactive.form.PDTextField;
import org.apache.pdfbox.pdmodel.interactive.form.PDVariableText;
import org.jspecify.annotations.Nullable;

/** Gives form fields the appearance that a viewer makes for them when the file has none. */
final class Forms {
  private static final int PUSH_BUTTON = 1 << 16;

  /** This ends the search among fields that are their own ancestors. */
  private static final int MAX_FIELD_DEPTH = 32;

  private static final Pattern FILL_COLOUR =
      Pattern.compile("(?:[\\d.]{1,12}\\s{1,4}){1,4}(?:g|rg|k)\\b");
  private static final String TICK = " .2 .5 m .4 .2 l .85 .8 l .4 .4 l f";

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

  /** Returns whether a widget is a check box or a radio button. */
  static boolean isChoiceButton(PDAnnotationWidget widget) {
    return COSName.BTN.equals(inherited(widget, COSName.FT))
        && !(inherited(widget, COSName.FF) instanceof COSNumber flags
            && (flags.intValue() & PUSH_BUTTON) != 0);
  }

  /** Returns the state in which a button is chosen, preferring the one that it is in. */
  static @Nullable COSName onState(PDAnnotationWidget widget) {
    PDAppearanceEntry states =
        widget.getAppearance() == null ? null : widget.getAppearance().getNormalAppearance();
    if (states == null || !states.isSubDictionary()) {
      return null;
    }
    List<COSName> names =
        states.getSubDictionary().keySet().stream()
            .filter(name -> !COSName.Off.equals(name))
            .sorted()
            .toList();
    COSName current = widget.getAppearanceState();
    if (current != null && names.contains(current)) {
      return current;
    }
    return names.isEmpty() ? null : names.get(0);
  }

  /** A viewer draws the tick of a button that has no appearance, in the colour of its text. */
  static void drawButton(PDAnnotationWidget widget, PDDocument document) throws IOException {
    COSBase state = widget.getAppearanceState();
    if (state == null && widget.getCOSObject().containsKey(COSName.T)) {
      state = inherited(widget, COSName.V);
    }
    paintBackground(widget, document);
    PDAppearanceStream background = widget.getNormalAppearanceStream();
    var tick = new PDAppearanceStream(document);
    tick.setBBox(new PDRectangle(1, 1));
    try (OutputStream content = tick.getCOSObject().createOutputStream()) {
      if (background != null) {
        content.write(background.getContentStream().toByteArray());
      }
      String style =
          inherited(widget, COSName.DA) instanceof COSString text ? text.getString() : "";
      String ink =
          FILL_COLOUR
              .matcher(style)
              .results()
              .map(MatchResult::group)
              .reduce("0 g", (earlier, later) -> later);
      content.write((" " + ink + TICK).getBytes(StandardCharsets.US_ASCII));
    }
    var states = new COSDictionary();
    states.setItem(COSName.YES, tick);
    states.setItem(COSName.Off, background);
    var appearance = new PDAppearanceDictionary();
    appearance.setNormalAppearance(new PDAppearanceEntry(states));
    widget.setAppearance(appearance);
    boolean chosen = state instanceof COSName && !COSName.Off.equals(state);
    widget.getCOSObject().setItem(COSName.AS, chosen ? COSName.YES : COSName.Off);
  }

  private static @Nullable COSBase inherited(PDAnnotationWidget widget, COSName key) {
    COSDictionary field = widget.getCOSObject();
    for (int depth = 0; field != null && depth < MAX_FIELD_DEPTH; depth++) {
      if (field.containsKey(key)) {
        return field.getDictionaryObject(key);
      }
      field = field.getCOSDictionary(COSName.PARENT);
    }
    return null;
  }

  private static boolean lacksAppearance(PDField field) {
    return field.getWidgets().stream()
        .anyMatch(widget -> widget.getNormalAppearanceStream() == null);
  }
}
