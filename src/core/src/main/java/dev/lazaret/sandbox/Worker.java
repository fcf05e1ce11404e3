package dev.lazaret.sandbox;

import dev.lazaret.load.Cancellation;
import dev.lazaret.settings.Deadline;
import dev.lazaret.wire.Failure;
import dev.lazaret.wire.Frame;
import dev.lazaret.wire.FrameInput;
import dev.lazaret.wire.FrameOutput;
import dev.lazaret.wire.Job;
import dev.lazaret.wire.OutsideBytes;
import dev.lazaret.wire.Probe;
import dev.lazaret.wire.Reply;
import dev.lazaret.wire.SheetHead;
import dev.lazaret.wire.StyleSheets;
import dev.lazaret.wire.WireFault;
import dev.lazaret.wire.WireJson;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.EnumSet;
import java.util.Optional;
import java.util.Set;
import org.slf4j.LoggerFactory;

/** The host's side of the conversation with one worker. One thread uses it at a time. */
final class Worker implements AutoCloseable {
  /** A cold JVM in a sandbox needs seconds, and many times that on a crowded machine. */
  private static final Duration START_TIME = Duration.ofMinutes(2);

  private static final Duration REHEARSAL_TIME = Duration.ofMinutes(10);

  /** Above any real page; the caller's own budget for sheets is tighter. */
  private static final int MAX_SHEET_REQUESTS = 256;

  private static final int MAX_URL_BYTES = 1 << 16;

  /** Refusals that a reader reaches in good order. After any other, the worker is replaced. */
  private static final Set<Failure> ORDERLY =
      EnumSet.of(
          Failure.EMPTY, Failure.UNSUPPORTED_TYPE, Failure.PASSWORD, Failure.AMBIGUOUS_ENCODING);

  private final SandboxProcess process;
  private final String start;
  private final FrameInput in;
  private final FrameOutput out;
  private int documents;
  private boolean faulted;

  private Worker(SandboxProcess process, String start) {
    this.process = process;
    this.start = start;
    in = new FrameInput(process.fromWorker());
    out = new FrameOutput(process.toWorker());
  }

  /** Greets the worker in the enclosure, and closes that if it does not answer in our version. */
  static Worker greet(SandboxProcess process, String start) throws IOException {
    var worker = new Worker(process, start);
    worker.ask(Frame.HELLO, Frame.VERSION, START_TIME);
    return worker;
  }

  /** Has the worker read its own samples, which loads and compiles its code. */
  void rehearse(int rounds) throws IOException {
    ask(Frame.REHEARSE, rounds, REHEARSAL_TIME);
  }

  /** Has a worker that has seen no document try its sandbox from inside. */
  Probe.Findings probe(Probe probe) throws IOException {
    try (var unused = Deadline.closing(process::kill, START_TIME)) {
      out.json(Frame.PROBE, probe).flush();
      return WireJson.MAPPER.readValue(in.expect(Frame.PROBE), Probe.Findings.class);
    }
  }

  private void ask(Frame request, int argument, Duration time) throws IOException {
    try (var unused = Deadline.closing(process::kill, time)) {
      out.number(request, argument).flush();
      if (in.expect(Frame.READY).number() != Frame.VERSION) {
        throw WireFault.invalid("the worker speaks another version of the wire");
      }
    } catch (IOException e) {
      close();
      throw e;
    }
  }

  /** Whether it still answers. One that does not is closed. */
  boolean responds() {
    try {
      ask(Frame.HELLO, Frame.VERSION, Duration.ofSeconds(10));
      return true;
    } catch (IOException e) {
      return false;
    }
  }

  Sandboxes.Run read(Job job, OutsideBytes content, StyleSheets sheets, ReplyWeight weight) {
    boolean fresh = documents++ == 0;
    faulted = true;
    Cancellation.workBegun();
    if (fresh) {
      process.watch();
    }
    var timer =
        new WorkTimer(
            Duration.ofMillis(job.allowance().millis()), process::processorTime, process::kill);
    Reply reply;
    try (timer) {
      out.json(Frame.JOB, job).content(content).flush();
      // A request carries bytes of the worker's choice to the network, so it must know no secret.
      StyleSheets offered = fresh && job.url() != null ? sheets : StyleSheets.NONE;
      reply = awaitReply(new ReplyReader(in, job, weight), offered, timer);
    } catch (IOException e) {
      reply = new Reply.Failed(explain(e, timer), null);
    }
    faulted =
        timer.expiry() != null
            || (reply instanceof Reply.Failed failed && !ORDERLY.contains(failed.failure()));
    return new Sandboxes.Run(reply, fresh ? start : "reused", timer.worked());
  }

  private Reply awaitReply(ReplyReader reader, StyleSheets sheets, WorkTimer timer)
      throws IOException {
    int requests = 0;
    while (true) {
      Frame frame = in.next();
      if (frame == Frame.PART) {
        Optional<Reply> reply = reader.readPart();
        if (reply.isPresent()) {
          return reply.get();
        }
      } else if (frame == Frame.SHEET_REQUEST) {
        serveSheet(++requests <= MAX_SHEET_REQUESTS ? sheets : StyleSheets.NONE, timer);
      } else if (frame == Frame.PAGE_RECOGNISED) {
        in.bytes(0);
        timer.excusePage();
      } else if (frame == Frame.TIME) {
        in.bytes(0);
        out.number(Frame.TIME, (int) Math.min(Integer.MAX_VALUE, timer.counted().toMillis()))
            .flush();
      } else {
        throw WireFault.invalid("a frame is out of order");
      }
    }
  }

  private void serveSheet(StyleSheets sheets, WorkTimer timer) throws IOException {
    String url = new String(in.bytes(MAX_URL_BYTES), StandardCharsets.UTF_8);
    timer.pause();
    Optional<StyleSheets.Sheet> found = sheets.fetch(url);
    timer.resume();
    if (found.isPresent()) {
      StyleSheets.Sheet sheet = found.get();
      out.json(Frame.SHEET, new SheetHead(sheet.url(), sheet.declaredType()))
          .content(sheet.content());
    } else {
      out.bytes(Frame.NO_SHEET, new byte[0]);
    }
    out.flush();
  }

  private Failure explain(IOException fault, WorkTimer timer) {
    Failure expiry = timer.expiry();
    if (expiry != null) {
      return expiry;
    }
    if (fault instanceof WireFault broken) {
      LoggerFactory.getLogger(Worker.class).warn("A reply was refused: {}", broken.getMessage());
      return broken.failure();
    }
    return process.ranOutOfMemory() ? Failure.OUT_OF_MEMORY : Failure.WORKER_CRASHED;
  }

  boolean reusable() {
    return !faulted;
  }

  /** May be called from any thread. */
  void kill() {
    process.kill();
  }

  @Override
  public void close() {
    process.close();
  }
}
