package dev.lazaret.document;

import dev.lazaret.wire.Coded;
import org.jspecify.annotations.Nullable;

/**
 * Which checks a document went through.
 *
 * @param sandbox "gvisor", or "none" in development
 * @param limits "cgroup", "rlimit" or "none"
 * @param start how its sandbox started: "restore", "boot" or "reused"; absent if none was needed
 * @param scanner which clamd was asked; absent if none was
 * @param rules the digest of the rule set
 * @param detection how much of the injection detection ran; absent in a result of release 0.1.0
 * @param page absent unless there is something to tell of a web page
 */
public record Checks(
    String sandbox,
    String limits,
    @Nullable String start,
    Malware malware,
    @Nullable Scanner scanner,
    Extent visibility,
    Extent read,
    boolean ocr,
    String rules,
    @Nullable Detection detection,
    @Nullable PageChecks page) {

  /** The checks of a document that no scanner saw. */
  public Checks(
      String sandbox,
      String limits,
      @Nullable String start,
      Malware malware,
      Extent visibility,
      Extent read,
      boolean ocr,
      String rules) {
    this(sandbox, limits, start, malware, null, visibility, read, ocr, rules, Detection.FULL, null);
  }

  public enum Scanner implements Coded {
    /** The clamd that Lazaret runs in gVisor. */
    SANDBOX,
    /** The operator's own. */
    EXTERNAL
  }

  public enum Malware implements Coded {
    CLEAN,
    INFECTED,
    INCOMPLETE,
    NOT_CONFIGURED,
    /** Scanned text that no parser opened. */
    NOT_NEEDED
  }

  public enum Detection implements Coded {
    FULL,
    /** The encoder's time ran out before the end of the text. */
    PARTIAL,
    /** The rules ran without the encoder. */
    REDUCED,
    OFF
  }

  public enum Extent implements Coded {
    FULL,
    PARTIAL
  }
}
