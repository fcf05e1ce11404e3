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
  /** One such failure can be an outage that began again. */
  private static final int STRIKES = 2;

  private record Setback(Instant since, long turn, int strikes) {}

  private final Duration patience;
  private final Map<String, Setback> retries = new HashMap<>();
  private long turn;
  private long lastSuccess;

  RetryPolicy(Duration patience) {
    this.patience = patience;
  }

  /** New items in their order, then the others, the longest untried first. */
  <T> List<T> inTurn(List<T> waiting, Function<T, String> id) {
    return waiting.stream()
        .sorted(Comparator.comparingLong(item -> lastTurn(id.apply(item))))
        .toList();
  }

  private long lastTurn(String id) {
    Setback setback = retries.get(id);
    return setback == null ? 0 : setback.turn();
  }

  void succeeded(String id) {
    retries.remove(id);
    lastSuccess = ++turn;
  }

  /** Notes a failure, and says whether the item is to be given up. */
  boolean failed(String id, Instant now) {
    Setback before = retries.getOrDefault(id, new Setback(now, Long.MAX_VALUE, 0));
    boolean alone = lastSuccess > before.turn();
    int strikes = before.strikes() + (alone ? 1 : 0);
    retries.put(id, new Setback(before.since(), ++turn, strikes));
    return alone && strikes >= STRIKES && !now.isBefore(before.since().plus(patience));
  }

  /** Sends an item to the back of the line, and holds nothing against it. */
  void postpone(String id) {
    retries.put(id, new Setback(Instant.now(), ++turn, 0));
  }

  void forget(String id) {
    retries.remove(id);
  }

  void forgetAll() {
    retries.clear();
  }
}
