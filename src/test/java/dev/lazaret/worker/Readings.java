package dev.lazaret.worker;

import dev.lazaret.settings.Limits;
import dev.lazaret.wire.Block;
import dev.lazaret.wire.Format;
import dev.lazaret.wire.Job;
import dev.lazaret.wire.ReadOptions;
import dev.lazaret.wire.Reply;
import dev.lazaret.wire.StyleSheets;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.stream.Collectors;

/** Runs a reader in the test's own JVM. */
public final class Readings {
  private Readings() {}

  public static Job job(String name, ReadOptions options) {
    return new Job(name, null, null, options, Limits.DEFAULT.allowance());
  }

  public static Reply.Reading read(FormatReader reader, Format format, byte[] bytes) {
    return read(reader, format, bytes, ReadOptions.DEFAULT);
  }

  public static Reply.Reading read(
      FormatReader reader, Format format, byte[] bytes, ReadOptions options) {
    Job job = job("sample", options);
    var out = new Collector(job);
    try {
      reader.read(new Input(bytes, format, job, StyleSheets.NONE), out);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return out.finish(format);
  }

  /** The visible text, a block a line. */
  public static String text(Reply.Reading reading) {
    return reading.blocks().stream().map(Block::text).collect(Collectors.joining("\n"));
  }

  /** Each removal as "rule: text". */
  public static List<String> removals(Reply.Reading reading) {
    return reading.removals().stream()
        .map(removal -> removal.rule().code() + ": " + removal.text())
        .toList();
  }
}
