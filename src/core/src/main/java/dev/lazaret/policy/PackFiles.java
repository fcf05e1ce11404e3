package dev.lazaret.policy;

import dev.lazaret.error.UsageException;
import dev.lazaret.injection.InjectionSettings;
import dev.lazaret.injection.LabelledText;
import dev.lazaret.injection.Models;
import dev.lazaret.injection.Neutraliser;
import dev.lazaret.injection.Pack;
import dev.lazaret.settings.Home;
import dev.lazaret.settings.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Reads the operator's rule packs from Lazaret's home. */
public final class PackFiles {
  private PackFiles() {}

  /** The folder of the operator's packs. */
  public static Path folder(Home home) {
    return home.folder().resolve("rules");
  }

  /** The folder of this node's copies of the packs that were published in the console. */
  public static Path publishedFolder(Home home) {
    return home.folder().resolve("published-rules");
  }

  /** The operator's packs in the order in which they apply: files, then published, each by name. */
  public static List<Pack> installed(Home home) {
    return Stream.concat(
            in(folder(home)).stream(),
            in(publishedFolder(home)).stream()
                .map(copy -> new Pack(Pack.PUBLISHED + copy.name(), copy.text())))
        .toList();
  }

  /** Loads the rules without their models, which is enough to check the packs. */
  public static Neutraliser load(Settings settings) {
    return load(settings, List.of(), Models.NONE);
  }

  /** Loads the rules with each draft in place of the pack that has its name. */
  public static Neutraliser load(Settings settings, List<Pack> drafts, Models models) {
    var packs =
        new TreeMap<String, Pack>(
            Comparator.comparing((String name) -> name.startsWith(Pack.PUBLISHED))
                .thenComparing(Comparator.naturalOrder()));
    Stream.concat(installed(settings.home()).stream(), drafts.stream())
        .forEach(pack -> packs.put(pack.name(), pack));
    return Neutraliser.of(List.copyOf(packs.values()), injectionSettings(settings), models);
  }

  public static InjectionSettings injectionSettings(Settings settings) {
    return settings.section("injection", InjectionSettings.class, InjectionSettings.DEFAULT);
  }

  private static List<Pack> in(Path folder) {
    if (!Files.exists(folder)) {
      return List.of();
    }
    try (Stream<Path> files = Files.list(folder)) {
      return files
          .filter(file -> file.getFileName().toString().matches("(?i)[^.].*\\.ya?ml"))
          .sorted()
          .map(PackFiles::read)
          .toList();
    } catch (IOException e) {
      throw new UsageException("Cannot list " + folder + ". It must be a readable folder.", e);
    }
  }

  public static Pack read(Path file) {
    return new Pack(file.getFileName().toString(), text(file));
  }

  /** Reads texts that the operator has labelled, to measure rules on. */
  public static List<LabelledText> labelledTexts(Path file) {
    return LabelledText.parse(file.getFileName().toString(), text(file).lines().toList());
  }

  private static String text(Path file) {
    try {
      return Files.readString(file);
    } catch (IOException e) {
      throw new UsageException(
          "Cannot read " + file + ". It must be readable, and saved as UTF-8.", e);
    }
  }
}
