package dev.lazaret.intake;

import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * Tells a broken item from an outage. An item that failed goes to the back of the line, and is
 * given up only when it has gone on failing, for long, while others came through.
 */
final class RetryPolicy {
  /**
   * An item must fail this often while others succeed, because a single failure could be a second
   * outage.
   */
  private static final int STRIKES = 2;

  private record FailedItem(Instant since, long turn, int strikes) {}

  private final Duration giveUpAfter;
  private final Map<String, FailedItem> retries = new HashMap<>();
  private long turn;
  private long lastSuccess;

  RetryPolicy(Duration giveUpAfter) {
    this.giveUpAfter = giveUpAfter;
  }

  /**
   * Puts new items first, in their order. Failed items follow, starting with the one tried longest
   * ago.
   */
  <T> List<T> inTurn(List<T> waiting, Function<T, String> id) {
    return waiting.stream()
        .sorted(Comparator.comparingLong(item -> lastTurn(id.apply(item))))
        .toList();
  }

  private long lastTurn(String id) {
    FailedItem failed = retries.get(id);
    return failed == null ? 0 : failed.turn();
  }

  void succeeded(String id) {
    retries.remove(id);
    lastSuccess = ++turn;
  }

  /** Notes a failure, and says whether the item is to be given up. */
  boolean failed(String id, Instant now) {
    FailedItem before = retries.getOrDefault(id, new FailedItem(now, Long.MAX_VALUE, 0));
    boolean alone = lastSuccess > before.turn();
    int strikes = before.strikes() + (alone ? 1 : 0);
    retries.put(id, new FailedItem(before.since(), ++turn, strikes));
    return alone && strikes >= STRIKES && !now.isBefore(before.since().plus(giveUpAfter));
  }

  /** Moves an item to the end of the queue without counting a failure. */
  void postpone(String id) {
    retries.put(id, new FailedItem(Instant.now(), ++turn, 0));
  }

  void forget(String id) {
    retries.remove(id);
  }

  void forgetAll() {
    retries.clear();
  }
}
