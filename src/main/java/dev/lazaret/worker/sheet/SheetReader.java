package dev.lazaret.worker.sheet;

import dev.lazaret.wire.Failure;
import dev.lazaret.worker.Collector;
import dev.lazaret.worker.FormatReader;
import dev.lazaret.worker.Input;
import dev.lazaret.worker.Unreadable;
import dev.lazaret.worker.office.Part;
import java.io.IOException;

/** Reads xlsx, xls and ods. */
public final class SheetReader implements FormatReader {
  @Override
  public void read(Input input, Collector out) throws IOException {
    switch (input.format()) {
      case XLSX -> XlsxSheet.readAll(Part.main(input, out), out);
      case ODS -> Ods.read(input, out);
      case XLS -> XlsSheet.readAll(input, out);
      default -> throw new Unreadable(Failure.UNSUPPORTED_TYPE);
    }
  }
}
