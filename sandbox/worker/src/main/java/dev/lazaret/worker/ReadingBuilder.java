package dev.lazaret.worker;

import dev.lazaret.wire.Block;
import dev.lazaret.wire.Box;
import dev.lazaret.wire.Extra;
import dev.lazaret.wire.Failure;
import dev.lazaret.wire.Format;
import dev.lazaret.wire.Inflated;
import dev.lazaret.wire.Job;
import dev.lazaret.wire.MailHeader;
import dev.lazaret.wire.Member;
import dev.lazaret.wire.PageNotes;
import dev.lazaret.wire.PagePicture;
import dev.lazaret.wire.Place;
import dev.lazaret.wire.Removal;
import dev.lazaret.wire.RemovalRule;
import dev.lazaret.wire.Reply;
import dev.lazaret.wire.Span;
import dev.lazaret.wire.StructuredValue;
import dev.lazaret.wire.TextFormat;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Gathers what a reader finds in one document, within the job's allowance. */
public final class ReadingBuilder {
  /** A cause is a hint for a reviewer; a selector or a style longer than this helps nobody. */
  private static final int MAX_CAUSE = 500;

  private final Job job;
  private final WorkClock clock;
  private final List<Block> blocks = new ArrayList<>();
  private final List<Removal> removals = new ArrayList<>();
  private final List<Member> members = new ArrayList<>();
  private final List<StructuredValue> values = new ArrayList<>();
  private final List<PagePicture> pictures = new ArrayList<>();
  private TextFormat textFormat = TextFormat.MARKDOWN;
  private @Nullable String title;
  private @Nullable MailHeader mail;
  private long unpacked;
  private boolean visibilityPartial;
  private Inflated inflated = Inflated.NOTHING;
  private boolean ocr;
  private PageNotes page = PageNotes.NONE;

  /** Makes a builder for a document whose processor time is not measured. */
  public ReadingBuilder(Job job) {
    this(job, () -> 0);
  }

  public ReadingBuilder(Job job, WorkClock clock) {
    this.job = job;
    this.clock = clock;
  }

  public Job job() {
    return job;
  }

  public WorkClock clock() {
    return clock;
  }

  /** Adds the next block. Prose that is only white space is dropped, unless it is verbatim. */
  public void add(Block block) {
    boolean blank =
        block instanceof Block.Prose prose
            && !(block instanceof Block.Verbatim)
            && prose.spans().stream().allMatch(span -> span.text().isBlank());
    if (!blank) {
      blocks.add(block);
    }
  }

  /**
   * Adds the text of pages whose notes and removals are recorded already. Notes follow the text of
   * their page, and a removal points at the start of its page.
   */
  public void addToPages(List<Block> text) {
    var notes = new ArrayDeque<>(blocks);
    blocks.clear();
    for (Block block : text) {
      while (!notes.isEmpty() && pageOf(notes.peek().place()) < pageOf(block.place())) {
        blocks.add(notes.poll());
      }
      add(block);
    }
    blocks.addAll(notes);
    var starts = new TreeMap<>(Map.of(Integer.MAX_VALUE, blocks.size()));
    for (int i = 0; i < blocks.size(); i++) {
      starts.putIfAbsent(pageOf(blocks.get(i).place()), i);
    }
    removals.replaceAll(
        old ->
            new Removal(
                old.rule(),
                old.place(),
                starts.ceilingEntry(pageOf(old.place())).getValue(),
                old.text(),
                old.cause(),
                old.box()));
  }

  private static int pageOf(Place place) {
    return Objects.requireNonNullElse(place.page(), 0);
  }

  /** Returns the index that the next block gets. */
  public int nextBlock() {
    return blocks.size();
  }

  /** Records a removal that belongs to no page, slide or cell. */
  public void remove(RemovalRule rule, String text, String cause) {
    remove(rule, Place.NOWHERE, text, cause);
  }

  public void remove(RemovalRule rule, Place place, String text, String cause) {
    remove(rule, place, text, cause, null);
  }

  /** Records a removal at the next block. Hidden white space is no finding. */
  public void remove(RemovalRule rule, Place place, String text, String cause, @Nullable Box box) {
    if (rule.family() != RemovalRule.Family.HIDDEN || !text.isBlank()) {
      String shortCause = cause.substring(0, Math.min(cause.length(), MAX_CAUSE));
      removals.add(new Removal(rule, place, blocks.size(), text, shortCause, box));
    }
  }

  /** Records that a part was lost to an exception, either as damage or as a bug of ours. */
  public void lost(Place place, String part, Exception fault) {
    if (fault instanceof UnreadableException stop && stop.failure() == Failure.NEEDS_BROWSER) {
      // Nothing is lost, because the host reads the file again in a sandbox that has the browser.
      throw stop;
    }
    if (ReaderFaults.isOurs(fault)) {
      remove(RemovalRule.INTERNAL_ERROR, place, "", ReaderFaults.place(fault));
    } else {
      remove(RemovalRule.UNREADABLE_PART, place, "", part);
    }
  }

  public boolean includes(Extra kind) {
    return job.options().include().contains(kind);
  }

  /** Delivers a note, a comment or the like if the caller asked for it, and else counts it. */
  public void extra(Extra kind, Place place, String text, String cause) {
    if (includes(kind)) {
      add(new Block.Aside(kind, List.of(Span.of(text)), place));
    } else {
      remove(kind.rule(), place, text, cause);
    }
  }

  /** Adds an unpacked file, and ends the reading if that passes the allowance. */
  public void member(Member member) {
    unpacked += member.content().size();
    if (members.size() >= job.allowance().members()) {
      throw new UnreadableException(Failure.TOO_MANY_MEMBERS);
    }
    if (unpacked > job.allowance().unpackedBytes()) {
      throw new UnreadableException(Failure.UNPACKED_TOO_LARGE);
    }
    members.add(member);
  }

  public long unpackedBytesLeft() {
    return job.allowance().unpackedBytes() - unpacked;
  }

  /** Ends the reading if the document has more pages or slides than are allowed. */
  public void checkPages(int pages) {
    if (pages > job.allowance().pages()) {
      throw new UnreadableException(Failure.TOO_MANY_PAGES);
    }
  }

  public void title(String text) {
    title = text.isBlank() ? null : text.strip();
  }

  public void textFormat(TextFormat format) {
    textFormat = format;
  }

  public void mail(MailHeader header) {
    mail = header;
  }

  public void value(StructuredValue value) {
    values.add(value);
  }

  public void picture(PagePicture picture) {
    pictures.add(picture);
  }

  public void markVisibilityPartial() {
    visibilityPartial = true;
  }

  public void page(PageNotes notes) {
    page = page.and(notes);
  }

  public void markOcr() {
    ocr = true;
  }

  public void inflated(Inflated parts) {
    inflated = parts;
  }

  public Reply.Reading finish(Format format) {
    return new Reply.Reading(
        format,
        textFormat,
        title,
        blocks,
        removals,
        members,
        mail,
        values,
        pictures,
        visibilityPartial,
        ocr,
        inflated,
        page);
  }
}
