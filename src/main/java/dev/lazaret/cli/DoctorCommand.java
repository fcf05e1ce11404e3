package dev.lazaret.cli;

import dev.lazaret.json.Json;
import dev.lazaret.sandbox.Doctor;
import java.io.PrintWriter;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** {@code lazaret doctor}. */
@Command(
    name = "doctor",
    description = "Starts a sandbox, tries it from inside, and explains what is wrong.")
public final class DoctorCommand implements Callable<Integer> {
  private static final String ROW = "%-8s %-12s %s%n";
  private static final String NEXT_LINE = "\n" + " ".repeat(22);

  @Spec private CommandSpec spec;
  @Mixin private HomeOption home;

  @Option(names = "--json", description = "Print the checks as JSON.")
  private boolean json;

  @Override
  public Integer call() {
    PrintWriter out = spec.commandLine().getOut();
    Doctor.Report report =
        Doctor.examine(
            home.settings(), step -> spec.commandLine().getErr().println("lazaret: " + step));
    if (json) {
      out.println(Json.write(report));
    } else {
      for (Doctor.Check check : report.checks()) {
        String detail =
            check.detail().lines().map(Terminal::escape).collect(Collectors.joining(NEXT_LINE));
        out.printf(ROW, check.status().code(), check.name(), detail);
      }
    }
    return report.healthy() ? ExitStatus.DELIVERED : ExitStatus.FAULT;
  }
}
