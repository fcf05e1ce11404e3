package dev.lazaret.worker;

import java.io.IOException;

/** Reads one family of formats. Runs only inside the sandbox. */
@FunctionalInterface
public interface FormatReader {
  /**
   * Adds the visible content to {@code out} in reading order, and records the rest as removals.
   *
   * @throws UnreadableException with the cause; {@link ReaderFaults} judges any other exception
   */
  void read(ReaderInput input, ReadingBuilder out) throws IOException;
}
