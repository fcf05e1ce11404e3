package dev.lazaret.worker.pdf;

import dev.lazaret.worker.Colour;
import dev.lazaret.worker.ReaderFaults;
import dev.lazaret.worker.UnreadableException;
import dev.lazaret.worker.image.Pixels;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.Paint;
import java.awt.RenderingHints;
import java.awt.geom.AffineTransform;
import java.awt.geom.Path2D;
import java.awt.geom.Rectangle2D;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.util.List;
import java.util.function.Predicate;
import org.apache.pdfbox.contentstream.operator.Operator;
import org.apache.pdfbox.cos.COSBase;
import org.apache.pdfbox.cos.COSDictionary;
import org.apache.pdfbox.cos.COSName;
import org.apache.pdfbox.pdmodel.PDPage;
import org.apache.pdfbox.pdmodel.font.PDFont;
import org.apache.pdfbox.pdmodel.graphics.blend.BlendMode;
import org.apache.pdfbox.pdmodel.graphics.color.PDColor;
import org.apache.pdfbox.pdmodel.graphics.form.PDFormXObject;
import org.apache.pdfbox.pdmodel.graphics.form.PDTransparencyGroup;
import org.apache.pdfbox.pdmodel.graphics.image.PDImage;
import org.apache.pdfbox.pdmodel.graphics.image.PDImageXObject;
import org.apache.pdfbox.pdmodel.graphics.optionalcontent.PDOptionalContentGroup;
import org.apache.pdfbox.pdmodel.graphics.state.PDGraphicsState;
import org.apache.pdfbox.pdmodel.interactive.annotation.PDAnnotation;
import org.apache.pdfbox.rendering.PDFRenderer;
import org.apache.pdfbox.rendering.PageDrawer;
import org.apache.pdfbox.rendering.PageDrawerParameters;
import org.apache.pdfbox.rendering.RenderDestination;
import org.apache.pdfbox.util.Matrix;
import org.apache.pdfbox.util.Vector;

/** Draws a region of a page, and can leave out some of its glyphs. */
final class RegionRenderer extends PDFRenderer {
  /** An A4 page at 300 dots an inch has 8.7 million pixels. */
  private static final double MAX_PIXELS = 9e6;

  /**
   * A drawn region.
   *
   * @param toPixels from the displayed page to the image
   * @param complete false if something in it could not be drawn
   */
  record Picture(Pixels pixels, AffineTransform toPixels, boolean complete) {}

  /** What the first paint on a page is blended with. */
  enum Paper {
    /** It is blended with white, as in some viewers. */
    WHITE,
    /** It is blended with nothing, as the standard says (ISO 32000-1, 11.4.7). */
    BARE
  }

  private final OpenPdf pdf;
  private final DisplayedPage displayed;
  private final SpatialIndex<Rectangle2D> wanted;
  private final Predicate<Glyph.Key> omitted;
  private boolean complete = true;

  private RegionRenderer(
      OpenPdf pdf, DisplayedPage displayed, List<Rectangle2D> areas, Predicate<Glyph.Key> omitted) {
    super(pdf.document);
    this.pdf = pdf;
    this.displayed = displayed;
    wanted = new SpatialIndex<>(displayed.bounds(), areas, area -> area);
    this.omitted = omitted;
    setSubsamplingAllowed(true);
    // PDFBox's smooth shrinking of images is many times slower than the rest of a page.
    setImageDownscalingOptimizationThreshold(0);
    var hints =
        new RenderingHints(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
    hints.put(RenderingHints.KEY_INTERPOLATION, RenderingHints.VALUE_INTERPOLATION_BILINEAR);
    hints.put(RenderingHints.KEY_STROKE_CONTROL, RenderingHints.VALUE_STROKE_PURE);
    setRenderingHints(hints);
  }

  static Picture paint(
      OpenPdf pdf,
      DisplayedPage displayed,
      Rectangle2D region,
      double dotsPerInch,
      Predicate<Glyph.Key> omitted)
      throws IOException {
    return paint(pdf, displayed, List.of(region), dotsPerInch, omitted, Paper.WHITE);
  }

  /** Draws some areas. What lies between them may be missing from the picture. */
  static Picture paint(
      OpenPdf pdf,
      DisplayedPage displayed,
      List<Rectangle2D> areas,
      double dotsPerInch,
      Predicate<Glyph.Key> omitted,
      Paper paper)
      throws IOException {
    Rectangle2D region = areas.get(0).getBounds2D();
    areas.forEach(region::add);
    Rectangle2D.intersect(region, displayed.bounds(), region);
    float scale =
        (float)
            Math.min(
                dotsPerInch / 72 * displayed.zoom(),
                Math.sqrt(MAX_PIXELS / Rectangles.size(region)));
    var toPixels = AffineTransform.getScaleInstance(scale, scale);
    var frame = Rectangles.transformed(region, toPixels).getBounds();
    var image =
        new BufferedImage(
            Math.max(1, frame.width),
            Math.max(1, frame.height),
            paper == Paper.WHITE ? BufferedImage.TYPE_INT_RGB : BufferedImage.TYPE_INT_ARGB);
    Graphics2D graphics = image.createGraphics();
    graphics.setBackground(paper == Paper.WHITE ? Color.WHITE : new Color(0, true));
    graphics.clearRect(0, 0, image.getWidth(), image.getHeight());
    graphics.translate(-frame.x, -frame.y);
    var painter = new RegionRenderer(pdf, displayed, areas, omitted);
    painter.renderPageToGraphics(
        displayed.number() - 1, graphics, scale, scale, RenderDestination.VIEW);
    graphics.dispose();
    toPixels.preConcatenate(AffineTransform.getTranslateInstance(-frame.x, -frame.y));
    return new Picture(
        paper == Paper.WHITE ? Pixels.of(image) : Pixels.onPaper(image, 1),
        toPixels,
        painter.complete);
  }

  @Override
  public boolean isGroupEnabled(PDOptionalContentGroup group) {
    return !pdf.layers.hides(group.getCOSObject());
  }

  @Override
  protected PageDrawer createPageDrawer(PageDrawerParameters parameters) throws IOException {
    return new Drawer(parameters);
  }

  private final class Drawer extends PageDrawer {
    private final MarkedContent marked = new MarkedContent(pdf.layers, sequence -> {});

    /** This is at most 1, for the running operator, while coordinates are those of the page. */
    private int aside;

    Drawer(PageDrawerParameters parameters) throws IOException {
      super(parameters);
    }

    @Override
    public void processPage(PDPage page) throws IOException {
      marked.within(new COSDictionary(), () -> super.processPage(page));
    }

    @Override
    protected void processOperator(Operator operator, List<COSBase> given) throws IOException {
      List<COSBase> operands = Operands.taken(operator, given);
      Operands.allowLooseText(this);
      if (marked.accept(operator.getName(), operands, getResources(), 0)) {
        return;
      }
      switch (marked.hidden() ? operator.getName() : "") {
        case "f", "F", "f*", "S", "s", "B", "B*", "b", "b*" -> endPath();
        case "Do", "BI", "sh" -> {}
        default -> follow(operator, operands);
      }
    }

    private void follow(Operator operator, List<COSBase> operands) throws IOException {
      // Whatever another operator draws within itself is a pattern or a glyph.
      int step = operator.getName().equals("Do") ? 0 : 1;
      aside += step;
      try {
        super.processOperator(operator, operands);
      } catch (UnreadableException e) {
        throw e;
      } catch (RuntimeException e) {
        ReaderFaults.rethrowIfOurs(e);
        complete = false;
      } finally {
        aside -= step;
      }
    }

    @Override
    protected void processSoftMask(PDTransparencyGroup group) throws IOException {
      aside += 2;
      try {
        super.processSoftMask(group);
      } finally {
        aside -= 2;
      }
    }

    @Override
    protected void operatorException(Operator operator, List<COSBase> operands, IOException e) {
      complete &= !List.of("Do", "BI", "sh", "f", "f*").contains(operator.getName());
    }

    @Override
    protected Paint getPaint(PDColor color) throws IOException {
      COSBase transfer = getGraphicsState().getTransfer();
      Colour colour =
          color.isPattern() ? PdfColours.flattened(transfer) : pdf.inks.of(color, transfer);
      return colour == null
          ? super.getPaint(color)
          : new Color(
              (float) colour.red(),
              (float) colour.green(),
              (float) colour.blue(),
              (float) colour.alpha());
    }

    @Override
    protected void showGlyph(Matrix matrix, PDFont font, int code, Vector displacement)
        throws IOException {
      var mode = getGraphicsState().getTextState().getRenderingMode();
      if (marked.hidden()
          || (!mode.isClip()
              && omitted.test(Glyph.Key.of(font, code, matrix, getGraphicsState())))) {
        return;
      }
      Typeface.Sign sign = pdf.face(font).sign(code);
      AffineTransform toPage = matrix.createAffineTransform();
      if (!mode.isClip()
          && !mode.isStroke()
          && sign.kind() != Typeface.Kind.PICTURE
          && isOutside(Rectangles.grown(sign.ink(), 1), toPage)) {
        return;
      }
      if (sign.kind() != Typeface.Kind.STAND_IN && sign.kind() != Typeface.Kind.STENCIL) {
        super.showGlyph(matrix, font, code, displacement);
      } else if (mode.isFill()) {
        getLinePath().append(sign.outline().getPathIterator(toPage), false);
        fillPath(Path2D.WIND_NON_ZERO);
      }
    }

    @Override
    public void fillPath(int windingRule) throws IOException {
      if (isPathOutside(1)) {
        endPath();
      } else {
        super.fillPath(windingRule);
      }
    }

    @Override
    public void strokePath() throws IOException {
      if (isPathOutside(1 + PenState.of(getGraphicsState()).reach())) {
        endPath();
      } else {
        super.strokePath();
      }
    }

    @Override
    public void shadingFill(COSName name) throws IOException {
      if (PdfColours.flattened(getGraphicsState().getTransfer()) == null) {
        super.shadingFill(name);
      } else {
        getLinePath().append(getGraphicsState().getCurrentClippingPath(), false);
        fillPath(Path2D.WIND_NON_ZERO);
      }
    }

    private boolean isPathOutside(double margin) {
      return isOutside(
          Rectangles.grown(getLinePath().getBounds2D(), margin), new AffineTransform());
    }

    @Override
    public void drawImage(PDImage image) throws IOException {
      AffineTransform toPage =
          getGraphicsState().getCurrentTransformationMatrix().createAffineTransform();
      if ((aside == 0 && isOutside(new Rectangle2D.Double(0, 0, 1, 1), toPage))
          || (image instanceof PDImageXObject object
              && pdf.layers.hidesObject(object.getCOSObject()))) {
        return;
      }
      if ((long) image.getWidth() * image.getHeight() > Pixels.MAX_DECODED) {
        complete = false;
      } else {
        PDColor ink = getGraphicsState().getNonStrokingColor();
        aside += 2;
        try {
          super.drawImage(
              image.isStencil() && !ink.isPattern()
                  ? Images.inked(image, getPaint(ink))
                  : Images.quick(image));
        } finally {
          aside -= 2;
        }
      }
    }

    @Override
    public void showAnnotation(PDAnnotation annotation) throws IOException {
      if (!Annotations.isHidden(annotation) && annotation.getNormalAppearanceStream() != null) {
        marked.within(annotation.getCOSObject(), () -> super.showAnnotation(annotation));
      }
    }

    @Override
    public void showForm(PDFormXObject form) throws IOException {
      marked.within(form.getCOSObject(), () -> super.showForm(form));
    }

    @Override
    public void showTransparencyGroup(PDTransparencyGroup group) throws IOException {
      if (changesNothing(group)) {
        showForm(group);
      } else {
        marked.within(group.getCOSObject(), () -> super.showTransparencyGroup(group));
      }
    }

    /**
     * Returns whether a group looks as if its contents were drawn one by one (ISO 32000-1, 11.4.4).
     */
    private boolean changesNothing(PDTransparencyGroup group) {
      PDGraphicsState state = getGraphicsState();
      return !group.getGroup().isIsolated()
          && state.getSoftMask() == null
          && state.getBlendMode() == BlendMode.NORMAL
          && state.getNonStrokeAlphaConstant() == 1
          && state.getAlphaConstant() == 1;
    }

    /** Patterns, soft masks and the insides of glyphs are always drawn in full. */
    private boolean isOutside(Rectangle2D box, AffineTransform toPage) {
      return aside <= 1
          && wanted
              .at(
                  Rectangles.transformed(
                      Rectangles.transformed(box, toPage), displayed.toDisplay()),
                  1)
              .isEmpty();
    }
  }
}
