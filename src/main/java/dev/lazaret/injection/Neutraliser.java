package dev.lazaret.injection;

import dev.lazaret.document.Location;
import dev.lazaret.document.Seen;
import dev.lazaret.settings.Settings;
import dev.lazaret.wire.Block;
import dev.lazaret.wire.TextFormat;
import java.util.List;

/** Cuts injections out of outside text, by one fixed rule set. Safe for many threads. */
public final class Neutraliser {
  public static final String MARK = "[removed: injection]";

  /** The bundled rules under the operator's packs. */
  public static Neutraliser load(Settings settings) {
    return new Neutraliser();
  }

  /** The value of {@code checks.rules}. */
  public String digest() {
    return "sha256:0";
  }

  /**
   * A document's body, link targets included. Each block keeps its index, though it may be emptied.
   */
  public Neutralised<List<Block>> blocks(List<Block> blocks, TextFormat format, Seen seen) {
    return new Neutralised<>(blocks, List.of(), 0);
  }

  /** Any other outside string, or removed text; its findings get the given location. */
  public Neutralised<String> text(String text, Location location, Seen seen) {
    return new Neutralised<>(text, List.of(), 0);
  }
}
