package dev.lazaret.sandbox;

import dev.lazaret.settings.Home;
import dev.lazaret.wire.Allowance;
import dev.lazaret.wire.Job;
import dev.lazaret.wire.OutsideBytes;
import dev.lazaret.wire.PageResources;
import dev.lazaret.wire.ReadOptions;
import dev.lazaret.wire.Reply;
import dev.lazaret.worker.Readings;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** Runs the workers of the test code, and reads their answers as one line. */
final class Orders {
  static final SandboxFactory.Usage NONE_AHEAD = SandboxFactory.Usage.call(0, false);

  static final Cache CACHE = new Cache(Home.fromEnvironment().cache());

  private Orders() {}

  static SandboxSettings settings(boolean restore, boolean cgroups) {
    return new SandboxSettings(2, 2, 512, 12, null, null, restore, cgroups);
  }

  /** The real worker's jars, and one more with this class of the tests. */
  static WorkerProgram program(Class<?> main) {
    try {
      Path jar = Files.createTempDirectory("worker").resolve("lazaret-test.jar");
      jar.getParent().toFile().deleteOnExit();
      jar.toFile().deleteOnExit();
      try (var out = new ZipOutputStream(Files.newOutputStream(jar))) {
        for (Class<?> type : main.getNestMembers()) {
          var entry = new ZipEntry(type.getName().replace('.', '/') + ".class");
          entry.setTime(0);
          out.putNextEntry(entry);
          try (var in = main.getResourceAsStream("/" + entry.getName())) {
            in.transferTo(out);
          }
        }
      }
      var jars = new ArrayList<>(WorkerJars.bundled());
      jars.add(jar.toUri().toURL());
      return new WorkerProgram(main.getName(), jars);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static GvisorLauncher gvisor(Class<?> main, SandboxSettings settings) {
    return new GvisorLauncher(program(main), settings, CACHE, System.err::println);
  }

  static Job job(String url, long millis) {
    return new Job("order", null, url, ReadOptions.DEFAULT, new Allowance(1, 1, 1, millis));
  }

  static OutsideBytes bytes(String text) {
    return OutsideBytes.of(text.getBytes(StandardCharsets.UTF_8));
  }

  static Sandboxes.Run run(Sandboxes sandboxes, String order, String key) {
    return sandboxes.read(job(null, 60_000), bytes(order), PageResources.NONE, key);
  }

  static String give(Sandboxes sandboxes, String order, String key) {
    return answer(run(sandboxes, order, key));
  }

  /** The reply's text, or its failure's code. */
  static String answer(Sandboxes.Run run) {
    return run.reply() instanceof Reply.Failed failed
        ? failed.failure().code()
        : Readings.text((Reply.Reading) run.reply());
  }

  /** The cgroups that the process has made and not removed. */
  static List<Path> cgroupsOf(long pid) throws IOException {
    List<Path> groups = new ArrayList<>();
    for (CgroupTree tree : CgroupTree.ofThisProcess().stream().toList()) {
      for (Path parent : tree.folders().values()) {
        try (Stream<Path> all = Files.list(parent)) {
          all.filter(path -> path.getFileName().toString().startsWith("lazaret-" + pid + "-"))
              .forEach(groups::add);
        }
      }
    }
    return groups;
  }
}
