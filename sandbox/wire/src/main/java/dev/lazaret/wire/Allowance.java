package dev.lazaret.wire;

/**
 * The limits of one worker: the page limit, and what is left of the budget that a document shares
 * with its attachments.
 *
 * @param millis the processor time in milliseconds
 */
public record Allowance(int pages, int members, long unpackedBytes, long millis) {
  /** The wall time may be this many times the processor time. */
  public static final int BACKSTOP = 10;
}
