package dev.lazaret.worker;

import dev.lazaret.wire.Block;
import dev.lazaret.wire.Format;
import dev.lazaret.wire.Frame;
import dev.lazaret.wire.FrameInput;
import dev.lazaret.wire.FrameOutput;
import dev.lazaret.wire.Job;
import dev.lazaret.wire.PageResources;
import dev.lazaret.wire.Place;
import dev.lazaret.wire.ReplyWriter;
import dev.lazaret.wire.WireJson;
import java.io.IOException;
import java.nio.charset.StandardCharsets;

/** A worker that asks for a style sheet with every document, and replies with what it got. */
public final class SheetAskingWorker {
  private SheetAskingWorker() {}

  public static void main(String[] arguments) throws IOException {
    var in = new FrameInput(System.in);
    var out = new FrameOutput(System.out);
    while (true) {
      if (in.next() != Frame.JOB) {
        in.number();
        out.number(Frame.READY, Frame.VERSION).flush();
        continue;
      }
      var reply = new ReadingBuilder(WireJson.MAPPER.readValue(in, Job.class));
      in.expect(Frame.BYTES).readAllBytes();
      out.json(
          Frame.RESOURCE_REQUEST,
          new PageResources.Request(
              "https://a.test/s.css", "GET", PageResources.Kind.STYLE, "null"));
      out.flush();
      String sheet = "nothing";
      if (in.next() == Frame.RESOURCE) {
        in.readAllBytes();
        sheet = new String(in.expect(Frame.BYTES).readAllBytes(), StandardCharsets.UTF_8);
      }
      reply.add(Block.paragraph(sheet, Place.NOWHERE));
      new ReplyWriter(out).write(reply.finish(Format.HTML));
    }
  }
}
