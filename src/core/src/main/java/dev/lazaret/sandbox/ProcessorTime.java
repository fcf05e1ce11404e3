package dev.lazaret.sandbox;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.stream.Stream;

/** What the host's kernel has counted for a process and all beneath it. It needs no cgroup. */
final class ProcessorTime {
  /** Linux reports in hundredths of a second, whatever its own tick is. */
  private static final long TICK_MILLIS = 10;

  private ProcessorTime() {}

  static Duration of(Process process) {
    // Parents come first, so a child that is reaped meanwhile is never counted twice.
    return Stream.concat(Stream.of(process.toHandle()), process.descendants())
        .map(ProcessorTime::withEndedChildren)
        .reduce(Duration.ZERO, Duration::plus);
  }

  private static Duration withEndedChildren(ProcessHandle process) {
    try {
      String stat =
          Files.readString(Path.of("/proc/" + process.pid(), "stat"), StandardCharsets.ISO_8859_1);
      // After the name come the state and ten numbers, then utime, stime, cutime and cstime.
      long ticks =
          Stream.of(stat.substring(stat.lastIndexOf(')') + 2).split(" "))
              .skip(11)
              .limit(4)
              .mapToLong(Long::parseLong)
              .sum();
      return Duration.ofMillis(ticks * TICK_MILLIS);
    } catch (IOException | IndexOutOfBoundsException endedOrNotLinux) {
      return process.info().totalCpuDuration().orElse(Duration.ZERO);
    }
  }
}
