package dev.lazaret.wire;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;

/** Writes a reply in parts small enough for the host to check one at a time. */
public final class ReplyWriter {
  /** About 256 KB of JSON. */
  private static final long PART_WEIGHT = 1 << 18;

  /** The JSON around a block, cell, span or removal. */
  private static final int OBJECT_WEIGHT = 64;

  private final FrameOutput out;

  public ReplyWriter(FrameOutput out) {
    this.out = out;
  }

  public void write(Reply reply) throws IOException {
    if (reply instanceof Reply.Reading reading) {
      writeReading(reading);
    } else {
      part(Part.FAILED, reply);
    }
    out.flush();
  }

  private void writeReading(Reply.Reading reading) throws IOException {
    for (List<Block> batch : batches(reading.blocks(), ReplyWriter::weight)) {
      writeBlocks(batch.stream().map(SchemaClamp::block).toList());
    }
    List<Removal> removals = reading.removals().stream().flatMap(SchemaClamp::removal).toList();
    for (var batch : batches(removals, each -> each.text().length() + each.cause().length())) {
      part(Part.REMOVALS, batch);
    }
    for (var batch :
        batches(reading.values(), each -> each.text().length() + each.path().length())) {
      part(Part.VALUES, batch);
    }
    for (Member member : reading.members()) {
      part(
          Part.MEMBER, new Part.MemberHead(member.name(), member.declaredType(), member.failure()));
      out.content(member.content());
    }
    for (PagePicture page : reading.pictures()) {
      part(
          Part.PICTURE,
          new Part.PictureHead(
              page.page(), page.widthPoints(), page.heightPoints(), page.width(), page.height()));
      out.bytes(Frame.BYTES, page.rgb());
    }
    part(
        Part.READING,
        new Part.Summary(
            reading.format(),
            reading.textFormat(),
            reading.title(),
            reading.mail(),
            reading.visibilityPartial(),
            reading.ocr(),
            reading.inflated(),
            reading.page().equals(PageNotes.NONE) ? null : reading.page()));
  }

  /** A block too heavy for one part is alone in its batch, and crosses in slices. */
  private void writeBlocks(List<Block> batch) throws IOException {
    List<Block> slices = batch.size() == 1 ? slices(batch.get(0)) : List.of();
    // An array keeps the element type, which Jackson needs to write each block's "type".
    part(Part.BLOCKS, (slices.isEmpty() ? batch : slices.subList(0, 1)).toArray(Block[]::new));
    for (int i = 1; i < slices.size(); i++) {
      part(Part.CONTINUATION, new Block[] {slices.get(i)});
    }
  }

  private static List<Block> slices(Block block) {
    if (block instanceof Block.Table table) {
      return batches(table.rows(), ReplyWriter::rowWeight).stream()
          .<Block>map(table::withRows)
          .toList();
    }
    var prose = (Block.Prose) block;
    return batches(prose.spans(), ReplyWriter::spanWeight).stream()
        .<Block>map(prose::withSpans)
        .toList();
  }

  private void part(Part kind, Object value) throws IOException {
    out.json(Frame.PART, Map.of(kind.code(), value));
  }

  private static <T> List<List<T>> batches(List<T> items, ToLongFunction<T> weigher) {
    List<List<T>> batches = new ArrayList<>();
    int start = 0;
    long weight = 0;
    for (int i = 0; i < items.size(); i++) {
      long next = OBJECT_WEIGHT + weigher.applyAsLong(items.get(i));
      if (weight + next > PART_WEIGHT && i > start) {
        batches.add(items.subList(start, i));
        start = i;
        weight = 0;
      }
      weight += next;
    }
    if (start < items.size()) {
      batches.add(items.subList(start, items.size()));
    }
    return batches;
  }

  private static long weight(Block block) {
    return block instanceof Block.Table table
        ? sum(table.rows(), ReplyWriter::rowWeight)
        : sum(((Block.Prose) block).spans(), ReplyWriter::spanWeight);
  }

  private static long rowWeight(List<Cell> row) {
    return sum(row, cell -> sum(cell.spans(), ReplyWriter::spanWeight));
  }

  private static long spanWeight(Span span) {
    return span.text().length() + (span.link() == null ? 0L : span.link().length());
  }

  private static <T> long sum(List<T> items, ToLongFunction<T> weigher) {
    long total = 0;
    for (T item : items) {
      total += OBJECT_WEIGHT + weigher.applyAsLong(item);
    }
    return total;
  }
}
