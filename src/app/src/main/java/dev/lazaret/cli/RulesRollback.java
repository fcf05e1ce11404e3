package dev.lazaret.cli;

import dev.lazaret.access.Actor;
import dev.lazaret.error.UsageException;
import dev.lazaret.policy.PackFiles;
import dev.lazaret.policy.PublishedPacks;
import dev.lazaret.store.RuleHistory;
import dev.lazaret.store.Store;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "rollback",
    description = "Publishes an earlier text of a published pack again. It needs no running node.")
final class RulesRollback extends StoreAction {
  @Parameters(paramLabel = "PACK", description = "The pack's name in the console.")
  private String pack;

  @Option(
      names = "--to",
      paramLabel = "VERSION",
      description = "Default: the version before the one in force. 0 empties the pack.")
  private @Nullable Long version;

  @Override
  void run(Store store) {
    List<RuleHistory.Version> history = store.ruleHistory().of(pack);
    if (history.isEmpty()) {
      throw new UsageException(
          "No pack of that name is published. These are: "
              + store.ruleHistory().inForce().stream().map(RuleHistory.Version::pack).toList());
    }
    long target = version != null ? version : history.size() > 1 ? history.get(1).number() : 0;
    var packs = new PublishedPacks(store.ruleHistory(), settings().home());
    long now = packs.rollBack(pack, target, settings(), Actor.local()).number();
    String text = target == 0 ? " is empty." : " has the text of version " + target + ".";
    say("Version " + now + " of " + pack + text);
    // If another pack is broken too, this call reports it.
    PackFiles.load(settings());
  }
}
