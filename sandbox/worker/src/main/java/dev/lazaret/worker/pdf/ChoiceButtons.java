package dev.lazaret.worker.pdf;

import dev.lazaret.wire.Box;
import dev.lazaret.wire.Failure;
import dev.lazaret.worker.Legibility;
import dev.lazaret.worker.UnreadableException;
import dev.lazaret.worker.pdf.layout.Letter;
import dev.lazaret.worker.pdf.layout.RotatedCoordinates;
import java.awt.geom.Rectangle2D;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.apache.pdfbox.cos.COSBase;
import org.apache.pdfbox.cos.COSName;
import org.apache.pdfbox.pdmodel.interactive.annotation.PDAnnotation;
import org.apache.pdfbox.pdmodel.interactive.annotation.PDAnnotationWidget;
import org.jspecify.annotations.Nullable;

/**
 * Reads check boxes and radio buttons as ☒ and ☐. The name of a state draws nothing, so each button
 * is drawn on and off, and counts only if a person could tell the two apart.
 */
final class ChoiceButtons {
  private static final double DOTS_PER_INCH = 150;

  /** The finest tick or dot changes this share of its box. */
  private static final double MIN_MARK = 0.015;

  /** A page with more buttons than this is no form that a person fills in. */
  private static final int MAX_BUTTONS = 2000;

  /** A label stands at most this many font sizes from its button. */
  private static final float LABEL_GAP = 2.5f;

  private static final String EMPTY_BOXES = "☐□▢◻❏❐❑❒○◯❍";

  private record Button(PDAnnotationWidget widget, Rectangle2D area, COSName on) {}

  /** A button that can be seen. */
  record Choice(Rectangle2D area, boolean chosen) {}

  private ChoiceButtons() {}

  /**
   * Returns the buttons that show their state, and takes their own signs and frames off the page.
   */
  static List<Choice> read(
      OpenPdf pdf, DisplayedPage page, List<PDAnnotation> annotations, PageDisplayList displayList)
      throws IOException {
    List<Button> buttons = buttons(page, annotations);
    if (buttons.isEmpty()) {
      return List.of();
    }
    RegionRenderer.Picture on = paint(pdf, page, buttons, true);
    RegionRenderer.Picture off = paint(pdf, page, buttons, false);
    var glyphs = new SpatialIndex<>(page.bounds(), displayList.glyphs, glyph -> glyph.box);
    var choices = new ArrayList<Choice>();
    for (Button button : buttons) {
      Choice choice =
          choice(button, new PagePatch(on, button.area()), new PagePatch(off, button.area()));
      if (choice != null && replacesSigns(choice, glyphs.at(button.area(), 16))) {
        choices.add(choice);
        Rectangle2D frame = Rectangles.grown(button.area(), 2);
        displayList.rulings.removeIf(line -> frame.contains(RotatedCoordinates.rectangle(line)));
      }
    }
    return choices;
  }

  /** Returns a button as a letter on the line of its label. */
  static Letter letter(Choice choice, List<Letter> letters) {
    Box box = RotatedCoordinates.box(choice.area());
    String sign = choice.chosen() ? "☒" : "☐";
    Letter label =
        letters.stream()
            .filter(letter -> letter.angle() == 0)
            .filter(
                letter ->
                    Math.abs(letter.baseline() - 0.3f * letter.size() - choice.area().getCenterY())
                        < 0.6f * letter.size())
            .min(Comparator.comparingDouble(letter -> gap(box, letter)))
            .orElse(null);
    if (label == null) {
      float size = Math.min(box.height(), 10);
      float baseline = box.y() + box.height() / 2 + 0.3f * size;
      return new Letter(sign, 0, box.x(), baseline, box.width(), size, false, true, 0, null);
    }
    float left = box.x();
    float right = box.right();
    // It reaches up to a space from its label, so that the two stay in one cell.
    if (gap(box, label) < LABEL_GAP * label.size()) {
      if (label.x() > box.x()) {
        right = label.x() - 0.3f * label.size();
      } else {
        left = label.x() + label.width() + 0.3f * label.size();
      }
    }
    float width = Math.max(0.1f, right - left);
    return new Letter(
        sign,
        0,
        left,
        label.baseline(),
        width,
        label.size(),
        label.bold(),
        true,
        label.order(),
        null);
  }

  private static float gap(Box box, Letter letter) {
    return Math.max(letter.x() - box.right(), box.x() - letter.x() - letter.width());
  }

  private static List<Button> buttons(DisplayedPage page, List<PDAnnotation> annotations) {
    var buttons = new ArrayList<Button>();
    for (PDAnnotation annotation : annotations) {
      if (annotation instanceof PDAnnotationWidget widget
          && Forms.isChoiceButton(widget)
          && widget.getRectangle() != null
          && !Annotations.isHidden(widget)) {
        Rectangle2D area = page.display(widget.getRectangle());
        COSName on = Forms.onState(widget);
        if (on != null
            && Rectangles.share(area, page.bounds()) >= Legibility.MIN_SHARE_IN_VIEW
            && Legibility.largeEnough(Math.min(area.getWidth(), area.getHeight()) * page.zoom())) {
          // The change of a button on top must not be credited to one beneath it.
          buttons.removeIf(under -> Rectangles.share(under.area(), area) > 0.3);
          buttons.add(new Button(widget, area, on));
        }
        if (buttons.size() > MAX_BUTTONS) {
          throw new UnreadableException(Failure.TOO_COMPLEX);
        }
      }
    }
    return buttons;
  }

  private static RegionRenderer.Picture paint(
      OpenPdf pdf, DisplayedPage page, List<Button> buttons, boolean on) throws IOException {
    List<COSBase> states =
        buttons.stream().map(button -> button.widget().getCOSObject().getItem(COSName.AS)).toList();
    for (Button button : buttons) {
      button.widget().getCOSObject().setItem(COSName.AS, on ? button.on() : COSName.Off);
    }
    try {
      List<Rectangle2D> areas =
          buttons.stream().map(button -> Rectangles.grown(button.area(), 3)).toList();
      return RegionRenderer.paint(
          pdf, page, areas, DOTS_PER_INCH, key -> false, RegionRenderer.Paper.WHITE);
    } finally {
      for (int i = 0; i < buttons.size(); i++) {
        buttons.get(i).widget().getCOSObject().setItem(COSName.AS, states.get(i));
      }
    }
  }

  private static @Nullable Choice choice(Button button, PagePatch on, PagePatch off) {
    int ground = off.ground();
    int added = 0;
    int erased = 0;
    for (int i = 0; i < off.size(); i++) {
      if (PagePatch.differ(on.at(i), off.at(i))) {
        if (PagePatch.differ(on.at(i), ground)) {
          added++;
        } else {
          erased++;
        }
      }
    }
    if (added + erased <= MIN_MARK * off.size()) {
      return null;
    }
    // The mark may be drawn by the state that is called Off.
    boolean swapped = added * 10 < erased;
    boolean isOn = button.on().equals(button.widget().getAppearanceState());
    if (swapped && !isOn && !COSName.Off.equals(button.widget().getAppearanceState())) {
      return null;
    }
    return new Choice(button.area(), isOn != swapped);
  }

  /**
   * Takes the tick or the printed box in a button out of the text. Returns false if an empty button
   * lies on some other sign, which is then what a person sees.
   */
  private static boolean replacesSigns(Choice choice, List<Glyph> near) {
    List<Glyph> signs =
        near.stream()
            .filter(glyph -> glyph.shown() && Rectangles.share(glyph.box, choice.area()) > 0.6)
            .toList();
    if (!choice.chosen() && !signs.stream().allMatch(glyph -> EMPTY_BOXES.contains(glyph.text))) {
      return false;
    }
    if (signs.size() <= 2) {
      signs.forEach(glyph -> glyph.repeat = true);
    }
    return true;
  }
}
