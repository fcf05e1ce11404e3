package dev.lazaret.load;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * A request that will be parsed whole. A long one waits in a nameless file until there is memory
 * for it, so neither a queue nor a slow sender holds any.
 */
public final class PendingMessage extends OutputStream {
  private static final int IN_MEMORY = 64 << 10;

  /** Decoding, parsing and validating each copy the text, and an MCP answer holds it twice. */
  private static final int COPIES = 12;

  private final ByteArrayOutputStream tail = new ByteArrayOutputStream();
  private @Nullable RandomAccessFile file;
  private long size;

  /** The longest message that the heap has room for. */
  public static long longest() {
    return MemoryBudget.HEAP.largest() / COPIES;
  }

  @Override
  public void write(int value) throws IOException {
    write(new byte[] {(byte) value}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) throws IOException {
    size += length;
    tail.write(bytes, offset, length);
    if (tail.size() > IN_MEMORY) {
      if (file == null) {
        Path path = Files.createTempFile("lazaret-", ".spool");
        try {
          file = new RandomAccessFile(path.toFile(), "rw");
        } finally {
          Files.delete(path);
        }
      }
      file.write(tail.toByteArray());
      tail.reset();
    }
  }

  public long size() {
    return size;
  }

  public boolean isShort() {
    return size <= IN_MEMORY;
  }

  /** Waits until the thread's share covers parsing and answering it, and gives its first bytes. */
  public byte[] load(int limit) throws IOException {
    if (file == null && size <= limit) {
      return tail.toByteArray();
    }
    int length = (int) Math.min(size, limit);
    try (var share = MemoryBudget.HEAP.open()) {
      share.add((long) length * COPIES);
      byte[] bytes = new byte[length];
      int stored = (int) Math.min(length, size - tail.size());
      if (file != null) {
        file.seek(0);
        file.readFully(bytes, 0, stored);
      }
      System.arraycopy(tail.toByteArray(), 0, bytes, stored, length - stored);
      return bytes;
    }
  }

  @Override
  public void close() throws IOException {
    if (file != null) {
      file.close();
    }
  }
}
