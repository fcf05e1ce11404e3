package dev.lazaret.intake;

import dev.lazaret.document.Arrival;
import dev.lazaret.document.Channel;
import dev.lazaret.document.Context;
import dev.lazaret.document.Reason;
import dev.lazaret.settings.Limits;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** One thing that the local user asked to have read. */
public sealed interface LocalSource {
  /** Returns the name that the user knows the source by. */
  String name();

  record Url(String name) implements LocalSource {}

  /** A source whose bytes are on this machine. */
  sealed interface Bytes extends LocalSource {
    /** Reads the bytes, or returns a refusal that says why they cannot be read. */
    Arrival arrive(Context context, Limits limits);
  }

  record File(Path path, String name) implements Bytes {
    @Override
    public Arrival arrive(Context context, Limits limits) {
      try (InputStream in = Files.newInputStream(path)) {
        if (Files.size(path) > limits.bytes()) {
          return Arrivals.tooLarge(Channel.FILE, name, context, limits);
        }
        return Arrivals.read(Channel.FILE, name, in, context, limits);
      } catch (NoSuchFileException e) {
        var why =
            new Reason(
                "not-found", "There is no such file. Check the path; a URL starts with https://.");
        return Arrival.refused(Channel.FILE, name, context, why);
      } catch (IOException e) {
        var why = new Reason("unreadable", "The file cannot be read. Check its permissions.");
        return Arrival.refused(Channel.FILE, name, context, why);
      }
    }
  }

  record StandardInput(String name) implements Bytes {
    @Override
    public Arrival arrive(Context context, Limits limits) {
      try {
        return Arrivals.read(Channel.STDIN, name, System.in, context, limits);
      } catch (IOException e) {
        var why = new Reason("unreadable", "Standard input cannot be read. Pipe a file into it.");
        return Arrival.refused(Channel.STDIN, name, context, why);
      }
    }
  }

  /** Something in a folder that is not opened. */
  record Skipped(String name, Reason why) implements Bytes {
    @Override
    public Arrival arrive(Context context, Limits limits) {
      return Arrival.refused(Channel.FILE, name, context, why);
    }
  }
}
