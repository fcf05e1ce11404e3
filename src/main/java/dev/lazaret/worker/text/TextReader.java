package dev.lazaret.worker.text;

import dev.lazaret.wire.Failure;
import dev.lazaret.worker.Collector;
import dev.lazaret.worker.FormatReader;
import dev.lazaret.worker.Input;
import dev.lazaret.worker.Unreadable;
import java.io.IOException;

public final class TextReader implements FormatReader {
  @Override
  public void read(Input input, Collector out) throws IOException {
    throw new Unreadable(Failure.UNSUPPORTED_TYPE);
  }
}
