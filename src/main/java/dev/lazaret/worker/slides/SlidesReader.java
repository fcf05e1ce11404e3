package dev.lazaret.worker.slides;

import dev.lazaret.wire.Failure;
import dev.lazaret.worker.Collector;
import dev.lazaret.worker.FormatReader;
import dev.lazaret.worker.Input;
import dev.lazaret.worker.Unreadable;
import dev.lazaret.worker.office.Part;
import java.io.IOException;

/** Reads pptx, ppt and odp. */
public final class SlidesReader implements FormatReader {
  @Override
  public void read(Input input, Collector out) throws IOException {
    switch (input.format()) {
      case PPTX -> PptxSlide.readAll(Part.main(input, out), out);
      case ODP -> OdpSlide.readAll(input, out);
      case PPT -> PptSlide.readAll(input, out);
      default -> throw new Unreadable(Failure.UNSUPPORTED_TYPE);
    }
  }
}
