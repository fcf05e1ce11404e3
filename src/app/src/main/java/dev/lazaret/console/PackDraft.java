package dev.lazaret.console;

import dev.lazaret.error.UsageException;
import dev.lazaret.injection.Models;
import dev.lazaret.injection.Neutraliser;
import dev.lazaret.injection.Pack;
import dev.lazaret.policy.PackFiles;
import dev.lazaret.settings.Settings;
import dev.lazaret.store.Store;
import java.util.List;

/**
 * A pack's text in the editor.
 *
 * @param base the version that it started from; 0 for a new pack
 */
record PackDraft(String pack, String yaml, long base) {
  /** Where a change goes unless the operator picks another pack. */
  static final String USUAL_PACK = "local";

  /** A pack's name is restricted because it becomes part of a file name. */
  static final String NAME = "[a-z0-9][a-z0-9\\-]{0,39}";

  PackDraft {
    if (!pack.matches(NAME)) {
      throw new UsageException(
          "A pack's name has up to 40 lower-case letters, digits and hyphens, such as 'suppliers-eu'.");
    }
  }

  /** The text in force. */
  static PackDraft of(String pack, Store store) {
    return store.ruleHistory().inForce().stream()
        .filter(version -> version.pack().equals(pack))
        .findFirst()
        .map(version -> new PackDraft(pack, version.yaml(), version.number()))
        .orElseGet(() -> new PackDraft(pack, "", 0));
  }

  PackDraft withText(String text) {
    return new PackDraft(pack, text, base);
  }

  Pack asPack() {
    return Pack.published(pack, yaml);
  }

  /**
   * Loads the whole rule set with this draft in it. An invalid pack is refused with its line
   * number.
   */
  Neutraliser rules(Settings settings, Models models) {
    return PackFiles.load(settings, List.of(asPack()), models);
  }

  ConsoleUrl history() {
    return editor().below("versions");
  }

  ConsoleUrl editor() {
    return ConsoleUrl.of("rules", "packs", pack);
  }
}
