package dev.lazaret.console;

import dev.lazaret.error.Misuse;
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
record Draft(String pack, String yaml, long base) {
  /** Where a change goes unless the operator picks another pack. */
  static final String USUAL_PACK = "local";

  /** It becomes a file's name. */
  static final String NAME = "[a-z0-9][a-z0-9\\-]{0,39}";

  Draft {
    if (!pack.matches(NAME)) {
      throw new Misuse(
          "A pack's name has up to 40 lower-case letters, digits and hyphens, such as 'suppliers-eu'.");
    }
  }

  /** The text in force. */
  static Draft of(String pack, Store store) {
    return store.ruleHistory().inForce().stream()
        .filter(version -> version.pack().equals(pack))
        .findFirst()
        .map(version -> new Draft(pack, version.yaml(), version.number()))
        .orElseGet(() -> new Draft(pack, "", 0));
  }

  Draft withText(String text) {
    return new Draft(pack, text, base);
  }

  Pack asPack() {
    return Pack.published(pack, yaml);
  }

  /** The whole rule set with this text in it; a bad pack is refused with its line. */
  Neutraliser rules(Settings settings) {
    return PackFiles.load(settings, List.of(asPack()));
  }

  Address editor() {
    return Address.of("rules", "packs", pack);
  }
}
