package dev.lazaret.cli;

import java.io.PrintWriter;
import java.util.concurrent.Callable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** A command's access to standard output and standard error. It returns its exit status. */
abstract class BaseCommand implements Callable<Integer> {
  @Spec CommandSpec spec;

  final PrintWriter out() {
    return spec.commandLine().getOut();
  }

  final PrintWriter err() {
    return spec.commandLine().getErr();
  }

  /** Prints a line on standard output, escaped for a terminal. */
  final void say(String line) {
    out().println(Terminal.escape(line));
  }

  /** Prints a note or a warning on standard error, escaped for a terminal. */
  final void warn(String line) {
    err().println("lazaret: " + Terminal.escape(line));
  }
}
