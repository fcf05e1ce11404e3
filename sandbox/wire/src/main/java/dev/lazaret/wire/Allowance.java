package dev.lazaret.wire;

/**
 * What one worker may spend: the page limit, and what is left of its tree's budget.
 *
 * @param millis of processor time
 */
public record Allowance(int pages, int members, long unpackedBytes, long millis) {
  /** The wall time may be this many times the processor time. */
  public static final int BACKSTOP = 10;
}
