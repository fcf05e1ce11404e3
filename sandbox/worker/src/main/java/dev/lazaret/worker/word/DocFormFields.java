package dev.lazaret.worker.word;

import dev.lazaret.wire.Failure;
import dev.lazaret.worker.UnreadableException;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;

/** The state of a check box or a drop-down list in a Word 97 file. */
final class DocFormFields {
  private static final int HEADER = 68;
  private static final int CHECK_BOX = 1;
  private static final int DROP_DOWN = 2;
  private static final int AS_DEFAULT = 25;

  /** A format, a help text, a status text and the names of two macros are skipped. */
  private static final int UNUSED_STRINGS = 5;

  private DocFormFields() {}

  /** Returns what the field with that data shows; empty for any other kind of field. */
  static String state(ByteBuffer data) {
    if (data.remaining() < HEADER + 10 || data.position(HEADER).getInt() != -1) {
      return "";
    }
    int bits = data.getShort();
    try {
      string(data.position(HEADER + 10), true);
      int usual = data.getShort();
      int chosen = (bits >> 2 & 31) == AS_DEFAULT ? usual : bits >> 2 & 31;
      if ((bits & 3) != DROP_DOWN) {
        return (bits & 3) != CHECK_BOX ? "" : chosen == 0 ? "☐" : "☒";
      }
      for (int i = 0; i < UNUSED_STRINGS; i++) {
        string(data, true);
      }
      int count = data.getInt() >>> 16;
      data.getShort();
      String entry = "";
      for (int i = 0; i <= chosen && chosen < count; i++) {
        entry = string(data, false);
      }
      return entry;
    } catch (BufferUnderflowException e) {
      throw new UnreadableException(Failure.MALFORMED, e);
    }
  }

  private static String string(ByteBuffer data, boolean terminated) {
    int length = data.getChar();
    var bytes = new byte[2 * length + (terminated ? 2 : 0)];
    data.get(bytes);
    return new String(bytes, 0, 2 * length, StandardCharsets.UTF_16LE);
  }
}
