package dev.lazaret.injection;

import dev.lazaret.settings.Home;
import dev.lazaret.settings.Misuse;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * The YAML text of a rule pack.
 *
 * @param name what messages call it, usually its file's name
 */
public record Pack(String name, String text) {
  private static final String PUBLISHED = "published/";

  /** The folder of the operator's packs. */
  public static Path folder(Home home) {
    return home.folder().resolve("rules");
  }

  /** The folder of this node's copies of the packs that were published in the console. */
  public static Path publishedFolder(Home home) {
    return home.folder().resolve("published-rules");
  }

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

  /** The operator's packs in the order in which they apply: files, then published, each by name. */
  public static List<Pack> installed(Home home) {
    return Stream.concat(
            in(folder(home)).stream(),
            in(publishedFolder(home)).stream()
                .map(copy -> new Pack(PUBLISHED + copy.name(), copy.text())))
        .toList();
  }

  /** The same with drafts, each in place of the pack of its name. */
  public static List<Pack> installedWith(Home home, List<Pack> drafts) {
    var packs =
        new TreeMap<String, Pack>(
            Comparator.comparing((String name) -> name.startsWith(PUBLISHED))
                .thenComparing(Comparator.naturalOrder()));
    Stream.concat(installed(home).stream(), drafts.stream())
        .forEach(pack -> packs.put(pack.name(), pack));
    return List.copyOf(packs.values());
  }

  private static List<Pack> in(Path folder) {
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
