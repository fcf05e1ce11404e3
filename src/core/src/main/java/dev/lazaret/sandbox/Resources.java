package dev.lazaret.sandbox;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Objects;

/** Reads the files of the {@code sandbox/} folder, which the build puts on the class path. */
final class Resources {
  private Resources() {}

  static String text(String name) {
    try (InputStream in =
        Resources.class.getResourceAsStream(name.startsWith("/") ? name : "/sandbox/" + name)) {
      return new String(Objects.requireNonNull(in, name).readAllBytes(), StandardCharsets.UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
