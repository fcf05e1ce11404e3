package dev.lazaret;

import dev.lazaret.app.Application;
import dev.lazaret.document.Arrival;
import dev.lazaret.document.Channel;
import dev.lazaret.document.Context;
import dev.lazaret.document.IngestOptions;
import dev.lazaret.egress.FetchScope;
import dev.lazaret.error.UsageException;
import dev.lazaret.intake.Arrivals;
import dev.lazaret.intake.LocalSource;
import dev.lazaret.sandbox.SandboxFactory;
import dev.lazaret.settings.Home;
import dev.lazaret.settings.HostPort;
import dev.lazaret.settings.Settings;
import dev.lazaret.wire.ReadOptions;
import dev.lazaret.wire.Spools;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * Lazaret inside a Java program. This class, its {@link Builder} and {@link Sanitized} are the
 * whole public Java API; every other class may change. Build one, share it between threads, and
 * close it.
 *
 * <p>A document that is refused is a result, not an exception. A wrong setting, or a sandbox or
 * database that is down, throws an unchecked exception whose message names the remedy.
 */
public final class Lazaret implements AutoCloseable {
  private static final Context CALLER = Context.local("java");

  private final Application application;
  private final IngestOptions options;

  private Lazaret(Application application, IngestOptions options) {
    this.application = application;
    this.options = options;
  }

  public static Builder builder() {
    return new Builder();
  }

  public Sanitized ingest(Path file) {
    try (var unused = Spools.open()) {
      return ingest(
          new LocalSource.File(file, String.valueOf(file.getFileName()))
              .arrive(CALLER, application.limits()));
    }
  }

  /** Reads the stream to its end, and leaves it open. The type is told by content. */
  public Sanitized ingest(String name, InputStream content) {
    try (var unused = Spools.open()) {
      return ingest(Arrivals.read(Channel.UPLOAD, name, content, CALLER, application.limits()));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /**
   * Fetches from any public host. To hold an agent to certain hosts, use the service and a task.
   */
  public Sanitized ingest(URI url) {
    try (var unused = Spools.open()) {
      return new Sanitized(
          application
              .pipeline()
              .fetch(
                  Arrival.toFetch(url.toString(), CALLER),
                  FetchScope.typedBy(CALLER),
                  application.pipeline().localHandling(options)));
    }
  }

  private Sanitized ingest(Arrival arrival) {
    return new Sanitized(
        application.pipeline().ingest(arrival, application.pipeline().localHandling(options)));
  }

  @Override
  public void close() {
    application.close();
  }

  /** The choices of {@code lazaret ingest}. All else comes from the home's settings. */
  public static final class Builder {
    private final List<HostPort> allowAddresses = new ArrayList<>();
    private @Nullable Path home;
    private @Nullable String clamd;
    private @Nullable String profile;
    private boolean fieldsOnly;
    private boolean mainContent;

    private Builder() {}

    /** The folder for settings and stored data. Default: {@code LAZARET_HOME}. */
    public Builder home(Path folder) {
      home = folder;
      return this;
    }

    /** A Unix socket's path, or HOST:PORT. */
    public Builder clamd(String address) {
      clamd = address;
      return this;
    }

    /** Lets the proxy reach a non-public HOST:PORT. */
    public Builder allowAddress(String address) {
      allowAddresses.add(HostPort.parse(address));
      return this;
    }

    /** The fields to extract: {@code invoice}, {@code quotation}, or a schema's path. */
    public Builder profile(String nameOrFile) {
      profile = nameOrFile;
      return this;
    }

    /** Typed values and no free text. Needs a profile. */
    public Builder fieldsOnly(boolean only) {
      fieldsOnly = only;
      return this;
    }

    /** Keeps a web page's main content. */
    public Builder mainContent(boolean only) {
      mainContent = only;
      return this;
    }

    public Lazaret build() {
      if (fieldsOnly && profile == null) {
        throw new UsageException(
            "fieldsOnly needs to know the fields. Call profile(\"invoice\"), or name another profile.");
      }
      Settings settings = Settings.load(home == null ? Home.fromEnvironment() : Home.at(home));
      var choices =
          new Application.Options(
              SandboxFactory.Kind.GVISOR,
              SandboxFactory.Usage.SERVICE,
              clamd,
              List.copyOf(allowAddresses),
              LoggerFactory.getLogger(Lazaret.class)::info);
      return new Lazaret(
          new Application(settings, choices),
          new IngestOptions(
              new ReadOptions(Set.of(), mainContent, true, List.of()),
              profile,
              fieldsOnly,
              IngestOptions.Isolation.DOCUMENT));
    }
  }
}
