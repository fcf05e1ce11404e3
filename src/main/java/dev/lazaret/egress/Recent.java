package dev.lazaret.egress;

import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/** Remembers something about the hosts used last. Agents choose the hosts, so it is bounded. */
final class Recent<V> {
  private static final int CAPACITY = 512;

  private record Dated<V>(V value, Instant expires) {}

  private final Map<String, Dated<V>> entries = new LinkedHashMap<>(16, 0.75f, true);
  private final Duration life;

  Recent(Duration life) {
    this.life = life;
  }

  synchronized Optional<V> get(String key) {
    return Optional.ofNullable(entries.get(key))
        .filter(entry -> Instant.now().isBefore(entry.expires()))
        .map(Dated::value);
  }

  synchronized V put(String key, V value) {
    entries.put(key, new Dated<>(value, Instant.now().plus(life)));
    if (entries.size() > CAPACITY) {
      entries.remove(entries.keySet().iterator().next());
    }
    return value;
  }
}
