package dev.lazaret.worker;

import java.io.IOException;
import java.nio.file.FileSystemException;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.Stream;

/** Tells a fault of our own from a parser's objection to a file, by where it was thrown. */
public final class ReaderFaults {
  private static final String OURS = "dev.lazaret.";
  private static final int MAX_CAUSES = 20;

  private ReaderFaults() {}

  /** Whether it is wrong to call the file damaged. No parser objects with a null pointer. */
  public static boolean isOurs(Throwable fault) {
    Throwable root = root(fault);
    return root instanceof NullPointerException || root instanceof LinkageError || inOurCode(root);
  }

  /** For code that does without what a library could not decode: our own faults go further. */
  public static void rethrowIfOurs(Exception fault) {
    if (fault instanceof RuntimeException unchecked && inOurCode(root(fault))) {
      throw unchecked;
    }
  }

  /**
   * The kind of fault and the line of ours nearest to it. Its message may quote the document, and
   * stays out.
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
    // The platform's classes fail on behalf of their caller.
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
