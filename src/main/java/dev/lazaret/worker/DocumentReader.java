package dev.lazaret.worker;

import dev.lazaret.wire.Failure;
import dev.lazaret.wire.Format;
import dev.lazaret.wire.Job;
import dev.lazaret.wire.Reply;
import dev.lazaret.wire.StyleSheets;
import dev.lazaret.worker.archive.ZipReader;
import dev.lazaret.worker.html.HtmlReader;
import dev.lazaret.worker.html.MarkdownReader;
import dev.lazaret.worker.html.SvgReader;
import dev.lazaret.worker.image.ImageReader;
import dev.lazaret.worker.mail.MailReader;
import dev.lazaret.worker.pdf.PdfReader;
import dev.lazaret.worker.rtf.RtfReader;
import dev.lazaret.worker.sheet.SheetReader;
import dev.lazaret.worker.slides.SlidesReader;
import dev.lazaret.worker.text.TextReader;
import dev.lazaret.worker.word.WordReader;
import java.io.IOException;

/** Reads one document of any allowed type. Every fault becomes a code. */
public final class DocumentReader {
  private DocumentReader() {}

  public static Reply read(byte[] bytes, Job job, StyleSheets styleSheets) {
    return read(bytes, job, styleSheets, () -> 0);
  }

  static Reply read(byte[] bytes, Job job, StyleSheets styleSheets, WorkClock millisSpent) {
    Format format = null;
    try {
      format = TypeDetector.detect(bytes, job);
      var out = new Collector(job);
      readerFor(format).read(new Input(bytes, format, job, styleSheets, millisSpent), out);
      out.inflated(CompressedParts.measure(bytes, format, job.allowance().unpackedBytes()));
      return out.finish(format);
    } catch (Unreadable e) {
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
      case DOCX, DOC, ODT -> new WordReader();
      case XLSX, XLS, ODS -> new SheetReader();
      case PPTX, PPT, ODP -> new SlidesReader();
      case RTF -> new RtfReader();
      case TEXT, CSV, JSON, XML, ICALENDAR -> new TextReader();
      case ZIP -> new ZipReader();
    };
  }
}
