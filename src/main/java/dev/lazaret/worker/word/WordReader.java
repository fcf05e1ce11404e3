package dev.lazaret.worker.word;

import dev.lazaret.wire.Failure;
import dev.lazaret.worker.Collector;
import dev.lazaret.worker.FormatReader;
import dev.lazaret.worker.Input;
import dev.lazaret.worker.Unreadable;
import dev.lazaret.worker.office.Part;
import java.io.IOException;

/** Reads docx, doc and odt. */
public final class WordReader implements FormatReader {
  @Override
  public void read(Input input, Collector out) throws IOException {
    switch (input.format()) {
      case DOCX -> Docx.read(Part.main(input, out), out);
      case ODT -> Odt.read(input, out);
      case DOC -> Doc.read(input, out);
      default -> throw new Unreadable(Failure.UNSUPPORTED_TYPE);
    }
  }
}
