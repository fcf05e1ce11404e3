package dev.lazaret.sandbox;

import java.io.InputStream;
import java.io.OutputStream;
import java.time.Duration;

/** A worker's process and whatever holds it. */
interface SandboxProcess extends AutoCloseable {
  InputStream fromWorker();

  OutputStream toWorker();

  /** Called before the first document, from which on the worker is not to be trusted. */
  default void watch() {}

  /** Stops the worker without waiting, which ends any read or write that is blocked on it. */
  void kill();

  /** All that its processes have used since it started. */
  Duration processorTime();

  /** Whether it was stopped for passing its memory limit. */
  boolean ranOutOfMemory();

  /** Kills it, waits until it is gone, and removes what was made for it. */
  @Override
  void close();
}
