package dev.lazaret.sandbox;

import dev.lazaret.load.MemoryBudget;
import dev.lazaret.wire.Allowance;
import dev.lazaret.wire.Block;
import dev.lazaret.wire.Box;
import dev.lazaret.wire.Cell;
import dev.lazaret.wire.Extra;
import dev.lazaret.wire.Failure;
import dev.lazaret.wire.Format;
import dev.lazaret.wire.Frame;
import dev.lazaret.wire.FrameInput;
import dev.lazaret.wire.FrameOutput;
import dev.lazaret.wire.Job;
import dev.lazaret.wire.MailHeader;
import dev.lazaret.wire.Member;
import dev.lazaret.wire.PagePicture;
import dev.lazaret.wire.Place;
import dev.lazaret.wire.ReadOptions;
import dev.lazaret.wire.RemovalRule;
import dev.lazaret.wire.Reply;
import dev.lazaret.wire.ReplyWriter;
import dev.lazaret.wire.Span;
import dev.lazaret.wire.SpanStyle;
import dev.lazaret.wire.StructuredValue;
import dev.lazaret.worker.ReadingBuilder;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Replies, and both ends of the wire without a process between them. */
final class Replies {
  /** Allows three members of 100 bytes in all, and asks for a picture of page 1. */
  static final Job JOB =
      new Job(
          "sample",
          null,
          null,
          new ReadOptions(Set.of(), false, false, List.of(1)),
          new Allowance(10, 3, 100, 60_000));

  private Replies() {}

  static Reply.Reading of(List<Block> blocks) {
    var out = new ReadingBuilder(JOB);
    blocks.forEach(out::add);
    return out.finish(Format.HTML);
  }

  static Reply.Reading ofEveryPart() {
    var box = new Box(1.5f, -2, 30, 4);
    var spans =
        List.of(
            Span.of("Grüße \u0000\ud800 "),
            new Span("terms", "https://a.test/", box, SpanStyle.STRUCK_RAISED));
    var mailbox = new MailHeader.Mailbox("Ann", "ann@example.com");
    var out = new ReadingBuilder(JOB);
    out.title("Quotation");
    out.add(new Block.Heading(2, spans, Place.onPage(1)));
    out.add(new Block.Paragraph(spans, Place.NOWHERE));
    out.add(new Block.ListItem(1, 7, spans, Place.onSlide(2)));
    out.add(new Block.Quote(spans, Place.NOWHERE));
    out.add(new Block.Code(spans, Place.NOWHERE));
    out.add(new Block.Aside(Extra.ALT_TEXT, spans, Place.NOWHERE));
    out.add(new Block.Verbatim(spans, Place.NOWHERE));
    out.add(new Block.Table(List.of(List.of(Cell.of(""), new Cell(spans, 2, 3))), Place.NOWHERE));
    out.remove(RemovalRule.TINY, Place.onSheet(1).inCell(2, 3), "small print", "1pt", box);
    out.value(new StructuredValue("/Invoice[1]/ID[1]", "4471", true, 1));
    out.member(Member.of("a.txt", "text/plain", new byte[] {1, 2, 3}));
    out.member(Member.failed("b.pdf", Failure.PASSWORD));
    out.picture(new PagePicture(1, 595, 842, 2, 1, new byte[] {1, 2, 3, 4, 5, 6}));
    out.mail(
        new MailHeader(
            mailbox,
            List.of(mailbox),
            List.of(new MailHeader.Mailbox(null, null)),
            List.of(),
            "2026-01-02T03:04:05Z",
            "<1@example.com>",
            "<0@example.com>",
            List.of("<0@example.com>"),
            List.of("mx.example.com; spf=pass")));
    out.markOcr();
    return out.finish(Format.EML);
  }

  static byte[] encode(Reply reply) throws IOException {
    var bytes = new ByteArrayOutputStream();
    new ReplyWriter(new FrameOutput(bytes)).write(reply);
    return bytes.toByteArray();
  }

  static Reply read(byte[] wire) throws IOException {
    var in = new FrameInput(new ByteArrayInputStream(wire));
    try (var share = MemoryBudget.HEAP.open()) {
      var reader = new ReplyReader(in, JOB, new ReplyWeight(share, 0, 160 << 20));
      Optional<Reply> reply = Optional.empty();
      while (reply.isEmpty()) {
        in.expect(Frame.PART);
        reply = reader.readPart();
      }
      return reply.get();
    }
  }
}
