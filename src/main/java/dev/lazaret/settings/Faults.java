package dev.lazaret.settings;

import org.jspecify.annotations.Nullable;

/** Prepares a fault for the log. */
public final class Faults {
  private static final int MAX_CAUSES = 8;

  private Faults() {}

  /** The same types and stack traces without the messages, which may quote a document. */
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
