package dev.lazaret.sandbox;

import dev.lazaret.settings.Settings;
import dev.lazaret.wire.Coded;
import java.util.function.Consumer;

/** Opens the sandboxes that a command or a service reads documents in. */
public final class SandboxFactory {
  public enum Kind implements Coded {
    GVISOR,
    /** A plain child process, for development. It confines nothing. */
    NONE
  }

  /**
   * What the caller will do, which decides how many sandboxes are started ahead.
   *
   * @param service a long-running caller, for which spares are always kept
   * @param documents how many documents a short call expects; more are fine
   * @param reuse whether those documents share a reuse key
   */
  public record Usage(boolean service, int documents, boolean reuse) {
    public static final Usage SERVICE = new Usage(true, 0, false);

    public static Usage call(int documents, boolean reuse) {
      return new Usage(false, documents, reuse);
    }
  }

  private SandboxFactory() {}

  /**
   * Returns at once, and starts the first sandboxes in the background.
   *
   * @param progress told of slow set-up steps, from any thread
   */
  public static Sandboxes open(
      Settings settings, Kind kind, Usage usage, Consumer<String> progress) {
    SandboxSettings section = SandboxSettings.from(settings);
    WorkerProgram program = WorkerProgram.standard();
    var cache = new Cache(settings.home().cache());
    return switch (kind) {
      case GVISOR ->
          new BrowserRouter(new GvisorLauncher(program, section, cache, progress), section, usage);
      case NONE -> new WorkerPool(new UnconfinedLauncher(program, section, cache), section, usage);
    };
  }
}
