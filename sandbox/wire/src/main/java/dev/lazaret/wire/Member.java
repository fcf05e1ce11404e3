package dev.lazaret.wire;

import org.jspecify.annotations.Nullable;

/**
 * A file unpacked from a mail, an archive or a PDF, for the host to admit like any other.
 *
 * @param declaredType the Content-Type that its container gave it, with any charset
 * @param failure why it could not be unpacked; its content is then empty
 */
public record Member(
    String name, @Nullable String declaredType, OutsideBytes content, @Nullable Failure failure) {

  public static Member of(String name, @Nullable String declaredType, byte[] content) {
    return new Member(name, declaredType, OutsideBytes.of(content), null);
  }

  public static Member failed(String name, Failure failure) {
    return new Member(name, null, OutsideBytes.of(new byte[0]), failure);
  }
}
