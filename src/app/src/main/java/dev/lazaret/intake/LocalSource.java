package dev.lazaret.intake;

import dev.lazaret.document.Arrival;
import dev.lazaret.document.Channel;
import dev.lazaret.document.Context;
import dev.lazaret.document.Reason;
import dev.lazaret.pipeline.FailureReasons;
import dev.lazaret.settings.Limits;
import dev.lazaret.wire.Failure;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** One thing that the local user asked to have read. */
public sealed interface LocalSource {
  /** What the user would call it. */
  String name();

  record Url(String name) implements LocalSource {}

  /** A source whose bytes are on this machine. */
  sealed interface Bytes extends LocalSource {
    /** Its bytes, or a refusal that says why they cannot be had. */
    Arrival arrive(Context context, Limits limits);
  }

  record File(Path path, String name) implements Bytes {
    @Override
    public Arrival arrive(Context context, Limits limits) {
      try (InputStream in = Files.newInputStream(path)) {
        if (Files.size(path) > limits.bytes()) {
          return Arrival.refused(
              Channel.FILE, name, context, FailureReasons.of(Failure.TOO_LARGE, limits));
        }
        return Arrivals.read(Channel.FILE, name, in, context, limits);
      } catch (NoSuchFileException e) {
        return Arrival.refused(
            Channel.FILE,
            name,
            context,
            new Reason(
                "not-found", "There is no such file. Check the path; a URL starts with https://."));
      } catch (IOException e) {
        return Arrival.refused(
            Channel.FILE,
            name,
            context,
            new Reason("unreadable", "The file cannot be read. Check its permissions."));
      }
    }
  }

  record StandardInput(String name) implements Bytes {
    @Override
    public Arrival arrive(Context context, Limits limits) {
      try {
        return Arrivals.read(Channel.STDIN, name, System.in, context, limits);
      } catch (IOException e) {
        return Arrival.refused(
            Channel.STDIN,
            name,
            context,
            new Reason("unreadable", "Standard input cannot be read. Pipe a file into it."));
      }
    }
  }

  /** Something in a folder that is not opened. */
  record Passed(String name, Reason why) implements Bytes {
    @Override
    public Arrival arrive(Context context, Limits limits) {
      return Arrival.refused(Channel.FILE, name, context, why);
    }
  }
}
