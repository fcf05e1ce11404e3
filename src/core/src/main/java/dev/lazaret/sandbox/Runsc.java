package dev.lazaret.sandbox;

import com.sun.security.auth.module.UnixSystem;
import dev.lazaret.error.UnavailableException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * gVisor's runsc, and the flags that we give it.
 *
 * @param help what it says of its version and flags, which differ from build to build
 * @param root whether we run as root; otherwise runsc gets a user namespace
 */
record Runsc(Path program, String help, boolean root) {
  static Runsc at(Path program, Cache cache) throws IOException {
    if (!Files.isRegularFile(program) || !Files.isExecutable(program)) {
      throw new UnavailableException(
          program + " is not a program. Correct or remove sandbox.runsc in the settings.");
    }
    Path help =
        cache.obtain(
            cache.path("runsc-help", Cache.stamp(program)),
            file -> Files.writeString(file, describe(program.toString())));
    return new Runsc(program, Files.readString(help), new UnixSystem().getUid() == 0);
  }

  private static String describe(String program) throws IOException {
    return Programs.run(List.of(program, "--version")).checked()
        + Programs.run(List.of(program, "flags")).output()
        + Programs.run(List.of(program, "help", "checkpoint")).output();
  }

  String version() {
    return help.lines().findFirst().orElse("").replace("runsc version ", "");
  }

  /**
   * Builds from before 2023 cannot start in a user namespace, but in a mode that refuses restore.
   */
  boolean restores() {
    return root || isRecent();
  }

  /** From 2023 or later, with the faster platform and file access. */
  boolean isRecent() {
    return has("directfs");
  }

  /** runsc with its flags, and then the arguments. */
  List<String> command(String... arguments) {
    List<String> command = new ArrayList<>();
    command.add(program.toString());
    // The private tmpfs that sandbox/enclose mounts.
    command.add("--root=/sys/fs/cgroup");
    // The sandbox gets a loopback of its own, and no other interface.
    command.add("--network=none");
    // We put runsc in a cgroup ourselves, where we can.
    command.add("--ignore-cgroups");
    // Neither needs a device. KVM is slow or hangs inside virtual machines.
    command.add(help.contains("systrap") ? "--platform=systrap" : "--platform=ptrace");
    // Nothing changes a mounted file, so gVisor may cache what it has looked up.
    command.add("--file-access-mounts=exclusive");
    if (has("overlay2")) {
      // The default overlay keeps a file inside the root, which all sandboxes share.
      command.add("--overlay2=none");
    }
    if (has("directfs")) {
      // Off, gVisor's kernel runs as nobody and can open no file. That takes a second user id,
      // which only root can map.
      command.add("--directfs=" + !root);
    } else if (!root) {
      command.add("--rootless");
    }
    command.addAll(List.of(arguments));
    return command;
  }

  /** Saves a sandbox in the form that restores fastest. */
  List<String> checkpoint(Path image, String id) {
    List<String> command = command("checkpoint", "--image-path=" + image);
    if (has("compression")) {
      command.add("--compression=none");
    }
    if (has("exclude-committed-zero-pages")) {
      command.add("--exclude-committed-zero-pages");
    }
    command.add(id);
    return command;
  }

  private boolean has(String flag) {
    return help.contains("  -" + flag);
  }
}
