package dev.lazaret.pipeline;

import dev.lazaret.injection.Pack;
import dev.lazaret.settings.Home;
import dev.lazaret.settings.Unavailable;
import dev.lazaret.store.RuleHistory;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Arrays;

/**
 * Keeps this node's copies of the published packs equal to the store's. Every node follows a
 * publication that way, and so do commands that open no store.
 */
final class PublishedPacks implements Runnable {
  private final RuleHistory history;
  private final Path folder;
  private long versions = -1;

  PublishedPacks(RuleHistory history, Home home) {
    this.history = history;
    folder = Pack.publishedFolder(home);
  }

  @Override
  public void run() {
    long now = history.count();
    if (now == versions) {
      return;
    }
    try {
      for (RuleHistory.Version version : history.inForce()) {
        copy(version);
      }
    } catch (IOException e) {
      throw new Unavailable(
          "Cannot copy the published rules to " + folder + ". Check its owner and the disk.", e);
    }
    versions = now;
  }

  /** Another process may be reading the folder, so a copy appears whole or not at all. */
  private void copy(RuleHistory.Version version) throws IOException {
    Path file = Files.createDirectories(folder).resolve(version.pack() + ".yaml");
    byte[] text = version.yaml().getBytes(StandardCharsets.UTF_8);
    if (!Files.exists(file) || !Arrays.equals(Files.readAllBytes(file), text)) {
      Files.move(
          Files.write(Files.createTempFile(folder, ".", ".tmp"), text),
          file,
          StandardCopyOption.ATOMIC_MOVE);
    }
  }
}
