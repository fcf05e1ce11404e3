package dev.lazaret.error;

import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Prepares a fault for the log, or for an agent. */
public final class FaultReports {
  private static final int MAX_CAUSES = 8;

  /** The folders of an absolute path, which may have spaces in their names. */
  private static final Pattern FOLDERS =
      Pattern.compile("(?<![\\w./])(?<!\\w:(?=//))/(?:[^\\s/]++(?: [^\\s/]++){0,2}?/)++");

  private FaultReports() {}

  /** A fault's message for an agent: it names files, but not where they lie on the server. */
  public static String forAgent(Throwable fault) {
    return FOLDERS.matcher(String.valueOf(fault.getMessage())).replaceAll("");
  }

  /** A copy of the types and stack traces without the messages, which may quote a document. */
  public static Throwable withoutMessages(Throwable fault) {
    return copy(fault, MAX_CAUSES);
  }

  private static Throwable copy(Throwable fault, int causes) {
    @Nullable Throwable cause = fault.getCause();
    var copy =
        new Throwable(
            fault.getClass().getName(),
            cause == null || causes == 0 ? null : copy(cause, causes - 1));
    copy.setStackTrace(fault.getStackTrace());
    return copy;
  }
}
