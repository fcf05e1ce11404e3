package dev.lazaret.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.lazaret.cli.Main;
import dev.lazaret.json.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** A real {@code lazaret serve} process on loopback, with real sandboxes, and a client for it. */
public final class Serve implements AutoCloseable {
  public static final HttpClient HTTP =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  public final Path home;
  public final int port = Daemon.freePort();
  private final List<Object> options;
  private final List<String> javaOptions;
  private Process process;

  /** An answer of the service. */
  public record Answer(int status, String body, java.net.http.HttpHeaders headers) {
    public JsonNode json() {
      return Json.read(body, JsonNode.class);
    }

    public String at(String pointer) {
      return json().at(pointer).asText();
    }

    public String header(String name) {
      return headers.firstValue(name).orElse(null);
    }
  }

  /** Returns once it listens. The options must state a choice about clamd. */
  public Serve(Path home, Object... options) {
    this(home, List.of(), options);
  }

  public Serve(Path home, List<String> javaOptions, Object... options) {
    this.home = home;
    this.javaOptions = javaOptions;
    this.options = List.of(options);
    start();
  }

  /**
   * The command that runs Lazaret from the tests' class path, or for a benchmark by its launcher.
   */
  public static List<String> command(Object... arguments) {
    String launcher = System.getProperty("lazaret.launcher");
    return launcher == null
        ? Jvm.of(Main.class, arguments).command()
        : Stream.concat(Stream.of(launcher), Stream.of(arguments)).map(String::valueOf).toList();
  }

  /** Starts it again after {@link #kill} or {@link #stop}, on the same port. */
  public void start() {
    try {
      Files.createDirectories(home);
      long before = listenings();
      List<String> command =
          new ArrayList<>(
              command(
                  Stream.concat(
                          Stream.of("serve", "--home", home, "--port", port), options.stream())
                      .toArray()));
      command.addAll(Math.max(1, command.indexOf("-cp")), javaOptions);
      process =
          new ProcessBuilder(command)
              .redirectErrorStream(true)
              .redirectOutput(ProcessBuilder.Redirect.appendTo(logFile().toFile()))
              .start();
      for (int tries = 0; listenings() == before; tries++) {
        if (!process.isAlive() || tries == 6_000) {
          kill();
          throw new IllegalStateException("serve did not start:\n" + log());
        }
        Thread.sleep(50);
      }
    } catch (IOException | InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }

  private long listenings() {
    return log().lines().filter(line -> line.startsWith("Lazaret listens on")).count();
  }

  private Path logFile() {
    return home.resolve("serve-" + port + ".log");
  }

  /** All that it has printed. */
  public String log() {
    try {
      return Files.exists(logFile()) ? Files.readString(logFile()) : "";
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public ProcessHandle handle() {
    return process.toHandle();
  }

  public String url() {
    return "http://127.0.0.1:" + port;
  }

  /**
   * Creates a task with these options of {@code task create}; the answer has its task and token.
   */
  public JsonNode task(Object... boundary) {
    Cli run =
        Cli.run(
            home,
            Stream.concat(
                    Stream.of(
                        "task",
                        "create",
                        "--principal",
                        "ann",
                        "--agent",
                        "buyer",
                        "--purpose",
                        "Compare quotations"),
                    Stream.of(boundary))
                .toArray());
    assertThat(run.status()).as(run.err()).isZero();
    return run.jsonLines().get(0);
  }

  public String token(Object... boundary) {
    return task(boundary).get("token").asText();
  }

  /** The body is bytes, or else written as JSON. Headers are names and values in turn. */
  public Answer call(String token, String method, String path, Object body, String... headers) {
    var request =
        HttpRequest.newBuilder(URI.create(url() + path))
            .timeout(Duration.ofMinutes(3))
            .method(
                method,
                body == null
                    ? HttpRequest.BodyPublishers.noBody()
                    : HttpRequest.BodyPublishers.ofByteArray(
                        body instanceof byte[] bytes ? bytes : Json.write(body).getBytes(UTF_8)));
    if (token != null) {
      request.header("Authorization", "Bearer " + token);
    }
    if (headers.length > 0) {
      request.headers(headers);
    }
    try {
      HttpResponse<String> response =
          HTTP.send(request.build(), HttpResponse.BodyHandlers.ofString());
      return new Answer(response.statusCode(), response.body(), response.headers());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }

  public Answer get(String token, String path) {
    return call(token, "GET", path, null);
  }

  public Answer post(String token, String path, Object body, String... headers) {
    return call(token, "POST", path, body, headers);
  }

  /** SIGKILL. */
  public void kill() {
    process.destroyForcibly().onExit().join();
  }

  /** SIGTERM; returns the exit status. */
  public int stop() {
    process.destroy();
    return process.onExit().orTimeout(3, TimeUnit.MINUTES).join().exitValue();
  }

  @Override
  public void close() {
    stop();
  }
}
