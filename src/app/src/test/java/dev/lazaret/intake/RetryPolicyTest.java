package dev.lazaret.intake;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RetryPolicyTest {
  static final Instant NOON = Instant.parse("2026-03-02T12:00:00Z");

  final RetryPolicy retries = new RetryPolicy(Duration.ofMinutes(15));

  @Test
  void anOutageOfAnyLengthGivesUpNothing() {
    retries.succeeded("earlier");
    assertThat(
            IntStream.range(0, 100)
                .mapToObj(hour -> retries.failed("a", NOON.plusSeconds(3_600L * hour))))
        .containsOnly(false);
  }

  @Test
  void givesUpWhatFailsForLongWhileOthersPass() {
    List<Boolean> givenUp = new ArrayList<>();
    for (int minutes : List.of(0, 1, 14, 15)) {
      givenUp.add(retries.failed("a", NOON.plusSeconds(60L * minutes)));
      retries.succeeded("other");
    }
    assertThat(givenUp).containsExactly(false, false, false, true);
  }

  @Test
  void whatFailedLastIsTriedLast() {
    retries.failed("b", NOON);
    retries.failed("a", NOON);
    assertThat(retries.inTurn(List.of("a", "b", "c", "d"), id -> id))
        .containsExactly("c", "d", "b", "a");
  }
}
