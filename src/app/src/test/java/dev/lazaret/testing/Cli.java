package dev.lazaret.testing;

import com.fasterxml.jackson.databind.JsonNode;
import dev.lazaret.cli.Main;
import dev.lazaret.json.Json;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** A finished run of the command line, made in the test's own JVM. */
public record Cli(int status, String out, String err) {
  public static Cli run(Path home, Object... arguments) {
    var out = new StringWriter();
    var err = new StringWriter();
    String[] line =
        Stream.concat(Stream.of(arguments), Stream.of("--home", home))
            .map(String::valueOf)
            .toArray(String[]::new);
    int status = Main.run(new PrintWriter(out), new PrintWriter(err), line);
    return new Cli(status, out.toString(), err.toString());
  }

  public List<JsonNode> jsonLines() {
    return out.lines().map(line -> Json.read(line, JsonNode.class)).toList();
  }
}
