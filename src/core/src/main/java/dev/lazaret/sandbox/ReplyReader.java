package dev.lazaret.sandbox;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.databind.JsonNode;
import com.networknt.schema.OutputFormat;
import com.networknt.schema.Schema;
import dev.lazaret.json.Schemas;
import dev.lazaret.wire.Block;
import dev.lazaret.wire.Cell;
import dev.lazaret.wire.Failure;
import dev.lazaret.wire.Frame;
import dev.lazaret.wire.FrameInput;
import dev.lazaret.wire.Job;
import dev.lazaret.wire.Member;
import dev.lazaret.wire.OutsideBytes;
import dev.lazaret.wire.PageNotes;
import dev.lazaret.wire.PagePicture;
import dev.lazaret.wire.Part;
import dev.lazaret.wire.Removal;
import dev.lazaret.wire.Reply;
import dev.lazaret.wire.Span;
import dev.lazaret.wire.StructuredValue;
import dev.lazaret.wire.TextFormat;
import dev.lazaret.wire.WireFault;
import dev.lazaret.wire.WireJson;
import java.io.CharConversionException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/**
 * Reads one reply from a worker that may be lying. Safety rests on this class: what it returns has
 * passed the schema, fits the job's allowance and the memory budget, and holds no null where its
 * records promise none. Its faults quote nothing that the worker sent.
 */
final class ReplyReader {
  private static final Schema SCHEMA = Schemas.named("worker-reply");

  /** A worker aims at 256 KB; only one long string takes a part further. */
  private static final int MAX_PART_BYTES = 16 << 20;

  /** The memory that a member's stages, outcome and document take before it has any text. */
  private static final long MEMBER_BYTES = 4 << 10;

  /** Members after this many bytes go to disk, however small each one is. */
  private static final int MEMBERS_IN_MEMORY = 2 << 20;

  /** The heap that a byte of JSON takes as a removal or another record, with its finding. */
  private static final int RECORD_BYTES = 4;

  private final FrameInput in;
  private final Job job;
  private final ReplyWeight weight;
  private final List<Block> blocks = new ArrayList<>();
  private final List<Block> continuations = new ArrayList<>();
  private final List<Removal> removals = new ArrayList<>();
  private final List<StructuredValue> values = new ArrayList<>();
  private final List<Member> members = new ArrayList<>();
  private final List<PagePicture> pictures = new ArrayList<>();
  private long unpacked;

  ReplyReader(FrameInput in, Job job, ReplyWeight weight) {
    this.in = in;
    this.job = job;
    this.weight = weight;
  }

  /** Takes in the current frame, a part, and returns the reply if that was its last. */
  Optional<Reply> readPart() throws IOException {
    int length = in.length();
    JsonNode part = checkedTree();
    try {
      Part kind = PartDecoder.kind(part);
      JsonNode body = part.required(kind.code());
      if (kind != Part.CONTINUATION) {
        joinContinuations();
      }
      if (kind != Part.BLOCKS && kind != Part.CONTINUATION) {
        weight.add((long) length * RECORD_BYTES);
      }
      switch (kind) {
        case BLOCKS -> {
          for (Block block : PartDecoder.list(body, PartDecoder::block)) {
            weight.add(block, false);
            blocks.add(block);
          }
        }
        case CONTINUATION -> continueWith(PartDecoder.block(body.required(0)));
        case REMOVALS -> removals.addAll(PartDecoder.list(body, PartDecoder::removal));
        case VALUES -> values.addAll(PartDecoder.list(body, PartDecoder::value));
        case MEMBER -> readMember(PartDecoder.member(body));
        case PICTURE -> readPicture(PartDecoder.picture(body));
        case READING -> {
          return Optional.of(finish(PartDecoder.summary(body)));
        }
        case FAILED -> {
          return Optional.of(PartDecoder.failed(body));
        }
      }
      return Optional.empty();
    } catch (IllegalArgumentException e) {
      throw WireFault.invalid("a part has an unknown code or lacks a key");
    }
  }

  private JsonNode checkedTree() throws IOException {
    if (in.length() > MAX_PART_BYTES) {
      throw new WireFault(Failure.REPLY_TOO_LARGE, "a part is too long");
    }
    weight.expectPart(in.length());
    JsonNode part;
    try {
      part = WireJson.MAPPER.readTree(in);
    } catch (StreamConstraintsException e) {
      throw new WireFault(Failure.REPLY_TOO_LARGE, "a part holds too much");
    } catch (JsonProcessingException | CharConversionException e) {
      throw WireFault.invalid("a part is not JSON");
    }
    if (!SCHEMA.validate(part, OutputFormat.BOOLEAN)) {
      throw WireFault.invalid("a part does not fit the schema");
    }
    return part;
  }

  private void continueWith(Block slice) throws WireFault {
    if (blocks.isEmpty() || blocks.get(blocks.size() - 1).getClass() != slice.getClass()) {
      throw WireFault.invalid("a continuation has no block to continue");
    }
    weight.add(slice, true);
    continuations.add(slice);
  }

  private void joinContinuations() throws WireFault {
    if (continuations.isEmpty()) {
      return;
    }
    Block first = blocks.remove(blocks.size() - 1);
    continuations.add(0, first);
    int length;
    if (first instanceof Block.Prose prose) {
      List<Span> spans = new ArrayList<>();
      continuations.forEach(slice -> spans.addAll(((Block.Prose) slice).spans()));
      blocks.add(prose.withSpans(spans));
      length = spans.size();
    } else {
      List<List<Cell>> rows = new ArrayList<>();
      continuations.forEach(slice -> rows.addAll(((Block.Table) slice).rows()));
      blocks.add(((Block.Table) first).withRows(rows));
      length = rows.size();
    }
    continuations.clear();
    // The copy is charged, so that a worker cannot have one long block copied over and over.
    weight.add((long) length * Integer.BYTES);
  }

  private void readMember(Part.MemberHead head) throws IOException {
    int length = in.expect(Frame.BYTES).length();
    unpacked += length;
    if (members.size() >= job.allowance().members()) {
      throw new WireFault(Failure.TOO_MANY_MEMBERS, "more members than allowed");
    }
    if (unpacked > job.allowance().unpackedBytes()) {
      throw new WireFault(Failure.UNPACKED_TOO_LARGE, "more unpacked bytes than allowed");
    }
    if (head.failure() != null && length > 0) {
      throw WireFault.invalid("a failed member has content");
    }
    int inMemory = unpacked <= MEMBERS_IN_MEMORY ? length : 0;
    weight.add(MEMBER_BYTES + inMemory);
    var content = OutsideBytes.read(in, length, inMemory);
    members.add(new Member(head.name(), head.declaredType(), content, head.failure()));
  }

  private void readPicture(Part.PictureHead head) throws IOException {
    List<Integer> wanted = job.options().pictures();
    int length = in.expect(Frame.BYTES).length();
    if (!wanted.contains(head.page()) || pictures.size() >= wanted.size()) {
      throw WireFault.invalid("a picture was not asked for");
    }
    if (length != 3L * head.width() * head.height()) {
      throw WireFault.invalid("a picture's pixels do not match its size");
    }
    weight.add(length);
    pictures.add(
        new PagePicture(
            head.page(),
            head.widthPoints(),
            head.heightPoints(),
            head.width(),
            head.height(),
            in.bytes(length)));
  }

  private Reply finish(Part.Summary summary) throws WireFault {
    // A removal may stand after the last block.
    if (removals.stream().anyMatch(removal -> removal.block() > blocks.size())
        || values.stream().anyMatch(value -> value.block() > blocks.size())) {
      throw WireFault.invalid("a removal or value names a block that is not there");
    }
    if (summary.textFormat() != TextFormat.MARKDOWN
        && !blocks.stream().allMatch(Block.Verbatim.class::isInstance)) {
      throw WireFault.invalid("a plain document has blocks that are not verbatim");
    }
    return new Reply.Reading(
        summary.format(),
        summary.textFormat(),
        summary.title(),
        blocks,
        removals,
        members,
        summary.mail(),
        values,
        pictures,
        summary.visibilityPartial(),
        summary.ocr(),
        summary.inflated(),
        Objects.requireNonNullElse(summary.page(), PageNotes.NONE));
  }
}
