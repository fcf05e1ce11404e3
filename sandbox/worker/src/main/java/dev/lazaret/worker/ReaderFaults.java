package dev.lazaret.worker;

import java.io.IOException;
import java.nio.file.FileSystemException;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.Stream;

/** Tells a bug in our code from a parser's rejection of a file, by where it was thrown. */
public final class ReaderFaults {
  private static final String OURS = "dev.lazaret.";
  private static final int MAX_CAUSES = 20;

  private ReaderFaults() {}

  /** Returns whether the fault is a bug, and not damage. A null pointer is always a bug. */
  public static boolean isOurs(Throwable fault) {
    Throwable root = root(fault);
    return root instanceof NullPointerException || root instanceof LinkageError || inOurCode(root);
  }

  /** Rethrows a bug of ours. Call it before ignoring what a library could not decode. */
  public static void rethrowIfOurs(Exception fault) {
    if (fault instanceof RuntimeException unchecked && inOurCode(root(fault))) {
      throw unchecked;
    }
  }

  /**
   * Returns the exception's class and the nearest line of our code. The message is left out,
   * because it may quote the document.
   */
  public static String place(Throwable fault) {
    Throwable root = root(fault);
    Class<?> kind = root.getClass();
    while (!kind.getName().startsWith("java.")) {
      kind = kind.getSuperclass();
    }
    return kind.getName()
        + Arrays.stream(root.getStackTrace())
            .filter(frame -> frame.getClassName().startsWith(OURS))
            .findFirst()
            .map(frame -> " at " + frame.getClassName() + ":" + frame.getLineNumber())
            .orElse("");
  }

  private static boolean inOurCode(Throwable root) {
    StackTraceElement[] trace = root.getStackTrace();
    // The JDK's classes throw on behalf of their caller, so they are skipped.
    Optional<String> thrower =
        Arrays.stream(trace)
            .map(StackTraceElement::getClassName)
            .filter(name -> !name.matches("(java|jdk\\.internal|sun\\.nio)\\..*"))
            .findFirst();
    if (thrower.isEmpty()
        || !thrower.get().startsWith(OURS)
        || root instanceof UnreadableException) {
      return false;
    }
    // A document is in memory, so an error from the operating system is not about its bytes.
    return root instanceof IOException
        ? root instanceof FileSystemException || trace[0].isNativeMethod()
        : root instanceof RuntimeException;
  }

  private static Throwable root(Throwable fault) {
    return Stream.iterate(fault, cause -> cause != null, Throwable::getCause)
        .limit(MAX_CAUSES)
        .reduce(fault, (outer, inner) -> outer instanceof UnreadableException ? outer : inner);
  }
}
