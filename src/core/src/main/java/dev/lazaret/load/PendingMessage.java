package dev.lazaret.load;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.io.SequenceInputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * Buffers a request that will be parsed whole. A long one waits in an unlinked file until there is
 * memory for it, so neither a queue nor a slow sender uses any heap.
 */
public final class PendingMessage extends OutputStream {
  private static final int IN_MEMORY = 64 << 10;

  /** Decoding, parsing and validating each copy the text, and an MCP answer holds it twice. */
  private static final int COPIES = 12;

  private final ByteArrayOutputStream tail = new ByteArrayOutputStream();
  private @Nullable RandomAccessFile file;
  private long size;

  /**
   * Reads up to one byte past the limit, so that the caller can tell that a message is too long.
   */
  public void readFrom(InputStream in, long limit) throws IOException {
    byte[] chunk = new byte[8 << 10];
    while (size <= limit) {
      int count = in.read(chunk, 0, (int) Math.min(chunk.length, limit + 1 - size));
      if (count < 0) {
        return;
      }
      write(chunk, 0, count);
    }
  }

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

  /** Waits until the thread's share covers parsing and answering the message, and gives it. */
  public byte[] load() throws IOException {
    if (isShort()) {
      return tail.toByteArray();
    }
    try (var share = MemoryBudget.HEAP.open()) {
      share.add(size * COPIES);
      return open().readNBytes(Math.toIntExact(size));
    }
  }

  /** Opens the message as a stream. This may be called only once. */
  public InputStream open() throws IOException {
    var end = new ByteArrayInputStream(tail.toByteArray());
    if (file == null) {
      return end;
    }
    file.seek(0);
    return new SequenceInputStream(new FileInputStream(file.getFD()), end);
  }

  @Override
  public void close() throws IOException {
    if (file != null) {
      file.close();
    }
  }
}
