package dev.lazaret.settings;

import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** A cache whose entries expire. Outside callers choose the keys, so its size is bounded too. */
public final class RecentCache<V> {
  private record Dated<V>(V value, Instant expires) {}

  private final Map<String, Dated<V>> entries = new LinkedHashMap<>(16, 0.75f, true);
  private final int capacity;
  private final Duration life;

  public RecentCache(int capacity, Duration life) {
    this.capacity = capacity;
    this.life = life;
  }

  public synchronized Optional<V> get(String key) {
    return Optional.ofNullable(entries.get(key))
        .filter(entry -> Instant.now().isBefore(entry.expires()))
        .map(Dated::value);
  }

  public synchronized V put(String key, V value) {
    entries.put(key, new Dated<>(value, Instant.now().plus(life)));
    if (entries.size() > capacity) {
      entries.remove(entries.keySet().iterator().next());
    }
    return value;
  }

  /** Returns the key's value, and computes it if there is none. */
  public synchronized V obtain(String key, Supplier<V> fresh) {
    return get(key).orElseGet(() -> put(key, fresh.get()));
  }
}
