package dev.lazaret.load;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lazaret.testing.Eventually;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class MemoryBudgetTest {
  private static final int POOL = 160;
  private static final int LARGEST = 1_000;
  private static final int FILE_SIZE = 100;

  private final MemoryBudget budget = new MemoryBudget(POOL, LARGEST, Duration.ofMillis(100));
  private final List<String> served = new CopyOnWriteArrayList<>();

  @Test
  void smallSharesPassLargeOnesAndLargeOnesTakeTurnsByTask() {
    List<Waiter> waiters;
    try (var share = budget.open().of("a")) {
      share.add(500);
      waiters = Stream.of("a1", "a2", "b1").map(name -> queue(name, 500)).toList();
      queue("a-small", 10).finish();
    }
    waiters.forEach(Waiter::finish);

    assertThat(served).containsExactly("a-small", "b1", "a1", "a2");
  }

  @Test
  void middlingSharesLeaveRoomForSmallOnes() {
    Waiter first;
    Waiter second;
    try (var share = budget.open()) {
      share.add(500);
      first = growing(60);
      second = growing(60);
      Waiter third = queue("a-middling", 60);
      queue("b-small", 10).finish();

      assertThat(third.done()).isNotDone();
    }
    first.finish();
    second.finish();
  }

  @Test
  void aCallerIsTurnedAwayWhereAnIntakeWaits() {
    Waiter intake;
    try (var share = budget.open()) {
      share.add(500);
      intake = queue("a1", 500);
      Waiter caller =
          Waiter.start(
              () -> {
                try (var own = budget.openForCaller().of("a")) {
                  own.add(500);
                }
              });

      assertThatThrownBy(caller::finish).hasCauseInstanceOf(BusyException.class);
      assertThat(intake.done()).isNotDone();
    }
    intake.finish();
  }

  @Test
  void ofManyTasksCallersAFewKeepTheirPlaceAndTheRestAreRefusedAtTheTimeout() {
    List<Waiter> callers;
    try (var share = budget.open()) {
      share.add(500);
      callers = Stream.of("a", "b", "c", "d", "e").map(this::largeCaller).toList();
      Eventually.holds(
          () -> assertThat(callers.stream().filter(one -> one.done().isDone())).hasSize(2));
    }
    callers.forEach(one -> one.done().exceptionally(refused -> null).join());
    assertThat(served).hasSize(3);
  }

  @Test
  void aFileLikeThoseThatWaitForMemoryIsRefusedBeforeItGetsASandbox() {
    var slots = new FairSlots(1, budget);
    slots.acquire("a");
    List<Waiter> others;
    try (var share = budget.open()) {
      share.add(500);
      others =
          List.of(
              queue("a1", 500),
              queue("a2", 500),
              unread(slots, "a-tiny", 10),
              unread(slots, "b-alike", FILE_SIZE));

      assertThatThrownBy(unread(slots, "a-alike", FILE_SIZE)::finish)
          .hasCauseInstanceOf(BusyException.class);
    }
    slots.release("a");
    others.forEach(Waiter::finish);
    assertThat(served).containsExactlyInAnyOrder("a1", "a2", "a-tiny", "b-alike");
  }

  private Waiter largeCaller(String task) {
    return Waiter.start(
        () -> {
          try (var share = budget.openForCaller().of(task)) {
            share.add(500);
            served.add(task);
          }
        });
  }

  private Waiter unread(FairSlots slots, String document, long size) {
    return Waiter.start(
        () -> {
          try (var share = budget.openForCaller().of(document.substring(0, 1)).forFileOf(size)) {
            slots.acquire(share.task());
            served.add(document);
            slots.release(share.task());
          }
        });
  }

  @Test
  void anInterruptedThreadLeavesTheQueue() {
    Waiter next;
    try (var share = budget.open()) {
      share.add(500);
      Waiter gone = queue("a1", 500);
      next = queue("a2", 500);
      gone.thread().interrupt();

      assertThatThrownBy(gone::finish).hasCauseInstanceOf(BusyException.class);
    }
    next.finish();

    assertThat(served).containsExactly("a2");
  }

  @Test
  void anAnswerThatIsBeingSentKeepsItsBytesButNotItsTurn() {
    Waiter tooLarge;
    try (var share = budget.open()) {
      share.add(400);
      share.startSending();
      queue("a1", 600).finish();
      tooLarge = queue("a2", 601);

      assertThat(tooLarge.done()).isNotDone();
    }
    tooLarge.finish();
  }

  @Test
  void theFirstOpenerKeepsWhatLaterOnesTook() {
    try (var entrance = budget.open()) {
      try (var pipeline = budget.open()) {
        pipeline.add(500);
      }

      assertThat(entrance.bytes()).isEqualTo(500);
    }
    queue("a1", LARGEST).finish();
  }

  @Test
  void sharesThatGrowAtRandomAllFinishWithinTheBudget() {
    var held = new AtomicLong();
    var most = new AtomicLong();
    List<Waiter> threads;
    try (var start = budget.open()) {
      start.add(LARGEST);
      threads =
          IntStream.range(0, 12)
              .mapToObj(seed -> Waiter.start(() -> growAtRandom(new Random(seed), held, most)))
              .toList();
    }
    threads.forEach(Waiter::finish);

    assertThat(most.get()).isBetween((long) POOL, (long) POOL + LARGEST);
  }

  private void growAtRandom(Random random, AtomicLong held, AtomicLong most) {
    for (int document = 0; document < 200; document++) {
      try (var share = budget.open().of("task " + random.nextInt(3))) {
        for (int part = random.nextInt(5); part >= 0; part--) {
          int bytes = 1 + random.nextInt(random.nextBoolean() ? 10 : 200);
          share.add(bytes);
          most.accumulateAndGet(held.addAndGet(bytes), Math::max);
          Thread.yield();
        }
        held.addAndGet(-share.bytes());
      }
    }
  }

  /** Holds some of the pool while it waits to become large. */
  private Waiter growing(int bytes) {
    return Waiter.start(
        () -> {
          try (var share = budget.open()) {
            share.add(bytes);
            share.add(500);
          }
        });
  }

  private Waiter queue(String document, int bytes) {
    return Waiter.start(
        () -> {
          try (var share = budget.open().of(document.substring(0, 1)).forFileOf(FILE_SIZE)) {
            share.add(bytes);
            served.add(document);
          }
        });
  }
}
