package dev.lazaret.sandbox;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** Holds sandboxes to their memory and process limits, from outside. */
interface Limiter extends AutoCloseable {
  /** The value of {@code checks.limits}. */
  String tier();

  /** The limit for one sandbox that is about to start. */
  Limit create() throws IOException;

  @Override
  default void close() {}

  interface Limit extends AutoCloseable {
    /** The cgroup files that the sandbox's first process writes itself into. */
    List<Path> memberships();

    /** Called once the sandbox runs. It fails if the limit could not be kept. */
    default void attach(ProcessHandle sandbox) throws IOException {}

    /** Called before the sandbox's first document. */
    default void watch(Runnable kill) {}

    boolean memoryExceeded();

    /** Called after the sandbox's last process has ended. */
    @Override
    void close();
  }
}
