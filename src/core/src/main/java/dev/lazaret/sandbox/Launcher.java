package dev.lazaret.sandbox;

/** Starts workers that have seen no outside byte. Safe for many threads. */
interface Launcher extends AutoCloseable {
  /**
   * Starts a worker and returns it once it has answered the greeting.
   *
   * @throws dev.lazaret.error.UnavailableException with the cause and the remedy
   */
  Worker launch();

  String kind();

  String limits();

  /** Ends whatever is still starting. */
  @Override
  void close();
}
