package dev.lazaret.load;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;

class FairSlotsTest {
  private final FairSlots slots = new FairSlots(1);
  private final List<String> served = new CopyOnWriteArrayList<>();

  @Test
  void tasksTakeTurnsHoweverMuchEachHasQueued() {
    slots.acquire("a");
    List<Waiter> waiters = new ArrayList<>();
    for (String document : List.of("a1", "a2", "a3", "a4", "b1", "b2", "c1")) {
      waiters.add(queue(document));
    }

    slots.release("a");
    waiters.forEach(Waiter::finish);

    assertThat(served).containsExactly("b1", "c1", "a1", "b2", "a2", "a3", "a4");
  }

  @Test
  void anInterruptedThreadLeavesTheQueue() {
    slots.acquire("a");
    Waiter gone = queue("b1");
    Waiter next = queue("b2");

    gone.thread().interrupt();
    assertThatThrownBy(gone::finish).hasCauseInstanceOf(BusyException.class);
    slots.release("a");
    next.finish();

    assertThat(served).containsExactly("b2");
  }

  private Waiter queue(String document) {
    String task = document.substring(0, 1);
    return Waiter.start(
        () -> {
          slots.acquire(task);
          served.add(document);
          slots.release(task);
        });
  }
}
