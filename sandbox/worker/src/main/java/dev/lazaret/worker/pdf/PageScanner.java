package dev.lazaret.worker.pdf;

import dev.lazaret.wire.RemovalRule;
import dev.lazaret.worker.Colour;
import java.awt.Shape;
import java.awt.geom.AffineTransform;
import java.awt.geom.GeneralPath;
import java.awt.geom.Path2D;
import java.awt.geom.Point2D;
import java.awt.geom.Rectangle2D;
import java.io.IOException;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.pdfbox.contentstream.PDContentStream;
import org.apache.pdfbox.contentstream.PDFGraphicsStreamEngine;
import org.apache.pdfbox.contentstream.operator.Operator;
import org.apache.pdfbox.cos.COSBase;
import org.apache.pdfbox.cos.COSDictionary;
import org.apache.pdfbox.cos.COSName;
import org.apache.pdfbox.pdfparser.PDFStreamParser;
import org.apache.pdfbox.pdmodel.font.PDFont;
import org.apache.pdfbox.pdmodel.graphics.blend.BlendMode;
import org.apache.pdfbox.pdmodel.graphics.color.PDColor;
import org.apache.pdfbox.pdmodel.graphics.color.PDPattern;
import org.apache.pdfbox.pdmodel.graphics.form.PDFormXObject;
import org.apache.pdfbox.pdmodel.graphics.form.PDTransparencyGroup;
import org.apache.pdfbox.pdmodel.graphics.image.PDImage;
import org.apache.pdfbox.pdmodel.graphics.image.PDImageXObject;
import org.apache.pdfbox.pdmodel.graphics.pattern.PDTilingPattern;
import org.apache.pdfbox.pdmodel.graphics.state.PDGraphicsState;
import org.apache.pdfbox.pdmodel.graphics.state.PDSoftMask;
import org.apache.pdfbox.pdmodel.graphics.state.RenderingMode;
import org.apache.pdfbox.pdmodel.interactive.annotation.PDAnnotation;
import org.apache.pdfbox.util.Matrix;
import org.apache.pdfbox.util.Vector;
import org.jspecify.annotations.Nullable;

/** Follows a page's graphics state and lists what is drawn, without decoding an image. */
final class PageScanner extends PDFGraphicsStreamEngine {
  private static final Rectangle2D UNIT_SQUARE = new Rectangle2D.Double(0, 0, 1, 1);

  /** A glyph that is stroked with a wider line, in points, paints well beyond its outline. */
  private static final double WIDE_OUTLINE = 1.5;

  /** These blend modes look the same on white paint as on bare paper. */
  private static final List<BlendMode> PAPER_BLIND =
      List.of(BlendMode.NORMAL, BlendMode.MULTIPLY, BlendMode.DARKEN);

  private final OpenPdf pdf;
  private final DisplayedPage page;
  private final PageDisplayList displayList = new PageDisplayList();
  private final MarkedContent marked;
  private final Map<Path2D, Clip> clips = new IdentityHashMap<>();
  private final Set<COSDictionary> searched = Collections.newSetFromMap(new IdentityHashMap<>());
  private final GeneralPath path = new GeneralPath();
  private final GeneralPath textClip = new GeneralPath();
  private int pendingClipRule = -1;
  private boolean spaced;

  /** Whether an enclosing transparency group is blended, masked or translucent. */
  private boolean inComposedGroup;

  private boolean inAnnotation;
  private boolean inHiddenAnnotation;

  /** The glyphs that paint erases, however clear it is, because they share a knockout group. */
  private int knockoutFrom;

  private int knockoutTo;

  /** Viewers take this many more bytes of the content for the pixels of an inline image. */
  private long swallowed;

  private PageScanner(OpenPdf pdf, DisplayedPage page) {
    super(page.page());
    this.pdf = pdf;
    this.page = page;
    marked = new MarkedContent(pdf.layers, this::noteSubstitutes);
  }

  static PageDisplayList scan(OpenPdf pdf, DisplayedPage page, List<PDAnnotation> annotations)
      throws IOException {
    var scanner = new PageScanner(pdf, page);
    scanner.marked.within(new COSDictionary(), () -> scanner.processPage(page.page()));
    for (PDAnnotation annotation : annotations) {
      scanner.showAnnotation(annotation);
    }
    return scanner.displayList;
  }

  @Override
  protected void processOperator(Operator operator, List<COSBase> given) throws IOException {
    List<COSBase> operands = Operands.taken(operator, given);
    Operands.allowLooseText(this);
    if (!marked.accept(operator.getName(), operands, getResources(), displayList.glyphs.size())) {
      super.processOperator(operator, operands);
    }
    if (operator.getName().equals("gs")
        && !PAPER_BLIND.contains(getGraphicsState().getBlendMode())) {
      displayList.paperMatters = true;
      displayList.blendsThroughGroup |= inComposedGroup;
    }
  }

  /** A viewer skips an operator that it cannot follow, and draws the rest. */
  @Override
  protected void operatorException(Operator operator, List<COSBase> operands, IOException e) {
    displayList.damaged |= List.of("Do", "Tf", "Tj", "TJ").contains(operator.getName());
  }

  @Override
  public void showAnnotation(PDAnnotation annotation) throws IOException {
    inAnnotation = true;
    inHiddenAnnotation = Annotations.isHidden(annotation);
    marked.within(annotation.getCOSObject(), () -> super.showAnnotation(annotation));
  }

  @Override
  public void showForm(PDFormXObject form) throws IOException {
    marked.within(form.getCOSObject(), () -> super.showForm(form));
  }

  @Override
  public void showTransparencyGroup(PDTransparencyGroup group) throws IOException {
    boolean before = inComposedGroup;
    inComposedGroup = isComposed() || getGraphicsState().getNonStrokeAlphaConstant() < 1;
    int outerFrom = knockoutFrom;
    int outerTo = knockoutTo;
    knockoutTo = Math.min(knockoutTo, displayList.glyphs.size());
    if (group.getGroup() != null && group.getGroup().isKnockout()) {
      knockoutFrom = displayList.glyphs.size();
      knockoutTo = Integer.MAX_VALUE;
    }
    try {
      marked.within(group.getCOSObject(), () -> super.showTransparencyGroup(group));
    } finally {
      knockoutFrom = outerFrom;
      knockoutTo = outerTo;
      inComposedGroup = before;
    }
  }

  @Override
  protected void showGlyph(Matrix matrix, PDFont font, int code, Vector displacement)
      throws IOException {
    Typeface face = pdf.face(font);
    Typeface.Sign sign = face.sign(code);
    AffineTransform toPage = matrix.createAffineTransform();
    RenderingMode mode = getGraphicsState().getTextState().getRenderingMode();
    boolean inked = sign.kind() != Typeface.Kind.BLANK && mode != RenderingMode.NEITHER;
    displayList.unbounded |= sign.kind() == Typeface.Kind.PICTURE;
    if (sign.isSpace() && sign.claim().isBlank() && (!inked || sign.ink().getHeight() < 0.2)) {
      spaced = true;
      if (mode == RenderingMode.NEITHER && !displayList.glyphs.isEmpty()) {
        Glyph last = displayList.glyphs.get(displayList.glyphs.size() - 1);
        last.padded =
            last.pen.isInvisible()
                && last.sign.advance() == sign.advance()
                && last.matrix.getScaleX() == matrix.getScaleX();
      }
      if (inked && paints()) {
        displayList.smear(
            displayed(Rectangles.transformed(sign.ink(), toPage)).getBounds2D(), currentClip());
      }
      return;
    }

    if (mode.isClip()) {
      textClip.append(sign.outline().getPathIterator(toPage), false);
    }
    toPage.preConcatenate(page.toDisplay());
    var pen =
        new Glyph.Pen(
            mode,
            fill(),
            mode.isStroke() ? stroke() : null,
            mode.isStroke() ? PenState.of(getGraphicsState()).width() : 0,
            currentClip());
    var glyph =
        new Glyph(
            Glyph.Key.of(font, code, matrix, getGraphicsState()),
            displayList.next(),
            face,
            sign,
            toPage,
            pen);
    glyph.spaced = spaced;
    glyph.startsWord =
        spaced
            || displayList.glyphs.isEmpty()
            || !displayList.glyphs.get(displayList.glyphs.size() - 1).touches(glyph);
    spaced = false;
    if (inHiddenAnnotation) {
      glyph.hide(RemovalRule.HIDDEN_ANNOTATION, "annotation flags");
    } else if (marked.hidden()) {
      glyph.hide(RemovalRule.HIDDEN_LAYER, "optional content");
    } else if (getGraphicsState().getTextState().getFont() == null && !inAnnotation) {
      // Some viewers choose a font, and others draw nothing. A field may use the fonts of its form.
      displayList.damaged = true;
      glyph.hide(RemovalRule.NOT_PAINTED, "its font is missing");
    } else if (swallowed > 0) {
      swallowed--;
      glyph.hide(RemovalRule.NOT_PAINTED, "inside an inline image");
    } else if (pen.lineWidth() > WIDE_OUTLINE) {
      displayList.smear(
          Rectangles.grown(glyph.box, PenState.of(getGraphicsState()).reach()), pen.clip());
    }
    displayList.add(glyph);
  }

  @Override
  public void endText() {
    if (textClip.getCurrentPoint() != null) {
      getGraphicsState().intersectClippingPath(textClip);
      textClip.reset();
    }
  }

  @Override
  public void drawImage(PDImage image) throws IOException {
    swallowed += Operands.missingBytes(image);
    displayList.damaged |= swallowed > 0;
    if (paints()
        && !(image instanceof PDImageXObject object
            && pdf.layers.hidesObject(object.getCOSObject()))) {
      AffineTransform toPage =
          getGraphicsState().getCurrentTransformationMatrix().createAffineTransform();
      displayList.image(
          image instanceof PDImageXObject named ? named.getCOSObject() : new Object(),
          displayed(toPage.createTransformedShape(UNIT_SQUARE)),
          currentClip(),
          isOpaque(image));
    }
  }

  @Override
  public void shadingFill(COSName name) {
    if (paints()) {
      displayList.fill(page.bounds(), currentClip(), null);
      noteTextInPaint();
    }
  }

  @Override
  public void fillPath(int windingRule) throws IOException {
    fillOnly(windingRule);
    endPath();
  }

  @Override
  public void fillAndStrokePath(int windingRule) throws IOException {
    fillOnly(windingRule);
    strokePath();
  }

  @Override
  public void strokePath() throws IOException {
    if (paints()) {
      displayList.stroke(displayed(path), PenState.of(getGraphicsState()), currentClip(), stroke());
    }
    endPath();
  }

  @Override
  public void endPath() {
    if (pendingClipRule >= 0 && path.getCurrentPoint() != null) {
      path.setWindingRule(pendingClipRule);
      getGraphicsState().intersectClippingPath(path);
    }
    pendingClipRule = -1;
    path.reset();
  }

  @Override
  public void clip(int windingRule) {
    pendingClipRule = windingRule;
  }

  @Override
  public void appendRectangle(Point2D p0, Point2D p1, Point2D p2, Point2D p3) {
    path.moveTo(p0.getX(), p0.getY());
    for (Point2D corner : List.of(p1, p2, p3)) {
      path.lineTo(corner.getX(), corner.getY());
    }
    path.closePath();
  }

  @Override
  public void moveTo(float x, float y) {
    path.moveTo(x, y);
  }

  @Override
  public void lineTo(float x, float y) {
    path.lineTo(x, y);
  }

  @Override
  public void curveTo(float x1, float y1, float x2, float y2, float x3, float y3) {
    path.curveTo(x1, y1, x2, y2, x3, y3);
  }

  @Override
  public @Nullable Point2D getCurrentPoint() {
    return path.getCurrentPoint();
  }

  @Override
  public void closePath() {
    path.closePath();
  }

  private boolean isOpaque(PDImage image) {
    return !isComposed()
        && getGraphicsState().getNonStrokeAlphaConstant() >= 1
        && !image.isStencil()
        && image instanceof PDImageXObject object
        && Stream.of("SMask", "Mask", "SMaskInData").noneMatch(object.getCOSObject()::containsKey);
  }

  private void fillOnly(int windingRule) throws IOException {
    if (paints()) {
      path.setWindingRule(windingRule);
      displayList.patterned |= getGraphicsState().getNonStrokingColor().isPattern();
      displayList.fill(displayed(path), currentClip(), fill());
      noteTextInPaint();
      if (knockoutTo > knockoutFrom) {
        displayList.knockOut(knockoutFrom, knockoutTo, currentClip().within(displayed(path)));
      }
    }
  }

  private void noteTextInPaint() {
    try {
      PDColor ink = getGraphicsState().getNonStrokingColor();
      if (ink.isPattern()
          && ink.getColorSpace() instanceof PDPattern patterns
          && patterns.getPattern(ink) instanceof PDTilingPattern tile) {
        noteTextIn(tile, tile.getCOSObject());
      }
      PDSoftMask mask = getGraphicsState().getSoftMask();
      if (mask != null && mask.getGroup() != null) {
        noteTextIn(mask.getGroup(), mask.getGroup().getCOSObject());
      }
    } catch (IOException e) {
      displayList.damaged = true;
    }
  }

  private void noteTextIn(PDContentStream content, COSDictionary identity) throws IOException {
    if (searched.add(identity)) {
      displayList.textInPaint |=
          new PDFStreamParser(content)
              .parse().stream()
                  .anyMatch(
                      token ->
                          token instanceof Operator step && step.getName().matches("T[jJ]|['\"]"));
    }
  }

  private void noteSubstitutes(MarkedContent.Sequence sequence) {
    for (COSName key : List.of(COSName.ACTUAL_TEXT, COSName.ALT, COSName.E)) {
      String text = sequence.properties().getString(key);
      if (text != null) {
        displayList.substitutes.add(
            new PageDisplayList.Substitute(
                text,
                !key.equals(COSName.ACTUAL_TEXT),
                sequence.start(),
                displayList.glyphs.size()));
      }
    }
  }

  private boolean paints() {
    return !inHiddenAnnotation && !marked.hidden();
  }

  private Shape displayed(Shape shape) {
    return page.toDisplay().createTransformedShape(shape);
  }

  private boolean isComposed() {
    PDGraphicsState state = getGraphicsState();

    return inComposedGroup
        || state.getSoftMask() != null
        || state.getBlendMode() != BlendMode.NORMAL;
  }

  private @Nullable Colour fill() throws IOException {
    return colour(
        getGraphicsState().getNonStrokingColor(), getGraphicsState().getNonStrokeAlphaConstant());
  }

  private @Nullable Colour stroke() throws IOException {
    return colour(getGraphicsState().getStrokingColor(), getGraphicsState().getAlphaConstant());
  }

  private @Nullable Colour colour(PDColor color, double alpha) throws IOException {
    Colour colour = isComposed() ? null : pdf.inks.of(color, getGraphicsState().getTransfer());
    return colour == null || alpha >= 1
        ? colour
        : colour.withAlpha(colour.alpha() * Math.max(0, alpha));
  }

  private Clip currentClip() {
    List<Path2D> paths = getGraphicsState().getCurrentClippingPaths();
    int known = paths.size();
    Clip clip = null;
    while (clip == null) {
      clip = known == 0 ? Clip.of(page.bounds()) : clips.get(paths.get(known - 1));
      known -= clip == null ? 1 : 0;
    }
    for (Path2D further : paths.subList(known, paths.size())) {
      clip = clip.within(displayed(further));
      clips.put(further, clip);
    }
    return clip;
  }
}
