package dev.lazaret.policy;

import dev.lazaret.error.UnavailableException;
import dev.lazaret.error.UsageException;
import dev.lazaret.injection.InjectionSettings;
import dev.lazaret.injection.InvalidPackException;
import dev.lazaret.injection.Models;
import dev.lazaret.injection.Neutraliser;
import dev.lazaret.injection.Pack;
import dev.lazaret.settings.Home;
import dev.lazaret.settings.Settings;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * Holds the rules of a running service. They are reloaded when the packs change, and the old ones
 * stay if the new ones are invalid. No document is read while a published pack is missing, since
 * the other nodes apply it.
 */
public final class LiveRules implements Supplier<Neutraliser> {
  private static final Duration RELOAD_INTERVAL = Duration.ofSeconds(1);

  private final Home home;
  private final InjectionSettings settings;
  private final Models models;
  private List<Pack> packs;
  private Neutraliser current;
  private @Nullable String fault;
  private boolean lacksPublished;
  private Runnable fetchPublished = () -> {};
  private long reloadedAt = System.nanoTime();

  /**
   * Refuses a bad file, since at the start there is no older set to keep. A bad published pack may
   * have been mended in the store, or can be in this node's console.
   */
  public LiveRules(Settings settings, Models models) {
    this.models = models;
    home = settings.home();
    this.settings = PackFiles.injectionSettings(settings);
    packs = PackFiles.installed(home);
    try {
      current = Neutraliser.of(packs, this.settings, models);
    } catch (InvalidPackException bad) {
      if (!isPublished(bad)) {
        throw bad;
      }
      packs = List.of();
      current = Neutraliser.of(packs, this.settings, models);
      lacksPublished = true;
    }
  }

  /** Returns the rules that last loaded, for display. Documents are read with {@link #complete}. */
  @Override
  public synchronized Neutraliser get() {
    return System.nanoTime() - reloadedAt > RELOAD_INTERVAL.toNanos() ? reload() : current;
  }

  /**
   * Returns the rules, or throws {@link UnavailableException} while a published pack does not load.
   */
  public synchronized Neutraliser complete() {
    if (!isComplete()) {
      throw new UnavailableException(
          "A published rule pack does not load, so no document is read. The log names it. Mend it"
              + " in the console, or run 'lazaret rules rollback PACK'.");
    }
    return current;
  }

  /** For trying a draft as it would run. */
  public Models models() {
    return models;
  }

  public synchronized boolean isComplete() {
    get();
    return !lacksPublished;
  }

  /** Makes each later reload start by updating the copies of the published packs. */
  public synchronized void follow(Runnable fetch) {
    fetch.run();
    fetchPublished = fetch;
    reload();
  }

  /** Looks at the packs now, and returns the rules that are then in force. */
  public synchronized Neutraliser reload() {
    List<Pack> found = null;
    try {
      fetchPublished.run();
      found = PackFiles.installed(home);
      if (!found.equals(packs)) {
        current = Neutraliser.of(found, settings, models);
        packs = found;
      }
      fault = null;
      lacksPublished = false;
    } catch (UnavailableException outage) {
      report(outage);
    } catch (UsageException bad) {
      lacksPublished =
          found == null || isPublished(bad) || !published(found).equals(published(packs));
      report(bad);
    }
    reloadedAt = System.nanoTime();
    return current;
  }

  private static boolean isPublished(UsageException fault) {
    return fault instanceof InvalidPackException bad && Pack.publishedName(bad.file()).isPresent();
  }

  private static List<Pack> published(List<Pack> all) {
    return all.stream().filter(pack -> Pack.publishedName(pack.name()).isPresent()).toList();
  }

  private void report(RuntimeException cause) {
    if (!String.valueOf(cause.getMessage()).equals(fault)) {
      fault = cause.getMessage();
      LoggerFactory.getLogger(LiveRules.class)
          .warn(
              lacksPublished
                  ? "No document is read until the rules load. {}"
                  : "The old rules stay in force. {}",
              fault);
    }
  }

  /** Why the packs on disk are not the ones in force. */
  public synchronized Optional<String> fault() {
    return Optional.ofNullable(fault);
  }
}
