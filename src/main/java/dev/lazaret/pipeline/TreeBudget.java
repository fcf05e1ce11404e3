package dev.lazaret.pipeline;

import dev.lazaret.settings.Limits;
import dev.lazaret.wire.Allowance;
import dev.lazaret.wire.Block;
import dev.lazaret.wire.Cell;
import dev.lazaret.wire.Reply;
import dev.lazaret.wire.Span;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/** What is left for an arrival and everything unpacked from it. */
final class TreeBudget {
  /** A tree gets this many files' worth of time, so that a thousand slow members cannot add up. */
  private static final int TIME_FACTOR = 15;

  /** The host keeps a tree's text until it is recorded. About the heap's bytes for one span. */
  private static final int SPAN_COST = 64;

  private final Limits limits;
  private Instant started = Instant.now();
  private int members;
  private long unpackedBytes;
  private long text;
  private Duration worked = Duration.ZERO;

  TreeBudget(Limits limits) {
    this.limits = limits;

    members = limits.members();
    unpackedBytes = limits.unpackedBytes();
    text = limits.bytes() + limits.bytes() / 2;
  }

  Allowance allowance() {
    return new Allowance(
        limits.pages(), members, unpackedBytes, limits.time().duration().toMillis());
  }

  /** Waiting for a turn is not the document's time. */
  void startClock() {
    started = Instant.now();
  }

  boolean outOfTime() {
    Duration limit = limits.time().duration().multipliedBy(TIME_FACTOR);
    return worked.compareTo(limit) > 0
        || Instant.now().isAfter(started.plus(limit.multipliedBy(Allowance.BACKSTOP)));
  }

  void spend(Duration processorTime) {
    worked = worked.plus(processorTime);
  }

  /** Charges a reading, or returns false where the tree's text would not fit in memory with it. */
  boolean spend(Reply.Reading reading) {
    long cost =
        reading.blocks().stream().mapToLong(TreeBudget::cost).sum()
            + reading.removals().stream()
                .mapToLong(removal -> SPAN_COST + removal.text().length())
                .sum();
    if (cost > text) {
      return false;
    }
    text -= cost;
    members -= reading.members().size();
    unpackedBytes -= reading.members().stream().mapToLong(member -> member.content().size()).sum();
    return true;
  }

  private static long cost(Block block) {
    if (block instanceof Block.Table table) {
      return table.rows().stream()
          .flatMap(List::stream)
          .map(Cell::spans)
          .mapToLong(TreeBudget::cost)
          .sum();
    }
    return cost(((Block.Prose) block).spans());
  }

  private static long cost(List<Span> spans) {
    long cost = 0;
    for (Span span : spans) {
      cost += SPAN_COST + span.text().length();
    }
    return cost;
  }
}
