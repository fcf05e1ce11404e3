package dev.lazaret.document;

import dev.lazaret.wire.Coded;
import org.jspecify.annotations.Nullable;

/**
 * Which checks a document went through.
 *
 * @param sandbox "gvisor", or "none" in development
 * @param limits "cgroup", "rlimit" or "none"
 * @param start how its sandbox started: "restore", "boot" or "reused"; absent if none was needed
 * @param rules the digest of the rule set
 */
public record Checks(
    String sandbox,
    String limits,
    @Nullable String start,
    Malware malware,
    Extent visibility,
    Extent read,
    boolean ocr,
    String rules) {

  public enum Malware implements Coded {
    CLEAN,
    INFECTED,
    INCOMPLETE,
    NOT_CONFIGURED,
    /** Scanned text that no parser opened. */
    NOT_NEEDED
  }

  public enum Extent implements Coded {
    FULL,
    PARTIAL
  }
}
