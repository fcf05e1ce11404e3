package dev.lazaret.gateway.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.function.Consumer;

/** Reads lines from a stream that may never end one. */
public final class BoundedLines {
  private BoundedLines() {}

  /** Reads to the stream's end. A line of more bytes than the limit is reported and skipped. */
  public static void read(InputStream in, long limit, Consumer<String> lines, Runnable tooLong)
      throws IOException {
    byte[] chunk = new byte[1 << 14];
    var line = new ByteArrayOutputStream();
    boolean skipping = false;
    for (int count = in.read(chunk); count >= 0; count = in.read(chunk)) {
      for (int start = 0, end; start < count; start = end + 1) {
        end = start;
        while (end < count && chunk[end] != '\n') {
          end++;
        }
        if (!skipping && (long) line.size() + end - start > limit) {
          skipping = true;
          tooLong.run();
        }
        line.write(chunk, start, skipping ? 0 : end - start);
        if (end < count) {
          if (!skipping) {
            lines.accept(line.toString(UTF_8));
          }
          line = new ByteArrayOutputStream();
          skipping = false;
        }
      }
    }
    if (!skipping && line.size() > 0) {
      lines.accept(line.toString(UTF_8));
    }
  }
}
