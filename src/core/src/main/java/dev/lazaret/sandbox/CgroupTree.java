package dev.lazaret.sandbox;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The folders of this process's own cgroup. Sandboxes are placed beneath it, so the host's limits
 * apply to them too.
 *
 * @param unified version 2, in which all controllers share a folder
 * @param folders by controller
 */
record CgroupTree(boolean unified, Map<String, Path> folders) {
  private static final List<String> CONTROLLERS = List.of("memory", "pids", "cpu");

  /**
   * The host moves into this child, since in version 2 a cgroup with processes cannot limit
   * children.
   */
  private static final String HOST_LEAF = "lazaret-host";

  static Optional<CgroupTree> ofThisProcess() throws IOException {
    return find(
        Files.readAllLines(Path.of("/proc/self/cgroup")),
        Files.readAllLines(Path.of("/proc/self/mountinfo")),
        ProcessHandle.current().pid());
  }

  /** Returns nothing unless our children can use both the memory and the pids controller. */
  static Optional<CgroupTree> find(List<String> memberships, List<String> mounts, long pid)
      throws IOException {
    Map<String, Path> folders = new LinkedHashMap<>();
    for (String controller : CONTROLLERS) {
      folder(controller, memberships, mounts).ifPresent(path -> folders.put(controller, path));
    }
    boolean unified = !folders.containsKey("memory");
    if (unified) {
      folders.clear();
      Optional<Path> own = folder("", memberships, mounts);
      if (own.isPresent()) {
        Path parent = own.get().endsWith(HOST_LEAF) ? own.get().resolveSibling("") : own.get();
        enableControllers(parent, pid).forEach(controller -> folders.put(controller, parent));
      }
    }
    return folders.containsKey("memory") && folders.containsKey("pids")
        ? Optional.of(new CgroupTree(unified, folders))
        : Optional.empty();
  }

  /** The controller is "" for version 2. */
  private static Optional<Path> folder(
      String controller, List<String> memberships, List<String> mounts) {
    for (String membership : memberships) {
      // id:controllers:path
      String[] own = membership.split(":", 3);
      if (!Arrays.asList(own[1].split(",", -1)).contains(controller)) {
        continue;
      }
      for (String mount : mounts) {
        // id parent device root mount-point ... - type source options
        List<String> fields = List.of(mount.split(" "));
        String type = fields.get(fields.indexOf("-") + 1);
        List<String> options = List.of(fields.get(fields.size() - 1).split(","));
        Path root = Path.of(fields.get(3));
        boolean matches =
            controller.isEmpty()
                ? type.equals("cgroup2")
                : type.equals("cgroup") && options.contains(controller);
        if (matches && Path.of(own[2]).startsWith(root)) {
          return Optional.of(Path.of(fields.get(4)).resolve(root.relativize(Path.of(own[2]))));
        }
      }
    }
    return Optional.empty();
  }

  /** Rearranges only a cgroup that is ours alone, as a service's or a container's is. */
  private static List<String> enableControllers(Path parent, long pid) throws IOException {
    Path enabled = parent.resolve("cgroup.subtree_control");
    List<String> offered = words(parent.resolve("cgroup.controllers"));
    List<String> wanted = CONTROLLERS.stream().filter(offered::contains).toList();
    if (wanted.contains("memory")
        && Files.isWritable(enabled)
        && words(parent.resolve("cgroup.procs")).equals(List.of(Long.toString(pid)))) {
      Path leaf = Files.createDirectories(parent.resolve(HOST_LEAF));
      Files.writeString(leaf.resolve("cgroup.procs"), Long.toString(pid));
      Files.writeString(enabled, "+" + String.join(" +", wanted));
      return wanted;
    }
    return wanted.stream().filter(words(enabled)::contains).toList();
  }

  private static List<String> words(Path file) throws IOException {
    return List.of(Files.readString(file).strip().split("\\s+"));
  }
}
