package dev.lazaret.wire;

import java.io.IOException;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * A temporary file without a name, which no other process can open and no crash leaves behind. Its
 * space is freed with its {@link Spools}. It avoids channels, which an interrupt would close.
 */
final class Spool {
  private final RandomAccessFile file;

  Spool() throws IOException {
    Path path = Files.createTempFile("lazaret-", ".spool");
    try {
      file = new RandomAccessFile(path.toFile(), "rw");
    } finally {
      Files.delete(path);
    }
    Spools.add(this);
  }

  void append(ByteBuffer bytes) throws IOException {
    file.write(bytes.array(), bytes.position(), bytes.remaining());
  }

  void discard() {
    synchronized (file) {
      try {
        file.close();
      } catch (IOException e) {
        // The descriptor is released even so, and nobody needs the content.
      }
    }
  }

  InputStream open() {
    return new InputStream() {
      private long position;

      @Override
      public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
      }

      @Override
      public int read(byte[] into, int offset, int length) throws IOException {
        synchronized (file) {
          file.seek(position);
          int count = file.read(into, offset, length);
          position += Math.max(count, 0);
          return count;
        }
      }
    };
  }
}
