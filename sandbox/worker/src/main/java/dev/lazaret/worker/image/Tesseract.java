package dev.lazaret.worker.image;

import java.awt.Rectangle;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Runs the Tesseract program. It gets bare pixels, and so never parses a stranger's file. */
final class Tesseract {
  private static final Path PROGRAM = Path.of("/usr/bin/tesseract");

  private static final long POLL_MILLIS = 250;

  /**
   * A recognised word.
   *
   * @param paragraph names its paragraph, as {@code line} names its line
   * @param confidence from 0 to 100
   */
  record Word(String text, Rectangle box, double confidence, String paragraph, String line) {}

  private final OcrBudget budget;
  private @Nullable OcrLanguages languages;

  Tesseract(OcrBudget budget) {
    this.budget = budget;
  }

  static boolean installed() {
    return Files.isExecutable(PROGRAM);
  }

  /** The time ran out, or the program failed. */
  static final class Unfinished extends IOException {
    private static final long serialVersionUID = 1L;
  }

  /** Reads a picture, and reads it again if its words turn out to be in another language. */
  List<Word> words(Pixels pixels) throws IOException {
    if (languages == null) {
      languages = new OcrLanguages(run(new byte[0], "--list-langs").orElseThrow(Unfinished::new));
    }
    OcrLanguages chosen = languages;
    List<Word> words = words(pixels, chosen);
    // Gibberish has short words of every language, but Tesseract is not sure of them.
    String text =
        words.stream()
            .filter(word -> word.confidence() >= (word.text().length() > 4 ? 50 : 85))
            .map(Word::text)
            .collect(Collectors.joining(" "));
    return chosen.adopt(text) ? words(pixels, chosen) : words;
  }

  private List<Word> words(Pixels pixels, OcrLanguages chosen) throws IOException {
    return parse(
        run(
                greyMap(pixels),
                "stdin",
                "stdout",
                "-l",
                chosen.option(),
                "-c",
                "tessedit_create_tsv=1")
            .orElseThrow(Unfinished::new));
  }

  private static List<Word> parse(String table) {
    var words = new ArrayList<Word>();
    for (String row : table.lines().toList()) {
      String[] cells = row.split("\t", -1);
      if (cells.length == 12 && cells[0].equals("5") && !cells[11].isBlank()) {
        var box =
            new Rectangle(
                Integer.parseInt(cells[6]),
                Integer.parseInt(cells[7]),
                Integer.parseInt(cells[8]),
                Integer.parseInt(cells[9]));
        String paragraph = cells[2] + "." + cells[3];
        words.add(
            new Word(
                cells[11].strip(),
                box,
                Double.parseDouble(cells[10]),
                paragraph,
                paragraph + "." + cells[4]));
      }
    }
    return words;
  }

  private static byte[] greyMap(Pixels pixels) {
    byte[] header =
        ("P5 " + pixels.width() + " " + pixels.height() + " 255\n")
            .getBytes(StandardCharsets.US_ASCII);
    byte[] map = Arrays.copyOf(header, header.length + pixels.rgb().length);
    for (int i = 0; i < pixels.rgb().length; i++) {
      map[header.length + i] = (byte) Pixels.grey(pixels.rgb()[i]);
    }
    return map;
  }

  /** Runs Tesseract and returns its output, or nothing if it failed. */
  private Optional<String> run(byte[] input, String... arguments) throws IOException {
    if (budget.millisLeft() <= 0) {
      throw new Unfinished();
    }
    var command = new ArrayList<>(List.of(PROGRAM.toString()));
    command.addAll(List.of(arguments));
    Path in = Files.createTempFile("ocr", ".in");
    Path out = Files.createTempFile("ocr", ".out");
    try {
      Files.write(in, input);
      var builder =
          new ProcessBuilder(command)
              .redirectInput(in.toFile())
              .redirectOutput(out.toFile())
              .redirectError(ProcessBuilder.Redirect.DISCARD);
      // Its threads spin while they wait, which is slower than one thread on shared cores.
      builder.environment().put("OMP_THREAD_LIMIT", "1");
      Process process = builder.start();
      try {
        while (!process.waitFor(POLL_MILLIS, TimeUnit.MILLISECONDS)) {
          if (budget.millisLeft() <= 0) {
            throw new Unfinished();
          }
        }
        return process.exitValue() == 0
            ? Optional.of(new String(Files.readAllBytes(out), StandardCharsets.UTF_8))
            : Optional.empty();
      } finally {
        process.destroyForcibly();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return Optional.empty();
    } finally {
      Files.delete(in);
      Files.delete(out);
    }
  }
}
