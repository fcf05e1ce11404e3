package dev.lazaret.pipeline;

import dev.lazaret.document.Arrival;
import dev.lazaret.document.IngestOptions;
import dev.lazaret.document.Reasons;
import dev.lazaret.egress.FetchScope;
import dev.lazaret.egress.Fetcher;
import dev.lazaret.sandbox.Sandboxes;
import dev.lazaret.sandbox.TreeMemory;
import dev.lazaret.settings.Limits;
import dev.lazaret.wire.Failure;
import dev.lazaret.wire.Job;
import dev.lazaret.wire.OutsideBytes;
import dev.lazaret.wire.Reply;
import dev.lazaret.wire.StyleSheets;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Hands the bytes to a worker, and takes its checked reply. */
record ReadInSandbox(Sandboxes sandboxes, Fetcher fetcher, EgressAudit audit, Limits limits)
    implements Step {
  /** A name or a type is only a hint to the worker, and its end is what says most. */
  private static final int MAX_HINT = 1_000;

  @Override
  public void apply(Passage passage) {
    Arrival arrival = passage.arrival;
    IngestOptions options = passage.handling.options();
    Arrival.Fetched fetched = arrival.fetched();
    String name = fetched == null ? arrival.name() : fetched.url().split("\\?", 2)[0];
    var job =
        new Job(
            name.substring(Math.max(0, name.length() - MAX_HINT)),
            hint(arrival.declaredType()),
            fetched == null ? null : fetched.url(),
            options.read(),
            passage.budget.allowance());
    String reuseKey =
        options.isolation() == IngestOptions.Isolation.TASK ? arrival.context().task() : null;

    TreeMemory memory = passage.budget.memory();
    OutsideBytes content = TakeText.forWorker(passage);
    long started = System.nanoTime();
    Sandboxes.Run run = sandboxes.read(job, content, styleSheets(passage), reuseKey, memory);
    // Nobody will send this one again, and a sandbox can be killed through no fault of the file.
    if (passage.handling.retriesOutage()
        && run.reply() instanceof Reply.Failed first
        && first.failure() == Failure.WORKER_CRASHED) {
      run = sandboxes.read(job, content, styleSheets(passage), reuseKey, memory);
    }
    passage.sandboxMillis = Math.max(1, Duration.ofNanos(System.nanoTime() - started).toMillis());
    passage.budget.spend(run.processorTime());
    passage.sandboxStart = run.start();

    ReaderFaultLog.write(arrival.id(), run.reply());
    if (run.reply() instanceof Reply.Failed failed) {
      passage.format = failed.format();
      passage.reject(
          failed.failure() == Failure.REPLY_TOO_LARGE
              ? Reasons.replyTooLarge(sandboxes.replyMegabytes())
              : Reasons.of(failed.failure(), limits));
    } else if (run.reply() instanceof Reply.Reading reading) {
      passage.format = reading.format();
      passage.budget.spend(reading);
      passage.reading = reading;
    }
  }

  private static @Nullable String hint(@Nullable String type) {
    return type == null || type.length() > MAX_HINT ? null : type;
  }

  /** Only a page that was just fetched may ask for more: never a mail or a file. */
  private StyleSheets styleSheets(Passage passage) {
    Arrival.Fetched fetched = passage.arrival.fetched();
    FetchScope scope = passage.scope;
    if (fetched == null || scope == null) {
      return StyleSheets.NONE;
    }
    return fetcher.styleSheets(
        fetched.url(), scope, (url, refusal) -> audit.blocked(passage.arrival, url, refusal, null));
  }
}
