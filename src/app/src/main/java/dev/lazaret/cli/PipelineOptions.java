package dev.lazaret.cli;

import dev.lazaret.app.Application;
import dev.lazaret.sandbox.SandboxFactory;
import dev.lazaret.settings.HostPort;
import dev.lazaret.settings.Settings;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options of every command that runs the pipeline. */
final class PipelineOptions {
  @Mixin private HomeOption home;

  @Option(
      names = "--clamd",
      paramLabel = "ADDRESS",
      description =
          "'sandbox' to run clamd in gVisor, your own clamd's Unix socket or HOST:PORT, or 'none'.")
  private @Nullable String clamd;

  @Option(
      names = "--allow-address",
      paramLabel = "HOST:PORT",
      description = "Lets the proxy reach this non-public address.")
  private List<HostPort> allowAddresses = new ArrayList<>();

  @Mixin private SandboxOption sandbox;

  Settings settings() {
    return home.settings();
  }

  @Nullable String clamd() {
    return clamd;
  }

  SandboxFactory.Kind sandbox() {
    return sandbox.kind();
  }

  Application open(SandboxFactory.Usage usage, PrintWriter err) {
    if (sandbox.kind() == SandboxFactory.Kind.NONE) {
      err.println("lazaret: --sandbox none: documents are parsed without a sandbox.");
    }
    return new Application(
        settings(),
        new Application.Options(
            sandbox.kind(), usage, clamd, allowAddresses, step -> err.println("lazaret: " + step)));
  }
}
