package dev.lazaret.cli;

import dev.lazaret.http.Problem;
import dev.lazaret.settings.Faults;
import dev.lazaret.settings.HostPort;
import dev.lazaret.settings.Misuse;
import dev.lazaret.settings.Moment;
import dev.lazaret.settings.TimeSpan;
import dev.lazaret.settings.Unavailable;
import dev.lazaret.settings.Version;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Collectors;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ScopeType;

/** The {@code lazaret} command. */
@Command(
    name = "lazaret",
    description = "Sanitizes web pages, mail and attachments before an AI agent reads them.",
    mixinStandardHelpOptions = true,
    scope = ScopeType.INHERIT)
public final class Main {
  private static final List<String> COMMANDS =
      List.of(
          "ingest",
          "scan",
          "doctor",
          "rules",
          "review",
          "suppliers",
          "task",
          "account",
          "audit",
          "block",
          "reprocess",
          "mail",
          "kafka",
          "proxy",
          "serve",
          "mcp");

  private Main() {}

  public static void main(String[] arguments) {
    System.exit(run(writer(FileDescriptor.out), writer(FileDescriptor.err), arguments));
  }

  /** Runs one command and returns its exit status. */
  public static int run(PrintWriter out, PrintWriter err, String... arguments) {
    var line = new CommandLine(new Main());
    line.getCommandSpec().version("lazaret " + Version.CURRENT);
    // Building every command's model takes a noticeable part of a short run.
    boolean named = arguments.length > 0 && COMMANDS.contains(arguments[0]);
    for (String name : named ? List.of(arguments[0]) : COMMANDS) {
      try {
        line.addSubcommand(
            name,
            Class.forName(
                "dev.lazaret.cli."
                    + name.substring(0, 1).toUpperCase(Locale.ROOT)
                    + name.substring(1)
                    + "Command"));
      } catch (ClassNotFoundException e) {
        throw new IllegalStateException("The build lacks the command " + name, e);
      }
    }
    int status =
        line.setOut(out)
            .setErr(err)
            .setExpandAtFiles(false)
            .setCaseInsensitiveEnumValuesAllowed(true)
            .registerConverter(TimeSpan.class, converter(TimeSpan::parse))
            .registerConverter(Instant.class, converter(Moment::parse))
            .registerConverter(HostPort.class, converter(HostPort::parse))
            .setExecutionExceptionHandler((fault, command, parsed) -> report(fault, err))
            .execute(arguments);
    out.flush();
    err.flush();
    return status;
  }

  private static <T> CommandLine.ITypeConverter<T> converter(Function<String, T> parse) {
    return text -> {
      try {
        return parse.apply(text);
      } catch (Misuse e) {
        throw new CommandLine.TypeConversionException(e.getMessage());
      }
    };
  }

  private static int report(Exception fault, PrintWriter err) {
    if (fault instanceof Misuse || fault instanceof Unavailable || fault instanceof Problem) {
      err.println(
          "lazaret: "
              + String.valueOf(fault.getMessage())
                  .lines()
                  .map(Terminal::escape)
                  .collect(Collectors.joining("\n")));
      return fault instanceof Misuse || (fault instanceof Problem refused && refused.status() < 500)
          ? ExitStatus.MISUSE
          : ExitStatus.FAULT;
    }
    err.println("lazaret: this is a fault in Lazaret. Please report it with these lines:");
    Faults.withoutMessages(fault).printStackTrace(err);
    return ExitStatus.FAULT;
  }

  private static PrintWriter writer(FileDescriptor stream) {
    return new PrintWriter(
        new OutputStreamWriter(new FileOutputStream(stream), StandardCharsets.UTF_8), true);
  }
}
