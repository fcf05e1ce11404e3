package dev.lazaret.worker.main;

import dev.lazaret.wire.Failure;
import dev.lazaret.wire.Format;
import dev.lazaret.wire.Job;
import dev.lazaret.wire.PageResources;
import dev.lazaret.wire.Reply;
import dev.lazaret.worker.CompressedParts;
import dev.lazaret.worker.FormatReader;
import dev.lazaret.worker.ReaderFaults;
import dev.lazaret.worker.ReaderInput;
import dev.lazaret.worker.ReadingBuilder;
import dev.lazaret.worker.TypeDetector;
import dev.lazaret.worker.UnreadableException;
import dev.lazaret.worker.WorkClock;
import dev.lazaret.worker.archive.ZipReader;
import dev.lazaret.worker.html.HtmlReader;
import dev.lazaret.worker.html.MarkdownReader;
import dev.lazaret.worker.html.SvgReader;
import dev.lazaret.worker.image.ImageReader;
import dev.lazaret.worker.mail.MailReader;
import dev.lazaret.worker.pdf.PdfReader;
import dev.lazaret.worker.rtf.RtfReader;
import dev.lazaret.worker.sheet.Ods;
import dev.lazaret.worker.sheet.XlsSheet;
import dev.lazaret.worker.sheet.XlsxSheet;
import dev.lazaret.worker.slides.OdpSlide;
import dev.lazaret.worker.slides.PptSlide;
import dev.lazaret.worker.slides.PptxSlide;
import dev.lazaret.worker.text.TextReader;
import dev.lazaret.worker.word.Doc;
import dev.lazaret.worker.word.Docx;
import dev.lazaret.worker.word.Odt;
import java.io.IOException;

/** Reads one document of any allowed type. Every fault becomes a code. */
public final class DocumentReader {
  private DocumentReader() {}

  public static Reply read(byte[] bytes, Job job, PageResources resources) {
    return read(bytes, job, resources, () -> 0);
  }

  public static Reply read(byte[] bytes, Job job, PageResources resources, WorkClock clock) {
    Format format = null;
    try {
      format = TypeDetector.detect(bytes, job);
      var out = new ReadingBuilder(job, clock);
      readerFor(format).read(new ReaderInput(bytes, format, job, resources, clock), out);
      out.inflated(CompressedParts.measure(bytes, format, job.allowance().unpackedBytes()));
      return out.finish(format);
    } catch (UnreadableException e) {
      return new Reply.Failed(e.failure(), format);
    } catch (IOException | RuntimeException | LinkageError e) {
      return ReaderFaults.isOurs(e)
          ? new Reply.Failed(Failure.INTERNAL_ERROR, format, ReaderFaults.place(e))
          : new Reply.Failed(Failure.MALFORMED, format);
    } catch (StackOverflowError e) {
      return new Reply.Failed(Failure.TOO_COMPLEX, format);
    } catch (OutOfMemoryError e) {
      return new Reply.Failed(Failure.OUT_OF_MEMORY, format);
    }
  }

  private static FormatReader readerFor(Format format) {
    return switch (format) {
      case HTML -> new HtmlReader();
      case SVG -> new SvgReader();
      case MARKDOWN -> new MarkdownReader();
      case PDF -> new PdfReader();
      case PNG, JPEG, GIF, TIFF, BMP -> new ImageReader();
      case EML, MSG, MBOX, TNEF -> new MailReader();
      case DOCX -> Docx::read;
      case DOC -> Doc::read;
      case ODT -> Odt::read;
      case XLSX -> XlsxSheet::readAll;
      case XLS -> XlsSheet::readAll;
      case ODS -> Ods::read;
      case PPTX -> PptxSlide::readAll;
      case PPT -> PptSlide::readAll;
      case ODP -> OdpSlide::readAll;
      case RTF -> new RtfReader();
      case TEXT, CSV, JSON, XML, ICALENDAR -> new TextReader();
      case ZIP -> new ZipReader();
    };
  }
}
