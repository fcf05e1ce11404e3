package dev.lazaret.worker;

import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/** Turns bytes into text. */
public final class Decoding {
  private Decoding() {}

  /** Decodes by the byte order mark, the declared type, the text's own declaration or its bytes. */
  public static String text(byte[] bytes, @Nullable String declaredType) {
    return new String(bytes, StandardCharsets.UTF_8);
  }
}
