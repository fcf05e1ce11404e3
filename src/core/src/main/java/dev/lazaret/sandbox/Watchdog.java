package dev.lazaret.sandbox;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Limits memory where there are no cgroups: it measures each sandbox from the host, and kills one
 * that is over, or that it cannot measure. The spec's rlimits bound processes and files.
 */
final class Watchdog implements Limiter {
  /** A sandbox can take about 200 MB more in this time. Most documents are done sooner. */
  private static final long PERIOD_MILLIS = 200;

  /** gVisor keeps all of a sandbox's memory, mapped or not, in this one file. */
  private static final String MEMORY_FILE = "/memfd:runsc-memory";

  private static final Pattern KERNEL_HEAP = Pattern.compile("RssAnon:\\s+(\\d+) kB");

  private final long memoryBytes;

  /** A measurement runs a program, which would hold up the shared timer. */
  private final ScheduledExecutorService timer =
      Executors.newSingleThreadScheduledExecutor(Threads.named("sandbox-watchdog"));

  Watchdog(long memoryBytes) {
    this.memoryBytes = memoryBytes;
  }

  @Override
  public String tier() {
    return "rlimit";
  }

  @Override
  public Limit create() {
    return new Watch();
  }

  @Override
  public void close() {
    timer.shutdown();
  }

  /** The entry in /proc for gVisor's memory file, if this process is gVisor's kernel. */
  private static Optional<Path> memoryFile(ProcessHandle process) {
    try (Stream<Path> files = Files.list(Path.of("/proc/" + process.pid() + "/fd"))) {
      return files.filter(Watchdog::isMemoryFile).findAny();
    } catch (IOException e) {
      return Optional.empty();
    }
  }

  private static boolean isMemoryFile(Path descriptor) {
    try {
      return Files.readSymbolicLink(descriptor).toString().startsWith(MEMORY_FILE);
    } catch (IOException e) {
      return false;
    }
  }

  private static long measure(Path memoryFile) throws IOException {
    // The file is sparse, and Java has no call for the blocks in use.
    String blocks = Programs.run(List.of("stat", "-Lc", "%b", memoryFile.toString())).checked();
    Matcher heap = KERNEL_HEAP.matcher(Files.readString(memoryFile.resolveSibling("../status")));
    return 512 * Long.parseLong(blocks.strip())
        + (heap.find() ? 1024 * Long.parseLong(heap.group(1)) : 0);
  }

  private final class Watch implements Limit {
    private volatile @Nullable Future<?> polling;
    private volatile @Nullable Path memoryFile;
    private volatile boolean exceeded;

    @Override
    public void attach(ProcessHandle sandbox) throws IOException {
      // Stub processes hold the file too, but are short-lived. The first match is gVisor's kernel.
      memoryFile =
          sandbox
              .descendants()
              .flatMap(process -> memoryFile(process).stream())
              .findFirst()
              .orElseThrow(() -> new IOException("the watchdog cannot see the sandbox's memory"));
    }

    @Override
    public void watch(Runnable kill) {
      polling =
          timer.scheduleWithFixedDelay(
              () -> check(kill), PERIOD_MILLIS, PERIOD_MILLIS, TimeUnit.MILLISECONDS);
    }

    private void check(Runnable kill) {
      Path file = memoryFile;
      try {
        if (file != null && measure(file) > memoryBytes) {
          exceeded = true;
          kill.run();
        }
      } catch (IOException | NumberFormatException e) {
        kill.run();
      }
    }

    @Override
    public boolean memoryExceeded() {
      return exceeded;
    }

    @Override
    public void close() {
      Future<?> running = polling;
      if (running != null) {
        running.cancel(false);
      }
    }
  }
}
