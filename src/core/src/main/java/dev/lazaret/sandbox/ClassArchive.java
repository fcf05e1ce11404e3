package dev.lazaret.sandbox;

import dev.lazaret.wire.Frame;
import dev.lazaret.wire.FrameOutput;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * The worker's classes, parsed and verified, in a file that every sandbox maps. They then stay out
 * of the checkpoint, which each restore has to copy.
 */
final class ClassArchive {
  private static final String FILE = "classes.jsa";

  private ClassArchive() {}

  /**
   * Has the worker read its own samples on the host, and saves the classes that it loaded. The JVM
   * accepts an archive only under the class path that it was made with, so the bundle mirrors the
   * sandbox's folders, and both name their jars from {@code tmp}.
   *
   * @param command for the host's Java, with such a class path and {@link #saving}
   */
  static void save(List<String> command, Path bundle, Path root) throws IOException {
    Path libraries = RootFileSystem.LIBRARIES.getFileName();
    Files.createSymbolicLink(bundle.resolve(libraries), root.resolve(libraries));
    Path folder = Files.createDirectory(bundle.resolve("tmp"));
    var request = new ByteArrayOutputStream();
    new FrameOutput(request).number(Frame.REHEARSE, 1).flush();
    // A JVM that cannot save one starts without it, only more slowly.
    Programs.run(new ProcessBuilder(command).directory(folder.toFile()), request.toByteArray());
  }

  static String saving() {
    return "-XX:ArchiveClassesAtExit=" + fromTmp(RootFileSystem.WORKER.resolve(FILE));
  }

  static String using() {
    return "-XX:SharedArchiveFile=" + RootFileSystem.WORKER.resolve(FILE);
  }

  static Path fromTmp(Path inSandbox) {
    return Path.of("/tmp").relativize(inSandbox);
  }
}
