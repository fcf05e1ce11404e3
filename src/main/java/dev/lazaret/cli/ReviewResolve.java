package dev.lazaret.cli;

import dev.lazaret.access.Actor;
import dev.lazaret.document.Document;
import dev.lazaret.pipeline.Reprocessing;
import dev.lazaret.pipeline.Station;
import dev.lazaret.sandbox.SandboxFactory;
import dev.lazaret.store.Blocks;
import dev.lazaret.store.ReviewItem;
import dev.lazaret.store.Revision;
import dev.lazaret.store.Store;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "resolve", description = "Decides an item. The decision is logged.")
final class ReviewResolve implements Callable<Integer> {
  static final class Decision {
    @Option(names = "--confirm", description = "The finding is right.")
    private boolean confirm;

    @Option(names = "--false-alarm", description = "The finding is wrong.")
    private boolean falseAlarm;

    @Option(
        names = "--release",
        description = "Deliver what was withheld or masked, as a new revision.")
    private boolean release;

    ReviewItem.State state() {
      if (release) {
        return ReviewItem.State.RELEASED;
      }
      return confirm && !falseAlarm ? ReviewItem.State.CONFIRMED : ReviewItem.State.FALSE_ALARM;
    }
  }

  @Spec private CommandSpec spec;
  @Mixin private StationOptions stationOptions;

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
  public Integer call() {
    if (decision.state() == ReviewItem.State.RELEASED) {
      return release();
    }
    try (Store store = Store.open(stationOptions.settings())) {
      decide(store);
    }
    return ExitStatus.DELIVERED;
  }

  /** The pipeline starts first, so that nothing is decided where it cannot run. */
  private int release() {
    try (Station station =
        stationOptions.open(SandboxFactory.Usage.call(1, false), spec.commandLine().getErr())) {
      String document = decide(station.store()).document();
      new Reprocessing(station).run(document, Revision.Cause.RELEASE, Actor.local());
      Document now = station.store().evidence().open(document, null, Actor.local()).document();
      spec.commandLine()
          .getOut()
          .println(
              "Document "
                  + document
                  + " is "
                  + now.verdict().code()
                  + " in revision "
                  + now.revision()
                  + ".");
      return now.verdict().withheld() ? ExitStatus.WITHHELD : ExitStatus.DELIVERED;
    }
  }

  private ReviewItem decide(Store store) {
    Actor user = Actor.local();
    String sha256 = digest == null ? store.review().get(id, user).sha256() : Blocks.digest(digest);
    ReviewItem item = store.review().resolve(id, decision.state(), sha256, reason, user);
    spec.commandLine().getOut().println("Item " + id + " is decided: " + item.state().code() + ".");
    return item;
  }
}
