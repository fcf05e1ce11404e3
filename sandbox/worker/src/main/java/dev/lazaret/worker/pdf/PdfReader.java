package dev.lazaret.worker.pdf;

import dev.lazaret.wire.Failure;
import dev.lazaret.wire.PagePicture;
import dev.lazaret.wire.Place;
import dev.lazaret.wire.RemovalRule;
import dev.lazaret.worker.FormatReader;
import dev.lazaret.worker.ReaderInput;
import dev.lazaret.worker.ReadingBuilder;
import dev.lazaret.worker.UnreadableException;
import dev.lazaret.worker.image.Ocr;
import dev.lazaret.worker.image.Pixels;
import java.io.IOException;
import org.apache.pdfbox.Loader;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.PDPage;
import org.apache.pdfbox.pdmodel.encryption.InvalidPasswordException;
import org.apache.pdfbox.pdmodel.font.FontMappers;

/** Reads what the pages of a PDF show. */
public final class PdfReader implements FormatReader {
  private static final double PICTURE_DOTS_PER_INCH = 100;

  /** A picture of a poster is no larger than one of an A4 page. */
  private static final double PICTURE_POINTS = 842;

  static {
    FontMappers.set(new StandInFonts());
  }

  @Override
  public void read(ReaderInput input, ReadingBuilder out) throws IOException {
    var ocr = new Ocr(input, out);
    try (PDDocument document = open(input.bytes())) {
      out.checkPages(document.getNumberOfPages());
      var pdf = new OpenPdf(document);
      var pages = new PageReader(pdf, ocr, out);
      Forms.prepare(document, out);
      EmbeddedFiles.report(document.getDocumentCatalog().getCOSObject(), out);
      PdfActiveContent.report(document.getDocumentCatalog().getCOSObject(), out);
      int number = 0;
      for (PDPage page : document.getPages()) {
        out.checkPages(++number);
        try {
          DisplayedPage displayed = DisplayedPage.of(page, number);
          pages.read(displayed);
          if (input.job().options().pictures().contains(number)) {
            out.picture(picture(pdf, displayed));
          }
        } catch (UnreadableException e) {
          throw e;
        } catch (IOException | RuntimeException e) {
          out.lost(Place.onPage(number), e.toString(), e);
        }
      }
      if (number == 0) {
        throw new UnreadableException(Failure.MALFORMED);
      }
      pages.finish();
      ocr.finish(number);
      if (number < document.getNumberOfPages()) {
        out.remove(RemovalRule.UNREADABLE_PART, Place.onPage(number + 1), "", "missing pages");
      }
    }
  }

  private static PDDocument open(byte[] bytes) throws IOException {
    if (RepairDetector.isCutOff(bytes)) {
      throw new UnreadableException(Failure.TRUNCATED);
    }
    try {
      return Loader.loadPDF(bytes);
    } catch (InvalidPasswordException e) {
      throw new UnreadableException(Failure.PASSWORD, e);
    }
  }

  private static PagePicture picture(OpenPdf pdf, DisplayedPage displayed) throws IOException {
    float width = (float) displayed.bounds().getWidth();
    float height = (float) displayed.bounds().getHeight();
    double shrink = Math.min(1, PICTURE_POINTS / (Math.max(width, height) * displayed.zoom()));
    Pixels pixels =
        RegionRenderer.paint(
                pdf, displayed, displayed.bounds(), PICTURE_DOTS_PER_INCH * shrink, key -> false)
            .pixels();
    return new PagePicture(
        displayed.number(), width, height, pixels.width(), pixels.height(), pixels.bytes());
  }
}
