package dev.lazaret.pipeline;

import dev.lazaret.document.Reason;
import dev.lazaret.sandbox.TreeMemory;
import dev.lazaret.settings.Limits;
import dev.lazaret.wire.Allowance;
import dev.lazaret.wire.Failure;
import dev.lazaret.wire.Reply;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Tracks how much of the limits is left for an arrival and everything unpacked from it. */
final class TreeBudget {
  /** A tree gets this many files' worth of time, so that a thousand slow members cannot add up. */
  private static final int TIME_FACTOR = 15;

  /** A text full of attacks is searched again after each round of cuts. */
  private static final int STEP_FACTOR = 3;

  private final Limits limits;
  private final TreeMemory memory = new TreeMemory();
  private final Instant started = Instant.now();
  private int members;
  private long unpackedBytes;
  private Duration worked = Duration.ZERO;

  TreeBudget(Limits limits) {
    this.limits = limits;

    members = limits.members();
    unpackedBytes = limits.unpackedBytes();
  }

  Allowance allowance() {
    return new Allowance(
        limits.pages(), members, unpackedBytes, limits.time().duration().toMillis());
  }

  TreeMemory memory() {
    return memory;
  }

  /** Returns the failure for further files once the tree's time is up, and null until then. */
  @Nullable Failure expiry() {
    Duration limit = limits.time().duration().multipliedBy(TIME_FACTOR);
    if (worked.compareTo(limit) > 0) {
      return Failure.TIMEOUT;
    }
    Instant backstop = started.plus(memory.waited()).plus(limit.multipliedBy(Allowance.BACKSTOP));
    return Instant.now().isAfter(backstop) ? Failure.STALLED : null;
  }

  void spend(Duration processorTime) {
    worked = worked.plus(processorTime);
  }

  void spend(Reply.Reading reading) {
    members -= reading.members().size();
    unpackedBytes -= reading.members().stream().mapToLong(member -> member.content().size()).sum();
  }

  /** The processor time that the host may spend on one step of one file. */
  Duration stepTime() {
    return limits.time().duration().multipliedBy(STEP_FACTOR);
  }

  Reason stepTimedOut() {
    return new Reason(
        Failure.TIMEOUT.code(),
        "Checking the text passed "
            + STEP_FACTOR
            + " times the time limit of "
            + limits.time()
            + ". Split the file, or raise limits.time.");
  }
}
