package dev.lazaret.sandbox;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Holds sandboxes to their memory and process limits, from outside. */
interface Limiter extends AutoCloseable {
  /** Uses cgroups where the settings and the machine allow it, and the watchdog elsewhere. */
  static Limiter open(SandboxSettings settings, long memoryBytes) {
    Optional<Limiter> cgroups = settings.cgroups() ? Cgroups.open(memoryBytes) : Optional.empty();
    return cgroups.orElseGet(() -> new Watchdog(memoryBytes));
  }

  /** The value of {@code checks.limits}. */
  String tier();

  /** Creates the limit for a sandbox that is about to start. */
  Limit create() throws IOException;

  @Override
  void close();

  interface Limit extends AutoCloseable {
    /** The cgroup files that the sandbox's first process writes itself into. */
    default List<Path> memberships() {
      return List.of();
    }

    /** Binds the limit to a running sandbox, and throws if it could not be enforced. */
    default void attach(ProcessHandle sandbox) throws IOException {}

    /** Starts enforcing the limit, before the sandbox gets its first document. */
    default void watch(Runnable kill) {}

    boolean memoryExceeded();

    /** Releases the limit, after the sandbox's last process has ended. */
    @Override
    void close();
  }
}
