package dev.lazaret.wire;

import java.io.BufferedOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;

/** Writes frames. They are buffered until {@link #flush}. */
public final class FrameOutput {
  private static final int PIPE_BYTES = 1 << 16;

  private final DataOutputStream out;

  public FrameOutput(OutputStream target) {
    out = new DataOutputStream(new BufferedOutputStream(target, PIPE_BYTES));
  }

  public FrameOutput bytes(Frame kind, byte[] payload) throws IOException {
    header(kind, payload.length);
    out.write(payload);
    return this;
  }

  public FrameOutput number(Frame kind, int value) throws IOException {
    header(kind, Integer.BYTES);
    out.writeInt(value);
    return this;
  }

  public FrameOutput json(Frame kind, Object value) throws IOException {
    return bytes(kind, WireJson.MAPPER.writeValueAsBytes(value));
  }

  public FrameOutput content(OutsideBytes content) throws IOException {
    header(Frame.BYTES, Math.toIntExact(content.size()));
    try (InputStream in = content.open(OutsideBytes.Purpose.CROSS_THE_WIRE)) {
      in.transferTo(out);
    }
    return this;
  }

  public void flush() throws IOException {
    out.flush();
  }

  private void header(Frame kind, int length) throws IOException {
    out.writeByte(kind.letter());
    out.writeInt(length);
  }
}
