package dev.lazaret.pipeline;

import dev.lazaret.analysis.Inspection;
import dev.lazaret.analysis.Origin;
import dev.lazaret.analysis.SubmittedText;
import dev.lazaret.analysis.Withholding;
import dev.lazaret.document.Arrival;
import dev.lazaret.document.Checks;
import dev.lazaret.document.IngestOptions;
import dev.lazaret.document.Reason;
import dev.lazaret.egress.PageTraffic;
import dev.lazaret.sandbox.Sandboxes;
import dev.lazaret.settings.Limits;
import dev.lazaret.wire.Allowance;
import dev.lazaret.wire.Failure;
import dev.lazaret.wire.Job;
import dev.lazaret.wire.OutsideBytes;
import dev.lazaret.wire.PageResources;
import dev.lazaret.wire.ReadOptions;
import dev.lazaret.wire.Reply;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Hands the bytes to a worker, and takes its checked reply. */
record ReadInSandbox(Sandboxes sandboxes, Limits limits) {
  /**
   * A name or type is only a hint to the worker. A long name keeps its end, which has the
   * extension.
   */
  private static final int MAX_HINT = 1_000;

  /** After these the size of a file's parts is unknown, so an outside scanner may have given up. */
  private static final Set<Failure> NOT_UNPACKED =
      Set.of(Failure.UNPACKED_TOO_LARGE, Failure.TOO_MANY_MEMBERS);

  /** Only a fetched page has {@code traffic}, and may ask for more: never a mail or a file. */
  Stage apply(Stage.Scanned file, @Nullable PageTraffic traffic) {
    IngestContext context = file.context();
    SubmittedText text = file.origin().text();
    if (text != null && !text.mayBeMarkup()) {
      return new Stage.Read(
          context, file.origin(), file.inspection(), text.asWritten(text.format()));
    }
    long started = System.nanoTime();
    PageResources resources =
        traffic == null ? PageResources.NONE : FollowNavigations.untilNavigation(traffic);
    Sandboxes.Run run = read(file, resources);
    // An intake does not send a file again, and a sandbox can be killed through no fault of the
    // file.
    if (context.handling().retriesOutage()
        && run.reply() instanceof Reply.Failed first
        && first.failure() == Failure.WORKER_CRASHED) {
      run = read(file, resources);
    }
    long millis = Math.max(1, Duration.ofNanos(System.nanoTime() - started).toMillis());
    context.budget().spend(run.processorTime());
    ReaderFaultLog.write(file.origin().arrival().id(), run.reply());
    Inspection before =
        file.inspection().withRefused(traffic == null ? Map.of() : traffic.refused());
    if (run.reply() instanceof Reply.Reading reading) {
      context.budget().spend(reading);
      Inspection inspection = before.readAs(reading.format(), run.start(), millis);
      Origin origin =
          traffic != null && traffic.mixed() ? file.origin().withoutHost() : file.origin();
      return new Stage.Read(context, origin, inspection, reading);
    }
    var failed = (Reply.Failed) run.reply();
    Inspection inspection = before.readAs(failed.format(), run.start(), millis);
    if (inspection.scanner() == Checks.Scanner.EXTERNAL
        && NOT_UNPACKED.contains(failed.failure())) {
      inspection = inspection.with(Checks.Malware.INCOMPLETE);
    }
    Reason reason =
        failed.failure() == Failure.REPLY_TOO_LARGE
            ? FailureReasons.replyTooLarge(sandboxes.replyMegabytes())
            : FailureReasons.of(failed.failure(), limits);
    return file.withheld(Withholding.rejected(reason), inspection);
  }

  private Sandboxes.Run read(Stage.Scanned file, PageResources resources) {
    Arrival arrival = file.origin().arrival();
    IngestOptions options = file.context().handling().options();
    TreeBudget budget = file.context().budget();
    Job job = job(arrival, options.read(), budget.allowance());
    SubmittedText text = file.origin().text();
    return sandboxes.read(
        job,
        text == null
            ? arrival.content()
            : OutsideBytes.of(text.visible().getBytes(StandardCharsets.UTF_8)),
        resources,
        options.isolation() == IngestOptions.Isolation.TASK ? arrival.context().task() : null,
        budget.memory());
  }

  static Job job(Arrival arrival, ReadOptions options, Allowance allowance) {
    Arrival.Fetched fetched = arrival.fetched();
    String name = fetched == null ? arrival.name() : fetched.url().split("\\?", 2)[0];
    String type = arrival.declaredType();
    return new Job(
        name.substring(Math.max(0, name.length() - MAX_HINT)),
        type == null || type.length() > MAX_HINT ? null : type,
        fetched == null ? null : fetched.location(),
        options,
        allowance);
  }
}
