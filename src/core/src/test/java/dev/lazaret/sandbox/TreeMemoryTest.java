package dev.lazaret.sandbox;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lazaret.load.MemoryBudget;
import dev.lazaret.wire.Block;
import dev.lazaret.wire.Cell;
import dev.lazaret.wire.PackedRow;
import dev.lazaret.wire.Place;
import dev.lazaret.wire.Reply;
import dev.lazaret.wire.Span;
import dev.lazaret.wire.WireFault;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class TreeMemoryTest {
  private final MemoryBudget budget = new MemoryBudget(160, 1_000, Duration.ZERO);
  private final TreeMemory tree = new TreeMemory();

  @Test
  void membersAddUpToTheTreesLimitAndARefusedOneHoldsNothing() {
    try (var share = budget.open()) {
      assertThat(read(share, 400)).isInstanceOf(Reply.Reading.class);
      assertThat(read(share, 400)).isInstanceOf(Reply.Reading.class);
      assertThat(read(share, 400)).isInstanceOf(Reply.Failed.class);
      assertThat(read(share, 100)).isInstanceOf(Reply.Reading.class);
      assertThat(share.bytes()).isEqualTo(900);
    }
  }

  @Test
  void aReplyWithoutRoomLeavesItsSandboxAndIsReadAgain() {
    var left = new CompletableFuture<Void>();
    var readings = new AtomicInteger();
    CompletableFuture<Sandboxes.Run> second;
    try (var first = budget.open()) {
      first.add(500);
      second =
          CompletableFuture.supplyAsync(
              () -> {
                try (var share = budget.open()) {
                  return tree.charge(
                      share,
                      1,
                      1_000,
                      weight -> {
                        try {
                          readings.incrementAndGet();
                          return reply(weight, 500);
                        } finally {
                          left.complete(null);
                        }
                      });
                }
              });
      left.join();
    }

    assertThat(second.join().reply()).isInstanceOf(Reply.Reading.class);
    assertThat(readings).hasValue(2);
  }

  @Test
  void plainRowsArePackedAndSharedWithTheEvidence() throws IOException {
    List<Cell> plain = List.of(Cell.of("Copper"), Cell.of(""), Cell.of("12.50"));
    List<Cell> linked = List.of(Cell.of(List.of(new Span("Terms", "https://a.test/", null))));
    List<Cell> merged = List.of(new Cell(List.of(Span.of("Total")), 2, 1));
    Block sent = new Block.Table(List.of(plain, linked, merged), Place.NOWHERE);

    var reading = (Reply.Reading) Replies.read(Replies.encode(Replies.of(List.of(sent))));
    var table = (Block.Table) reading.blocks().get(0);

    assertThat(table).isEqualTo(sent);
    assertThat(table.rows().get(0)).isInstanceOf(PackedRow.class);
    assertThat(((Block.Table) table.mapSpans(List::copyOf)).rows().get(0))
        .isSameAs(table.rows().get(0));
  }

  private Reply read(MemoryBudget.Share share, long bytes) {
    return tree.charge(share, 1, 1_000, weight -> reply(weight, bytes)).reply();
  }

  private static Sandboxes.Run reply(ReplyWeight weight, long bytes) {
    try {
      weight.add(bytes);
      return new Sandboxes.Run(Replies.of(List.of()), "boot", Duration.ZERO);
    } catch (WireFault e) {
      return new Sandboxes.Run(new Reply.Failed(e.failure(), null), "boot", Duration.ZERO);
    }
  }
}
