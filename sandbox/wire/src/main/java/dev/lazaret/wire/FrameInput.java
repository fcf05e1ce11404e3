package dev.lazaret.wire;

import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.Objects;

/**
 * Reads frames. As a stream it is the current frame's payload, and ends where that does. It
 * allocates nothing for a length until the caller has accepted it.
 */
public final class FrameInput extends InputStream {
  private static final int PIPE_BYTES = 1 << 16;

  private final DataInputStream in;
  private int left;

  public FrameInput(InputStream source) {
    in = new DataInputStream(new BufferedInputStream(source, PIPE_BYTES));
  }

  /** Moves to the next frame. */
  public Frame next() throws IOException {
    if (left > 0) {
      throw WireFault.invalid("a frame is longer than its content");
    }
    int letter = in.readUnsignedByte();
    for (Frame frame : Frame.values()) {
      if (frame.letter() == letter) {
        left = in.readInt();
        if (left < 0) {
          throw WireFault.invalid("a frame has a negative length");
        }
        return frame;
      }
    }
    throw WireFault.invalid("a frame is of no known kind");
  }

  /** Moves to the next frame, which must be of the given kind. */
  public FrameInput expect(Frame kind) throws IOException {
    if (next() != kind) {
      throw WireFault.invalid("a frame is out of order");
    }
    return this;
  }

  /** Returns how much of the payload is unread. */
  public int length() {
    return left;
  }

  /** Returns the whole payload, if it is within the limit. */
  public byte[] bytes(int limit) throws IOException {
    if (left > limit) {
      throw WireFault.invalid("a frame is too long for its kind");
    }
    byte[] payload = new byte[left];
    readNBytes(payload, 0, payload.length);
    return payload;
  }

  /** Returns the payload as one number. */
  public int number() throws IOException {
    if (left != Integer.BYTES) {
      throw WireFault.invalid("a frame is not one number");
    }
    left = 0;
    return in.readInt();
  }

  @Override
  public int read() throws IOException {
    if (left == 0) {
      return -1;
    }
    left--;
    return in.readUnsignedByte();
  }

  @Override
  public int read(byte[] into, int offset, int length) throws IOException {
    Objects.checkFromIndexSize(offset, length, into.length);
    if (length == 0) {
      return 0;
    }
    if (left == 0) {
      return -1;
    }
    int count = in.read(into, offset, Math.min(Math.min(length, left), PIPE_BYTES));
    if (count < 0) {
      throw new EOFException();
    }
    left -= count;
    return count;
  }
}
