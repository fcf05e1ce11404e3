package dev.lazaret.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lazaret.api.Desk;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;

/** MCP as lines on standard input and output. Calls in flight are answered after the input ends. */
public record StandardStreams(McpEndpoint endpoint, Desk desk) {
  private static final int CALLS_AT_ONCE = 16;

  public void serve(InputStream in, PrintWriter out) throws IOException {
    ExecutorService threads = Executors.newFixedThreadPool(CALLS_AT_ONCE);
    try {
      new BufferedReader(new InputStreamReader(in, UTF_8))
          .lines()
          .filter(line -> !line.isBlank())
          .forEach(line -> threads.execute(() -> answer(line, out)));
    } finally {
      threads.shutdown();
    }
    try {
      threads.awaitTermination(1, TimeUnit.HOURS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private void answer(String line, PrintWriter out) {
    try {
      endpoint.answer(line, desk, "").ifPresent(out::println);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
