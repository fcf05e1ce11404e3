package dev.lazaret.sandbox;

import dev.lazaret.error.UnavailableException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Starts workers as plain child processes, for development. */
final class UnconfinedLauncher implements Launcher {
  /** Names a file for the workers' log, in which libraries quote documents, hidden text too. */
  private static final String LOG_VARIABLE = "LAZARET_WORKER_LOG";

  private final WorkerProgram program;
  private final SandboxSettings settings;
  private final Cache cache;
  private final Set<Child> children = ConcurrentHashMap.newKeySet();

  UnconfinedLauncher(WorkerProgram program, SandboxSettings settings, Cache cache) {
    this.cache = cache;
    this.program = program;
    this.settings = settings;
  }

  @Override
  public Worker launch() {
    try {
      List<Path> classPath = WorkerJars.unpack(program.jars(), cache);
      Optional<Path> browser = Browser.present(settings, cache);
      List<String> command =
          program.command(
              RootFileSystem.JAVA_HOME,
              classPath,
              settings,
              browser.map(WorkerProgram::browser).stream().toList());
      var builder = new ProcessBuilder(command).redirectError(log());
      browser.map(Browser::environment).ifPresent(builder.environment()::putAll);
      var child = new Child(builder.start());
      children.add(child);
      return Worker.greet(child, "boot");
    } catch (IOException e) {
      throw new UnavailableException(
          "The worker did not start. Name a file in " + LOG_VARIABLE + " to get its messages.", e);
    }
  }

  static ProcessBuilder.Redirect log() {
    String file = System.getenv(LOG_VARIABLE);
    return file == null || file.isBlank()
        ? ProcessBuilder.Redirect.DISCARD
        : ProcessBuilder.Redirect.appendTo(Path.of(file).toFile());
  }

  @Override
  public String kind() {
    return "none";
  }

  @Override
  public String limits() {
    return "none";
  }

  @Override
  public void close() {
    children.forEach(Child::close);
  }

  private final class Child extends SandboxProcess {
    Child(Process process) {
      super(process);
    }

    @Override
    void kill() {
      Programs.killTree(process);
    }

    @Override
    public void close() {
      kill();
      process.onExit().join();
      children.remove(this);
    }
  }
}
