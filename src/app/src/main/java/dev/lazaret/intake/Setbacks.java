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
final class Setbacks {
  /** One such failure can be an outage that began again. */
  private static final int STRIKES = 2;

  private record Setback(Instant since, long turn, int strikes) {}

  private final Duration patience;
  private final Map<String, Setback> setbacks = new HashMap<>();
  private long turn;
  private long lastSuccess;

  Setbacks(Duration patience) {
    this.patience = patience;
  }

  /** New items in their order, then the others, the longest untried first. */
  <T> List<T> inTurn(List<T> waiting, Function<T, String> id) {
    return waiting.stream()
        .sorted(Comparator.comparingLong(item -> lastTurn(id.apply(item))))
        .toList();
  }

  private long lastTurn(String id) {
    Setback setback = setbacks.get(id);
    return setback == null ? 0 : setback.turn();
  }

  void succeeded(String id) {
    setbacks.remove(id);
    lastSuccess = ++turn;
  }

  /** Notes a failure, and says whether the item is to be given up. */
  boolean failed(String id, Instant now) {
    Setback before = setbacks.getOrDefault(id, new Setback(now, Long.MAX_VALUE, 0));
    boolean alone = lastSuccess > before.turn();
    int strikes = before.strikes() + (alone ? 1 : 0);
    setbacks.put(id, new Setback(before.since(), ++turn, strikes));
    return alone && strikes >= STRIKES && !now.isBefore(before.since().plus(patience));
  }

  /** Sends an item to the back of the line, and holds nothing against it. */
  void postpone(String id) {
    setbacks.put(id, new Setback(Instant.now(), ++turn, 0));
  }

  void forget(String id) {
    setbacks.remove(id);
  }

  void forgetAll() {
    setbacks.clear();
  }
}
