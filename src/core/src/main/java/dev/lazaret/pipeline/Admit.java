package dev.lazaret.pipeline;

import dev.lazaret.analysis.SubmittedText;
import dev.lazaret.document.Arrival;
import dev.lazaret.document.Channel;
import dev.lazaret.load.MemoryBudget;
import dev.lazaret.settings.Limits;
import dev.lazaret.wire.Failure;
import dev.lazaret.wire.OutsideBytes;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/** Rejects a file that is empty or over a limit, before anything reads it. */
record Admit(Limits limits) {
  /** The steps hold submitted text about this many times, at two bytes a character. */
  private static final int COPIES = 10;

  Stage apply(Stage.Arrived file) {
    Arrival arrival = file.origin().arrival();
    if (arrival.refusal() != null) {
      return file.rejected(arrival.refusal());
    }
    Failure failure = failure(file);
    if (failure != null) {
      return file.rejected(FailureReasons.of(failure, limits));
    }
    return new Stage.Admitted(
        file.context(),
        arrival.channel() == Channel.SCAN
            ? file.origin().withText(textOf(arrival))
            : file.origin());
  }

  private @Nullable Failure failure(Stage.Arrived file) {
    Arrival arrival = file.origin().arrival();
    long size = arrival.content().size();
    if ((size == 0 && arrival.channel() != Channel.SCAN) || size > limits.bytes()) {
      return size == 0 ? Failure.EMPTY : Failure.TOO_LARGE;
    }
    int depth = file.origin().digests().size() - 1;
    return depth > limits.depth() ? Failure.TOO_DEEP : file.context().budget().expiry();
  }

  private static @Nullable SubmittedText textOf(Arrival arrival) {
    try (var share = MemoryBudget.HEAP.open();
        InputStream in = arrival.content().open(OutsideBytes.Purpose.SCANNED_TEXT)) {
      share.add(COPIES * arrival.content().size());
      return SubmittedText.of(new String(in.readAllBytes(), StandardCharsets.UTF_8));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
