package dev.lazaret.pipeline;

import dev.lazaret.sandbox.WorkerJars;
import dev.lazaret.wire.Failure;
import dev.lazaret.wire.Removal;
import dev.lazaret.wire.RemovalRule;
import dev.lazaret.wire.Reply;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.slf4j.LoggerFactory;

/**
 * Logs the faults that a worker reports of itself. The worker may be lying, so only a line number
 * and the names of classes that exist reach the log.
 */
final class ReaderFaultLog {
  private static final Pattern PLACE =
      Pattern.compile(
          "(java(?:\\.\\w{1,40}){2,5}) at (dev\\.lazaret(?:\\.[\\w$]{1,60}){2,5}):\\d{1,4}");

  private static final int MAX_LINES = 3;

  private ReaderFaultLog() {}

  static void write(String document, Reply reply) {
    places(reply)
        .distinct()
        .limit(MAX_LINES)
        .forEach(
            place ->
                LoggerFactory.getLogger(ReaderFaultLog.class)
                    .error(
                        "A reader failed on document {} through a fault of Lazaret's: {}",
                        document,
                        checked(place)));
  }

  private static Stream<String> places(Reply reply) {
    if (reply instanceof Reply.Failed failed) {
      return failed.failure() == Failure.INTERNAL_ERROR
          ? Stream.of(String.valueOf(failed.fault()))
          : Stream.empty();
    }
    return ((Reply.Reading) reply)
        .removals().stream()
            .filter(removal -> removal.rule() == RemovalRule.INTERNAL_ERROR)
            .map(Removal::cause);
  }

  private static String checked(String place) {
    Matcher parts = PLACE.matcher(place);
    return parts.matches() && exists(parts.group(1)) && WorkerJars.hasClass(parts.group(2))
        ? place
        : "its place is not known";
  }

  /** Looks for a class of the JDK without loading it. */
  private static boolean exists(String name) {
    return ReaderFaultLog.class.getResource("/" + name.replace('.', '/') + ".class") != null;
  }
}
