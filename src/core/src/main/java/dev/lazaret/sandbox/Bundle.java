package dev.lazaret.sandbox;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import dev.lazaret.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * An OCI bundle: the spec, with our own jars beside it.
 *
 * @param root the root file system that the spec names
 */
record Bundle(Path folder, Path root) {
  /** Nobody reads a sandbox's log. */
  private static final String NO_LOG = "-Dorg.slf4j.simpleLogger.defaultLogLevel=off";

  static Bundle obtain(Cache cache, WorkerProgram program, SandboxSettings settings)
      throws IOException {
    List<Path> jars = WorkerJars.unpack(program.jars(), cache);
    Path root =
        RootFileSystem.obtain(cache, jars.stream().filter(jar -> !WorkerJars.isOurs(jar)).toList());
    List<Path> classPath = jars.stream().map(Bundle::inSandbox).map(ClassArchive::fromTmp).toList();
    List<String> command =
        program.command(
            RootFileSystem.JDK, classPath, settings, List.of(NO_LOG, ClassArchive.using()));
    String template = Resources.text("oci-spec.yaml");
    Path folder = cache.path("bundles", template, root, command, jars);
    cache.obtain(
        folder,
        partial -> {
          Path worker = Files.createDirectories(partial.resolve("worker"));
          for (Path jar : jars.stream().filter(WorkerJars::isOurs).toList()) {
            Files.copy(jar, worker.resolve(jar.getFileName()));
          }
          List<String> saving = List.of(NO_LOG, ClassArchive.saving());
          ClassArchive.save(
              program.command(RootFileSystem.JAVA_HOME, classPath, settings, saving),
              partial,
              root);
          RootFileSystem.openToAll(worker);
          var spec = (ObjectNode) new YAMLMapper().readTree(template);
          spec.withObjectProperty("root").put("path", root.toString());
          command.forEach(spec.withObjectProperty("process").putArray("args")::add);
          mount(spec.withArrayProperty("mounts"), folder.resolve("worker"), RootFileSystem.WORKER);
          Files.writeString(partial.resolve("config.json"), Json.write(spec));
        });
    return new Bundle(folder, root);
  }

  private static Path inSandbox(Path jar) {
    return (WorkerJars.isOurs(jar) ? RootFileSystem.WORKER : RootFileSystem.LIBRARIES)
        .resolve(jar.getFileName());
  }

  private static void mount(ArrayNode mounts, Path source, Path destination) {
    ObjectNode mount =
        mounts
            .addObject()
            .put("destination", destination.toString())
            .put("type", "bind")
            .put("source", source.toString());
    List.of("bind", "ro", "nosuid", "nodev").forEach(mount.putArray("options")::add);
  }
}
