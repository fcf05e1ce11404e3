package dev.lazaret.cli;

import dev.lazaret.access.Actor;
import dev.lazaret.store.Blocks;
import dev.lazaret.store.ReviewItem;
import dev.lazaret.store.Store;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "resolve", description = "Decides an item. The decision is logged.")
final class ReviewResolve extends StoreAction {
  static final class Decision {
    @Option(names = "--confirm", description = "The finding is right.")
    private boolean confirm;

    @Option(names = "--false-alarm", description = "The finding is wrong.")
    private boolean falseAlarm;

    @Option(names = "--release", description = "Deliver the quarantined content.")
    private boolean release;

    ReviewItem.State state() {
      if (release) {
        return ReviewItem.State.RELEASED;
      }
      return confirm && !falseAlarm ? ReviewItem.State.CONFIRMED : ReviewItem.State.FALSE_ALARM;
    }
  }

  @Parameters(paramLabel = "ITEM", description = "The item's number.")
  private long id;

  @ArgGroup(multiplicity = "1")
  private Decision decision = new Decision();

  @Option(names = "--reason", paramLabel = "TEXT", description = "Why. A release needs one.")
  private @Nullable String reason;

  @Option(
      names = "--digest",
      paramLabel = "DIGEST",
      description = "Decide only if the item is about this content.")
  private @Nullable String digest;

  @Override
  void run(Store store) {
    Actor user = Actor.local();
    String sha256 = digest == null ? store.review().get(id, user).sha256() : Blocks.digest(digest);
    ReviewItem item = store.review().resolve(id, decision.state(), sha256, reason, user);
    say("Item " + id + " is decided: " + item.state().code() + ".");
  }
}
