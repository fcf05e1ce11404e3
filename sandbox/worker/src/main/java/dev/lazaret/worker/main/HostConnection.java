package dev.lazaret.worker.main;

import dev.lazaret.wire.Failure;
import dev.lazaret.wire.Frame;
import dev.lazaret.wire.FrameInput;
import dev.lazaret.wire.FrameOutput;
import dev.lazaret.wire.Job;
import dev.lazaret.wire.OutsideBytes;
import dev.lazaret.wire.PageResources;
import dev.lazaret.wire.Probe;
import dev.lazaret.wire.Reply;
import dev.lazaret.wire.ReplyWriter;
import dev.lazaret.wire.ResourceHead;
import dev.lazaret.wire.WireFault;
import dev.lazaret.wire.WireJson;
import dev.lazaret.worker.WorkClock;
import java.io.EOFException;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Optional;

/** The worker's side of the wire. */
public final class HostConnection implements WorkClock {
  /** Turns one document into a reply. */
  @FunctionalInterface
  public interface Handler {
    Reply read(byte[] bytes, Job job, PageResources resources, WorkClock clock) throws IOException;
  }

  /** No server accepts a longer URL, and the host can read one of this length. */
  private static final int MAX_URL = 16_000;

  private final FrameInput in;
  private final FrameOutput out;

  HostConnection(InputStream fromHost, OutputStream toHost) {
    in = new FrameInput(fromHost);
    out = new FrameOutput(toHost);
  }

  /** Takes over standard input and output. What a library prints goes to standard error. */
  public static HostConnection standard() {
    System.setOut(System.err);
    return new HostConnection(
        new FileInputStream(FileDescriptor.in), new FileOutputStream(FileDescriptor.out));
  }

  /** Answers the host until it hangs up. */
  public void serve(Handler handler) throws IOException {
    while (true) {
      Frame frame;
      try {
        frame = in.next();
      } catch (EOFException e) {
        return;
      }
      switch (frame) {
        case HELLO -> {
          in.number();
          ready();
        }
        case REHEARSE -> {
          WorkerWarmUp.warmUp(handler, in.number());
          ready();
        }

        case PROBE ->
            out.json(Frame.PROBE, SandboxInspector.run(WireJson.MAPPER.readValue(in, Probe.class)))
                .flush();
        case JOB -> answer(handler);
        default -> throw WireFault.invalid("a frame is out of order");
      }
    }
  }

  private void ready() throws IOException {
    out.number(Frame.READY, Frame.VERSION).flush();
  }

  private void answer(Handler handler) throws IOException {
    Job job = WireJson.MAPPER.readValue(in, Job.class);
    byte[] bytes = in.expect(Frame.BYTES).bytes(Integer.MAX_VALUE);
    var writer = new ReplyWriter(out);
    try {
      writer.write(
          handler.read(bytes, job, job.url() == null ? PageResources.NONE : this::resource, this));
    } catch (OutOfMemoryError e) {
      writer.write(new Reply.Failed(Failure.OUT_OF_MEMORY, null));
    }
  }

  @Override
  public void pageRecognised() {
    try {
      out.bytes(Frame.PAGE_RECOGNISED, new byte[0]).flush();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public long millisSpent() {
    try {
      out.bytes(Frame.TIME, new byte[0]).flush();
      return in.expect(Frame.TIME).number();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Optional<PageResources.Response> resource(PageResources.Request request) {
    if (request.url().length() + request.method().length() + request.origin().length() > MAX_URL) {
      return Optional.empty();
    }
    try {
      out.json(Frame.RESOURCE_REQUEST, request).flush();
      if (in.next() != Frame.RESOURCE) {
        return Optional.empty();
      }
      ResourceHead head = WireJson.MAPPER.readValue(in, ResourceHead.class);
      byte[] bytes = in.expect(Frame.BYTES).bytes(Integer.MAX_VALUE);
      return Optional.of(
          new PageResources.Response(
              head.status(),
              head.url(),
              head.contentType(),
              head.headers(),
              OutsideBytes.of(bytes)));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
