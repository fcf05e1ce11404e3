package dev.lazaret.sandbox;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Puts each sandbox in a cgroup of its own, so that the kernel enforces its limits. */
final class Cgroups implements Limiter {
  /** gVisor takes about 60 host threads for a JVM, and more on a machine with many cores. */
  private static final int MAX_TASKS = 1024;

  /**
   * A sandbox gets two cores: one for the reader, and one for gVisor, the compiler or Tesseract.
   */
  private static final String CPU_MICROSECONDS_PER_100_MS = "200000";

  private static final Pattern NAME = Pattern.compile("lazaret-(\\d+)-\\d+-\\d+");
  private static final Pattern KILLS = Pattern.compile("^oom_kill [1-9]", Pattern.MULTILINE);
  private static final AtomicLong NUMBERS = new AtomicLong();

  /** This script removes our cgroups when its input closes, which happens when the host dies. */
  private static final String CLEANER =
      """
      read -r _
      for try in 1 2 3 4 5 6 7 8 9 10; do
        left=
        for prefix; do
          for group in "$prefix"*; do [ ! -d "$group" ] || rmdir "$group" || left=1; done
        done
        [ "$left" ] || exit 0
        sleep 0.5
      done
      """;

  private final CgroupTree tree;
  private final long memoryBytes;
  private final String prefix =
      "lazaret-" + ProcessHandle.current().pid() + "-" + NUMBERS.incrementAndGet() + "-";
  private final Process cleaner;

  private Cgroups(CgroupTree tree, long memoryBytes) throws IOException {
    this.tree = tree;
    this.memoryBytes = memoryBytes;
    List<String> command = new ArrayList<>(List.of("setsid", "sh", "-c", CLEANER, "cleaner"));
    parents().forEach(parent -> command.add(parent.resolve(prefix).toString()));
    cleaner =
        new ProcessBuilder(command)
            .redirectOutput(ProcessBuilder.Redirect.DISCARD)
            .redirectError(ProcessBuilder.Redirect.DISCARD)
            .start();
  }

  /** Returns nothing if this process may not create cgroups. */
  static Optional<Limiter> open(long memoryBytes) {
    try {
      Optional<CgroupTree> tree = CgroupTree.ofThisProcess();
      if (tree.isEmpty() || !tree.get().folders().values().stream().allMatch(Files::isWritable)) {
        return Optional.empty();
      }
      var cgroups = new Cgroups(tree.get(), memoryBytes);
      cgroups.sweep();
      return Optional.of(cgroups);
    } catch (IOException e) {
      return Optional.empty();
    }
  }

  /** Removes the cgroups that dead hosts left behind. The kernel refuses to remove one in use. */
  private void sweep() {
    for (Path parent : parents()) {
      for (File group : Objects.requireNonNullElse(parent.toFile().listFiles(), new File[0])) {
        Matcher name = NAME.matcher(group.getName());
        if (name.matches() && ProcessHandle.of(Long.parseLong(name.group(1))).isEmpty()) {
          group.delete();
        }
      }
    }
  }

  private List<Path> parents() {
    return tree.folders().values().stream().distinct().toList();
  }

  @Override
  public String tier() {
    return "cgroup";
  }

  @Override
  public Limit create() throws IOException {
    var group = new Group(prefix + NUMBERS.incrementAndGet());
    try {
      for (Path parent : parents()) {
        Files.createDirectory(parent.resolve(group.name));
      }
      for (Map.Entry<String, Path> controller : tree.folders().entrySet()) {
        setLimits(controller.getKey(), controller.getValue().resolve(group.name));
      }
      return group;
    } catch (IOException e) {
      group.close();
      throw e;
    }
  }

  private void setLimits(String controller, Path group) throws IOException {
    boolean unified = tree.unified();
    String bytes = Long.toString(memoryBytes);
    switch (controller) {
      case "memory" -> {
        Files.writeString(group.resolve(unified ? "memory.max" : "memory.limit_in_bytes"), bytes);
        // Swap is turned off, because it would stretch the limit and put documents on a disk.
        setWherePossible(
            group.resolve(unified ? "memory.swap.max" : "memory.memsw.limit_in_bytes"),
            unified ? "0" : bytes);
      }
      case "pids" -> Files.writeString(group.resolve("pids.max"), Integer.toString(MAX_TASKS));
      default ->
          setWherePossible(
              group.resolve(unified ? "cpu.max" : "cpu.cfs_quota_us"), CPU_MICROSECONDS_PER_100_MS);
    }
  }

  /** A kernel may lack the file, and version 1 refuses a quota above that of the host itself. */
  private static boolean setWherePossible(Path file, String value) {
    try {
      Files.writeString(file, value);
      return true;
    } catch (IOException e) {
      return false;
    }
  }

  @Override
  public void close() {
    cleaner.destroyForcibly().onExit().join();
  }

  private final class Group implements Limit {
    private final String name;

    Group(String name) {
      this.name = name;
    }

    @Override
    public List<Path> memberships() {
      // Moving one thread, as "tasks" does, spares the kernel a wait of some 20 ms.
      String file = tree.unified() ? "cgroup.procs" : "tasks";
      return parents().stream().map(parent -> parent.resolve(name).resolve(file)).toList();
    }

    @Override
    public boolean memoryExceeded() {
      Path group = Objects.requireNonNull(tree.folders().get("memory")).resolve(name);
      try {
        Path events = group.resolve(tree.unified() ? "memory.events" : "memory.oom_control");
        return KILLS.matcher(Files.readString(events)).find();
      } catch (IOException e) {
        return false;
      }
    }

    @Override
    public void close() {
      parents().forEach(parent -> parent.resolve(name).toFile().delete());
    }
  }
}
