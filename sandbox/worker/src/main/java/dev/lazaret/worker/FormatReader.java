package dev.lazaret.worker;

import java.io.IOException;

/** Reads one family of formats. Runs only inside the sandbox. */
@FunctionalInterface
public interface FormatReader {
  /**
   * Adds what a person would see to {@code out} in reading order, and what they would not as
   * removals.
   *
   * @throws Unreadable with the cause; {@link ReaderFaults} judges any other exception
   */
  void read(ReaderInput input, ReadingBuilder out) throws IOException;
}
