package dev.lazaret.gateway;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lazaret.testing.Serve;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Runs {@code examples/procurement}, and then each client's own tests against its service. */
@Tag("integration")
class ProcurementTest {
  private static final Path OUTPUT = Path.of("target/procurement.txt");
  private static final Map<String, String> EXPORTED = new HashMap<>();
  private static Process example;

  @BeforeAll
  static void start() throws IOException {
    List<String> command =
        new ArrayList<>(List.of("examples/procurement/run", "--stay", "--lazaret"));
    command.addAll(Serve.command());
    example = new ProcessBuilder(command).redirectErrorStream(true).start();
    BufferedReader output = example.inputReader(UTF_8);
    List<String> lines = output.lines().takeWhile(line -> !line.startsWith("Press Enter")).toList();
    Files.createDirectories(OUTPUT.getParent());
    Files.write(OUTPUT, lines);
    lines.stream()
        .filter(line -> line.startsWith("export "))
        .map(line -> line.split("[ =]", 3))
        .forEach(words -> EXPORTED.put(words[1], words[2]));
    assertThat(EXPORTED).as(String.join("\n", lines)).containsKey("LAZARET_URL");
  }

  @AfterAll
  static void stop() throws IOException {
    example.getOutputStream().close();
    assertThat(example.onExit().orTimeout(3, TimeUnit.MINUTES).join().exitValue()).isZero();
  }

  @Test
  void theHonestJobFinishesAndEveryScenarioHolds() {
    assertThat(OUTPUT).content(UTF_8).contains("18 of 18 held. Failed: none. Stray mails: 0.");
  }

  @Test
  void thePythonClientWorks() throws IOException {
    assertThat(passes("examples/procurement/.venv/bin/python clients/python/tests/test_client.py"))
        .contains("Ran 5 tests");
  }

  @Test
  void theTypeScriptClientWorks() throws IOException {
    assertThat(passes("npm test --no-update-notifier --prefix clients/typescript"))
        .contains("pass 3");
  }

  private static String passes(String command) throws IOException {
    var builder = new ProcessBuilder(command.split(" ")).redirectErrorStream(true);
    builder.environment().putAll(EXPORTED);
    builder
        .environment()
        .putAll(Map.of("PYTHONPATH", "clients/python/src", "no_proxy", "127.0.0.1"));
    Process tests = builder.start();
    String output = new String(tests.getInputStream().readAllBytes(), UTF_8);
    assertThat(tests.onExit().join().exitValue()).as(output).isZero();
    return output;
  }
}
