package dev.lazaret.injection;

import dev.lazaret.settings.Home;
import dev.lazaret.settings.Misuse;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * The YAML text of a rule pack.
 *
 * @param name what messages call it, usually its file's name
 */
public record Pack(String name, String text) {
  /** The folder of the operator's packs. */
  public static Path folder(Home home) {
    return home.folder().resolve("rules");
  }

  /** The operator's packs, in the order of their names, which is the order in which they apply. */
  public static List<Pack> installed(Home home) {
    Path folder = folder(home);
    if (!Files.exists(folder)) {
      return List.of();
    }
    try (Stream<Path> files = Files.list(folder)) {
      return files
          .filter(file -> file.getFileName().toString().matches("(?i)[^.].*\\.ya?ml"))
          .sorted()
          .map(Pack::read)
          .toList();
    } catch (IOException e) {
      throw new Misuse("Cannot list " + folder + ". It must be a readable folder.", e);
    }
  }

  public static Pack read(Path file) {
    try {
      return new Pack(file.getFileName().toString(), Files.readString(file));
    } catch (IOException e) {
      throw new Misuse("Cannot read " + file + ". It must be readable, and saved as UTF-8.", e);
    }
  }

  /** The packs that come with Lazaret. */
  public static List<Pack> bundled() {
    return resource("index.txt")
        .lines()
        .map(name -> new Pack("bundled/" + name, resource(name)))
        .toList();
  }

  private static String resource(String name) {
    try (InputStream in = Pack.class.getResourceAsStream("/rules/" + name)) {
      return new String(Objects.requireNonNull(in, name).readAllBytes(), StandardCharsets.UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
