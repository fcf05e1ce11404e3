package dev.lazaret.injection;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/**
 * The YAML text of a rule pack.
 *
 * @param name what messages call it, usually its file's name
 */
public record Pack(String name, String text) {
  public static final String PUBLISHED = "published/";

  /** The pack that the console calls by the given name, without the words of its exceptions. */
  public static Pack published(String name, String text) {
    return new Pack(PUBLISHED + name + ".yaml", PassageDigests.inPlaceOfTexts(text));
  }

  /** The console's name for a pack, if it was published there. */
  public static Optional<String> publishedName(String name) {
    return Optional.of(name)
        .filter(all -> all.startsWith(PUBLISHED))
        .map(all -> all.substring(PUBLISHED.length(), all.lastIndexOf('.')));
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
