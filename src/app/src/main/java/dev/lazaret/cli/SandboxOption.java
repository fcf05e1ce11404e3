package dev.lazaret.cli;

import dev.lazaret.sandbox.SandboxFactory;
import picocli.CommandLine.Option;

/** {@code --sandbox}, for every command that parses a document or runs the detector. */
final class SandboxOption {
  @Option(
      names = "--sandbox",
      paramLabel = "gvisor|none",
      description = "'none' is for development: it confines nothing, and each result says so.")
  private SandboxFactory.Kind kind = SandboxFactory.Kind.GVISOR;

  SandboxFactory.Kind kind() {
    return kind;
  }
}
