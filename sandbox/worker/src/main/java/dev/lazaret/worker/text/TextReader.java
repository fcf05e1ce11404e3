package dev.lazaret.worker.text;

import dev.lazaret.wire.Failure;
import dev.lazaret.worker.FormatReader;
import dev.lazaret.worker.ReaderInput;
import dev.lazaret.worker.ReadingBuilder;
import dev.lazaret.worker.TextDecoder;
import dev.lazaret.worker.TypeDetector;
import dev.lazaret.worker.UnreadableException;
import java.io.IOException;

/** Reads plain text, CSV, JSON, XML and iCalendar. */
public final class TextReader implements FormatReader {
  @Override
  public void read(ReaderInput input, ReadingBuilder out) throws IOException {
    if (TypeDetector.isScannedText(input.job())) {
      new ScannedText(input, out).read();
      return;
    }
    switch (input.format()) {
      case XML -> XmlText.read(input, out);
      case ICALENDAR -> new CalendarText(input, out).read();
      case CSV -> CsvTable.read(decode(input), out);
      case JSON -> JsonText.read(decode(input), out);
      default -> PlainText.read(decode(input), out);
    }
  }

  private static String decode(ReaderInput input) {
    String text = TextDecoder.text(input.bytes(), input.job().declaredType());
    if (text.trim().isEmpty()) {
      throw new UnreadableException(Failure.EMPTY);
    }
    return text;
  }
}
