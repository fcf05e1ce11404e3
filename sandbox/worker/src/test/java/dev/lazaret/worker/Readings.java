package dev.lazaret.worker;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lazaret.wire.Allowance;
import dev.lazaret.wire.Block;
import dev.lazaret.wire.Format;
import dev.lazaret.wire.Job;
import dev.lazaret.wire.Member;
import dev.lazaret.wire.OutsideBytes;
import dev.lazaret.wire.PageResources;
import dev.lazaret.wire.ReadOptions;
import dev.lazaret.wire.Reply;
import dev.lazaret.worker.browser.Chromium;
import dev.lazaret.worker.main.DocumentReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.stream.Collectors;

/** Runs a reader in the test's own JVM. */
public final class Readings {
  /** The default limits. */
  public static final Allowance ALLOWANCE = new Allowance(2_000, 1_000, 250L << 20, 60_000);

  static {
    System.setProperty(Chromium.PROPERTY, "/usr/bin/chromium-headless-shell");
  }

  private Readings() {}

  public static Job job(String name, ReadOptions options) {
    return new Job(name, null, null, options, ALLOWANCE);
  }

  public static Reply.Reading read(FormatReader reader, Format format, byte[] bytes) {
    return read(reader, format, bytes, ReadOptions.DEFAULT);
  }

  public static Reply.Reading read(
      FormatReader reader, Format format, byte[] bytes, ReadOptions options) {
    Job job = job("sample", options);
    var out = new ReadingBuilder(job);
    try {
      reader.read(new ReaderInput(bytes, format, job, PageResources.NONE), out);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return out.finish(format);
  }

  /** Detects the type and reads, as the worker does. */
  public static Reply reply(String name, byte[] bytes) {
    return DocumentReader.read(bytes, job(name, ReadOptions.DEFAULT), PageResources.NONE);
  }

  /** Reads as a worker that has no browser does. No other test may run meanwhile. */
  public static Reply withoutBrowser(String name, String text) {
    String browser = System.clearProperty(Chromium.PROPERTY);
    try {
      return reply(name, text.getBytes(UTF_8));
    } finally {
      System.setProperty(Chromium.PROPERTY, browser);
    }
  }

  public static Reply.Reading file(String name, byte[] bytes) {
    Reply reply = reply(name, bytes);
    assertThat(reply).isInstanceOf(Reply.Reading.class);
    return (Reply.Reading) reply;
  }

  public static Reply.Reading file(String name, String text) {
    return file(name, text.getBytes(UTF_8));
  }

  /** The code of the failure, or else of the format. */
  public static String outcome(String name, byte[] bytes) {
    Reply reply = reply(name, bytes);
    return reply instanceof Reply.Failed failed
        ? failed.failure().code()
        : ((Reply.Reading) reply).format().code();
  }

  /** Each unpacked file as "name: content", or with its failure. */
  public static List<String> unpacked(Reply.Reading reading) {
    return reading.members().stream()
        .map(
            member ->
                member.name()
                    + ": "
                    + (member.failure() == null
                        ? new String(bytesOf(member), UTF_8)
                        : member.failure().code()))
        .toList();
  }

  public static byte[] bytesOf(Member member) {
    try (InputStream in = member.content().open(OutsideBytes.Purpose.CROSS_THE_WIRE)) {
      return in.readAllBytes();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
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
