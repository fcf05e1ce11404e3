package dev.lazaret.pipeline;

import dev.lazaret.egress.EgressSettings;
import dev.lazaret.egress.Fetcher;
import dev.lazaret.egress.Tunnels;
import dev.lazaret.malware.MalwareScanner;
import dev.lazaret.policy.LiveRules;
import dev.lazaret.policy.PublishedPacks;
import dev.lazaret.sandbox.SandboxFactory;
import dev.lazaret.sandbox.Sandboxes;
import dev.lazaret.settings.HostPort;
import dev.lazaret.settings.Limits;
import dev.lazaret.settings.Settings;
import dev.lazaret.store.Store;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.camel.CamelContext;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** A running Lazaret: the pipeline and the parts behind it. Every entrance opens one. */
public final class Station implements AutoCloseable {
  /**
   * What a command line adds to the settings.
   *
   * @param progress told of slow set-up steps
   */
  public record Options(
      SandboxFactory.Kind sandbox,
      SandboxFactory.Usage usage,
      @Nullable String clamd,
      List<HostPort> allowAddresses,
      Consumer<String> progress) {}

  private final Settings settings;
  private final Limits limits;
  private final MalwareScanner malware;
  private final Tunnels tunnels;
  private final Sandboxes sandboxes;
  private final CompletableFuture<Store> store;
  private final CompletableFuture<LiveRules> rules;
  private final CamelContext camel;
  private final Pipeline pipeline;

  /** The slow parts start side by side, since a short run waits for all of them. */
  public Station(Settings settings, Options options) {
    // Before any thread starts: SLF4J prints a warning if one logs while it sets itself up.
    LoggerFactory.getILoggerFactory();
    this.settings = settings;
    limits = Limits.from(settings);
    malware = MalwareScanner.of(settings, options.clamd(), options.progress());
    EgressSettings egress = EgressSettings.from(settings, options.allowAddresses());
    tunnels = new Tunnels(settings, egress);
    var fetcher =
        new Fetcher(
            settings,
            egress,
            tunnels,
            limits.bytes(),
            host -> store().blocks().matching(null, null, null, host).isPresent());
    sandboxes =
        SandboxFactory.open(settings, options.sandbox(), options.usage(), options.progress());
    store = inBackground(() -> Store.open(settings));
    rules = inBackground(() -> new LiveRules(settings));
    rules.thenRun(Validate::prepare);
    camel = Routes.start();
    try {
      pipeline =
          new Pipeline(
              camel, settings, this::store, () -> rules().complete(), fetcher, malware, sandboxes);
      await(rules).follow(new PublishedPacks(await(store).ruleHistory(), settings.home()));
    } catch (RuntimeException e) {
      close();
      throw e;
    }
  }

  private static <T> CompletableFuture<T> inBackground(Supplier<T> start) {
    return CompletableFuture.supplyAsync(start, work -> new Thread(work, "lazaret-start").start());
  }

  private static <T> T await(CompletableFuture<T> part) {
    try {
      return part.join();
    } catch (CompletionException e) {
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    }
  }

  public Settings settings() {
    return settings;
  }

  public Limits limits() {
    return limits;
  }

  public Pipeline pipeline() {
    return pipeline;
  }

  public Store store() {
    return await(store);
  }

  /** Gives the rule set in force. */
  public LiveRules rules() {
    return await(rules);
  }

  public Sandboxes sandboxes() {
    return sandboxes;
  }

  public MalwareScanner malware() {
    return malware;
  }

  public Tunnels tunnels() {
    return tunnels;
  }

  /** Where an intake adds its own routes, with {@link Routes#load}. */
  public CamelContext camel() {
    return camel;
  }

  /** Finishes the documents in flight, then ends the sandboxes. */
  @Override
  public void close() {
    try (sandboxes;
        malware;
        tunnels) {
      camel.stop();
    } finally {
      store.thenAccept(Store::close).exceptionally(neverOpened -> null).join();
    }
  }
}
