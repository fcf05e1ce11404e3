package dev.lazaret.injection;

import dev.lazaret.settings.Home;
import dev.lazaret.settings.Misuse;
import dev.lazaret.settings.Settings;
import dev.lazaret.settings.Unavailable;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** The rules of a running service: reloaded when the packs change, and kept if the new are bad. */
public final class LiveRules implements Supplier<Neutraliser> {
  private static final Duration BETWEEN_LOOKS = Duration.ofSeconds(1);

  private final Home home;
  private final InjectionSettings settings;
  private List<Pack> packs;
  private Neutraliser current;
  private @Nullable String fault;
  private Runnable fetchPublished = () -> {};
  private long lookedAt = System.nanoTime();

  /** Refuses a bad pack, since at the start there is no older set to keep. */
  public LiveRules(Settings settings) {
    home = settings.home();
    this.settings = InjectionSettings.from(settings);
    packs = Pack.installed(home);
    current = Neutraliser.of(packs, this.settings);
  }

  @Override
  public synchronized Neutraliser get() {
    return System.nanoTime() - lookedAt > BETWEEN_LOOKS.toNanos() ? reload() : current;
  }

  /** From now on, each look starts by bringing the published packs' copies up to date. */
  public synchronized void follow(Runnable fetch) {
    fetch.run();
    fetchPublished = fetch;
    reload();
  }

  /** Looks at the packs now, and returns the rules that are then in force. */
  public synchronized Neutraliser reload() {
    lookedAt = System.nanoTime();
    try {
      fetchPublished.run();
      List<Pack> found = Pack.installed(home);
      if (!found.equals(packs)) {
        current = Neutraliser.of(found, settings);
        packs = found;
      }
      fault = null;
    } catch (Misuse | Unavailable e) {
      if (!String.valueOf(e.getMessage()).equals(fault)) {
        fault = e.getMessage();
        LoggerFactory.getLogger(LiveRules.class).warn("The old rules stay in force. {}", fault);
      }
    }
    return current;
  }

  /** Why the packs on disk are not the ones in force. */
  public synchronized Optional<String> fault() {
    return Optional.ofNullable(fault);
  }
}
