package dev.lazaret.worker;

import dev.lazaret.wire.Failure;
import dev.lazaret.wire.Format;
import dev.lazaret.wire.Job;
import java.util.Arrays;
import java.util.Locale;

/** Names a document's type. */
public final class TypeDetector {
  private TypeDetector() {}

  public static Format detect(byte[] bytes, Job job) {
    String ending = job.name().substring(job.name().lastIndexOf('.') + 1).toUpperCase(Locale.ROOT);
    return Arrays.stream(Format.values())
        .filter(format -> format.name().equals(ending))
        .findFirst()
        .orElseThrow(() -> new Unreadable(Failure.UNSUPPORTED_TYPE));
  }
}
