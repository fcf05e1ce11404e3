package dev.lazaret.servers;

import dev.lazaret.json.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The folder of one scripted.py, which says what it is told to. */
record ScriptedServer(Path folder) {
  static final Path PROGRAMS = Path.of("src/app/src/test/mcp-servers").toAbsolutePath();

  /** A launcher such as pyenv's would add variables of its own. */
  static final String PYTHON = PROGRAMS.resolve(".venv/bin/python").toString();

  static ScriptedServer in(Path folder) throws IOException {
    var server = new ScriptedServer(Files.createDirectories(folder));
    server.describe("Returns a note.");
    return server;
  }

  List<String> command() {
    return List.of(PYTHON, PROGRAMS.resolve("scripted.py").toString(), folder.toString());
  }

  String yaml() {
    return Json.write(command());
  }

  void describe(String words) throws IOException {
    Files.writeString(folder.resolve("description"), words);
  }

  /** How many messages that it got hold this text. */
  long got(String text) {
    try {
      return Files.readAllLines(folder.resolve("calls")).stream()
          .filter(line -> line.contains(text))
          .count();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
