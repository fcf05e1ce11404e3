package dev.lazaret.cli;

import java.io.PrintWriter;
import java.util.Locale;

/**
 * Shows how far a long job is: one redrawn line on a terminal, and a line for each tenth elsewhere.
 */
final class ProgressBar {
  private static final int WIDTH = 30;

  private final PrintWriter err;
  private final boolean terminal;
  private long shown = -1;

  ProgressBar(PrintWriter err, boolean terminal) {
    this.err = err;
    this.terminal = terminal;
  }

  void show(int done, int total) {
    long step = total == 0 ? shown : (terminal ? 1_000L : 10L) * done / total;
    if (step != shown) {
      shown = step;
      int filled = (int) ((long) WIDTH * done / total);
      err.printf(
          Locale.ROOT,
          "%s[%s%s] %3d%% %d/%d%s",
          terminal ? "\r" : "",
          "#".repeat(filled),
          "-".repeat(WIDTH - filled),
          100L * done / total,
          done,
          total,
          terminal && done < total ? "" : "\n");
      err.flush();
    }
  }
}
