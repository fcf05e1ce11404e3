package dev.lazaret.intake.folder;

import dev.lazaret.document.Arrival;
import dev.lazaret.document.Channel;
import dev.lazaret.document.Context;
import dev.lazaret.document.Document;
import dev.lazaret.document.Fence;
import dev.lazaret.document.Reason;
import dev.lazaret.intake.Arrivals;
import dev.lazaret.intake.Inlet;
import dev.lazaret.intake.Trouble;
import dev.lazaret.intake.WholeFiles;
import dev.lazaret.json.Json;
import dev.lazaret.pipeline.Reasons;
import dev.lazaret.settings.Limits;
import dev.lazaret.wire.Failure;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The finished files of one watched folder. It only ever reads there. */
final class FolderInlet implements Inlet {
  private static final Context READER = Context.local("folder");
  private static final Reason NOT_A_FILE =
      new Reason(
          "not-a-file",
          "This is a symbolic link, a pipe or a device, and is not opened. Put the file itself in the folder.");

  private final String name;
  private final FolderSettings.Watched watched;
  private final Tree tree;
  private final @Nullable Path results;
  private final Receipts receipts;
  private final Duration settle;
  private final Limits limits;

  /** By stamp. Our own clock counts, since a file server's may be off by any amount. */
  private final Map<String, Long> firstSeenNanos = new HashMap<>();

  FolderInlet(
      String name,
      FolderSettings.Watched watched,
      Tree tree,
      @Nullable Path results,
      Receipts receipts,
      Duration settle,
      Limits limits) {
    this.name = name;
    this.watched = watched;
    this.tree = tree;
    this.results = results;
    this.receipts = receipts;
    this.settle = settle;
    this.limits = limits;
  }

  @Override
  public List<Inlet.Item> waiting(Consumer<Trouble> partial) {
    List<Tree.Version> files = list(partial);
    Set<String> names =
        files.stream().map(version -> version.file().toString()).collect(Collectors.toSet());
    List<Tree.Version> finished =
        files.stream()
            .filter(
                version ->
                    !receipts.has(version.stamp())
                        && isAtRest(version)
                        && isMarkedDone(version, names))
            .toList();
    Set<Path> open = finished.isEmpty() ? Set.of() : OpenFiles.beingWritten(tree.root());
    return finished.stream()
        .filter(version -> !open.contains(version.file()))
        .<Inlet.Item>map(Dropped::new)
        .toList();
  }

  private List<Tree.Version> list(Consumer<Trouble> partial) {
    try {
      var whole = new AtomicBoolean(true);
      List<Tree.Version> files = tree.list(() -> whole.set(false));
      Set<String> stamps = files.stream().map(Tree.Version::stamp).collect(Collectors.toSet());
      firstSeenNanos.keySet().retainAll(stamps);
      if (whole.get()) {
        receipts.keepOnly(stamps);
      } else {
        partial.accept(
            Trouble.ofOneItem(
                "unreadable",
                "Part of " + tree.root() + " cannot be listed. Check its permissions."));
      }
      return files;
    } catch (IOException e) {
      throw Trouble.general(
          "unreadable", "Cannot list " + tree.root() + ". Check that it is mounted and readable.");
    }
  }

  private boolean isAtRest(Tree.Version version) {
    long now = System.nanoTime();
    return now - firstSeenNanos.computeIfAbsent(version.stamp(), stamp -> now) >= settle.toNanos();
  }

  private boolean isMarkedDone(Tree.Version version, Set<String> names) {
    return watched.doneSuffix() == null || names.contains(version.file() + watched.doneSuffix());
  }

  @Override
  public void rest() {}

  private final class Dropped implements Inlet.Item {
    private final Tree.Version version;
    private final String shownName;

    Dropped(Tree.Version version) {
      this.version = version;
      shownName = tree.root().relativize(version.file()).toString();
    }

    @Override
    public String id() {
      return version.stamp();
    }

    @Override
    public Optional<Arrival> take() {
      if (!version.regular() || version.size() > limits.bytes()) {
        return Optional.of(
            refused(version.regular() ? Reasons.of(Failure.TOO_LARGE, limits) : NOT_A_FILE));
      }
      try {
        if (!isUnchanged()) {
          return Optional.empty();
        }
        try (InputStream in = tree.open(version.file())) {
          Arrival arrival = Arrivals.read(Channel.FOLDER, shownName, in, READER, limits);
          return isUnchanged()
              ? Optional.of(keyed(arrival, arrival.content().sha256()))
              : Optional.empty();
        }
      } catch (IOException e) {
        throw Trouble.ofOneItem(
            "unreadable", "A file in " + tree.root() + " cannot be read. Check its permissions.");
      }
    }

    private boolean isUnchanged() throws IOException {
      return Tree.version(version.file()).filter(version::equals).isPresent();
    }

    @Override
    public Arrival refused(Reason why) {
      return keyed(Arrival.refused(Channel.FOLDER, shownName, READER, why), version.stamp());
    }

    /** By place and content, so that a file that is only touched or copied again is no new one. */
    private Arrival keyed(Arrival arrival, String content) {
      return arrival.withKey(
          "folder\n"
              + name
              + "\n"
              + tree.root().toUri().relativize(version.file().toUri())
              + "\n"
              + content);
    }

    /**
     * A result is named by its id: a file's own name is outside text, and an agent may list these.
     */
    @Override
    public void settle(Document document) {
      try {
        if (results != null) {
          boolean markdown = "markdown".equals(watched.format());
          WholeFiles.write(
              results.resolve(document.id() + (markdown ? ".md" : ".json")),
              markdown ? Fence.render(document) : Json.write(document) + "\n");
        }
        receipts.add(version.stamp());
      } catch (IOException e) {
        throw Trouble.general(
            "unwritable",
            "Cannot write a result or its receipt. Check the disks and permissions of the results folder and the home.");
      }
    }
  }
}
