package dev.lazaret.cli;

import dev.lazaret.document.Document;
import dev.lazaret.document.Fence;
import dev.lazaret.document.Reason;
import dev.lazaret.error.UnavailableException;
import dev.lazaret.json.Json;
import dev.lazaret.pipeline.Pipeline;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;

/** Writes documents to standard output, and keeps the exit status that they add up to. */
final class DocumentPrinter {
  enum Format {
    MARKDOWN,
    JSON
  }

  private final Format format;
  private final PrintWriter out;
  private final PrintWriter err;
  private int printed;
  private int status = ExitStatus.DELIVERED;

  DocumentPrinter(Format format, PrintWriter out, PrintWriter err) {
    this.format = format;
    this.out = out;
    this.err = err;
  }

  void print(Document document) {
    try {
      if (format == Format.JSON) {
        Json.MAPPER.writeValue(out, document);
        out.write('\n');
      } else {
        Fence.write(document, out.append(printed > 0 ? "\n" : ""));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    printed++;
    if (out.checkError()) {
      throw new UnavailableException(
          "Cannot write to standard output. It is closed, or its disk is full.");
    }
    Reason reason = document.reason();
    if (reason != null) {
      // We print the sanitized name and not the argument, because standard error often reaches the
      // agent too.
      String name =
          document.source().name() == null ? "source " + printed : document.source().name();
      err.println(
          "lazaret: "
              + Terminal.escape(name + ": " + document.verdict().code() + ". " + reason.message()));
      boolean fault = status == ExitStatus.FAULT || reason.code().equals(Pipeline.INTERNAL_ERROR);
      status = fault ? ExitStatus.FAULT : ExitStatus.WITHHELD;
    }
  }

  int status() {
    return status;
  }
}
