package dev.lazaret.intake;

import dev.lazaret.document.Reason;
import dev.lazaret.error.UsageException;
import java.io.IOException;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Turns the command line's arguments into sources, in their order. */
public final class LocalSources {
  private static final Pattern URL = Pattern.compile("\\s*[A-Za-z][A-Za-z0-9+.-]*://");
  private static final Reason NOT_A_FILE =
      new Reason(
          "not-a-file",
          "This is a symbolic link or a special file, which is not opened inside a folder. Name it on the command line.");
  private static final Reason UNLISTED =
      new Reason("unreadable", "The folder cannot be listed. Check its permissions.");

  private LocalSources() {}

  /** A folder stands for its files at any depth, by name; {@code note} hears what is left out. */
  public static List<LocalSource> of(List<String> arguments, Consumer<String> note) {
    if (Collections.frequency(arguments, "-") > 1) {
      throw new UsageException("Standard input can be read once. Name '-' only once.");
    }
    List<LocalSource> sources = new ArrayList<>();
    for (String argument : arguments) {
      if (argument.equals("-")) {
        sources.add(new LocalSource.StandardInput("stdin"));
      } else if (URL.matcher(argument).lookingAt()) {
        sources.add(new LocalSource.Url(argument.strip()));
      } else {
        addPath(path(argument), sources, note);
      }
    }
    return sources;
  }

  private static Path path(String argument) {
    try {
      if (!argument.isEmpty()) {
        return Path.of(argument);
      }
    } catch (InvalidPathException e) {
      throw new UsageException(
          "'" + argument + "' is not a path in this locale. Set LANG=C.UTF-8.", e);
    }
    throw new UsageException(
        "A source is empty. Name a file, a folder, a URL, or '-' for standard input.");
  }

  private static void addPath(Path path, List<LocalSource> sources, Consumer<String> note) {
    if (!Files.isDirectory(path)) {
      sources.add(new LocalSource.File(path, String.valueOf(path.getFileName())));
      return;
    }
    int before = sources.size();
    addFolder(path, path, sources, note);
    if (sources.size() == before) {
      note.accept("The folder " + path + " holds no files.");
    }
  }

  private static void addFolder(
      Path root, Path folder, List<LocalSource> sources, Consumer<String> note) {
    List<Path> entries;
    try (Stream<Path> listing = Files.list(folder)) {
      entries = listing.sorted().toList();
    } catch (IOException e) {
      sources.add(new LocalSource.Skipped(String.valueOf(folder.getFileName()), UNLISTED));
      return;
    }
    for (Path entry : entries) {
      String name = root.relativize(entry).toString();
      if (entry.getFileName().toString().startsWith(".")) {
        note.accept("Left out " + entry + ", whose name starts with a dot.");
      } else if (Files.isDirectory(entry, LinkOption.NOFOLLOW_LINKS)) {
        addFolder(root, entry, sources, note);
      } else if (Files.isRegularFile(entry, LinkOption.NOFOLLOW_LINKS)) {
        sources.add(new LocalSource.File(entry, name));
      } else {
        sources.add(new LocalSource.Skipped(name, NOT_A_FILE));
      }
    }
  }
}
