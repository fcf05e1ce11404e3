package dev.lazaret.worker.mail;

import java.io.ByteArrayOutputStream;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** Takes the content out of an S/MIME signature (RFC 5652). The signature is not checked. */
final class SignedData {
  /** The object identifier 1.2.840.113549.1.7.2. */
  private static final byte[] SIGNED_DATA = HexFormat.of().parseHex("2a864886f70d010702");

  private static final int IDENTIFIER = 0x06;
  private static final int INTEGER = 0x02;
  private static final int OCTETS = 0x04;
  private static final int OCTET_PIECES = 0x24;
  private static final int SEQUENCE = 0x30;
  private static final int SET = 0x31;
  private static final int FIRST_TAGGED = 0xa0;
  private static final int INDEFINITE = -1;

  private final ByteBuffer in;

  private SignedData(byte[] ber) {
    in = ByteBuffer.wrap(ber);
  }

  /** Returns the signed content, or null for anything else, such as encrypted content. */
  static byte @Nullable [] content(byte[] ber) {
    try {
      return new SignedData(ber).read();
    } catch (BufferUnderflowException | IllegalArgumentException e) {
      return null;
    }
  }

  /** Returns whether it is a signature that holds no content of its own. */
  static boolean isDetached(byte[] ber) {
    try {
      return new SignedData(ber).isSigned() && content(ber) == null;
    } catch (BufferUnderflowException | IllegalArgumentException e) {
      return false;
    }
  }

  private boolean isSigned() {
    enter(SEQUENCE);
    return Arrays.equals(value(IDENTIFIER), SIGNED_DATA);
  }

  private byte @Nullable [] read() {
    if (!isSigned()) {
      return null;
    }
    enter(FIRST_TAGGED);
    enter(SEQUENCE);
    value(INTEGER);
    value(SET);
    enter(SEQUENCE);
    value(IDENTIFIER);
    enter(FIRST_TAGGED);
    if (nextTag() == OCTETS) {
      return value(OCTETS);
    }
    int length = enter(OCTET_PIECES);
    long end = length == INDEFINITE ? in.limit() : (long) in.position() + length;
    var content = new ByteArrayOutputStream();
    while (in.position() < end && nextTag() != 0) {
      content.writeBytes(value(OCTETS));
    }
    return content.toByteArray();
  }

  private int nextTag() {
    return in.duplicate().get() & 0xff;
  }

  /** Passes an element's tag and returns its length. */
  private int enter(int tag) {
    if ((in.get() & 0xff) != tag) {
      throw new IllegalArgumentException("another tag");
    }
    int first = in.get() & 0xff;
    if (first <= 0x80) {
      return first == 0x80 ? INDEFINITE : first;
    }
    long length = 0;
    for (int i = 0x80; i < first; i++) {
      length = Math.min(Integer.MAX_VALUE, length << 8 | (in.get() & 0xff));
    }
    return (int) length;
  }

  private byte[] value(int tag) {
    int length = enter(tag);
    if (length < 0 || length > in.remaining()) {
      throw new BufferUnderflowException();
    }
    byte[] value = new byte[length];
    in.get(value);
    return value;
  }
}
