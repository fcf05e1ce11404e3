package dev.lazaret.analysis;

import dev.lazaret.document.LinkTargets;
import dev.lazaret.injection.BoundSecrets;
import dev.lazaret.text.InvisibleCharacters;
import dev.lazaret.wire.Block;
import dev.lazaret.wire.MailHeader;
import dev.lazaret.wire.Removal;
import dev.lazaret.wire.RemovalRule;
import dev.lazaret.wire.Reply;
import dev.lazaret.wire.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Takes invisible characters and unsafe links out of a reply, whatever the worker did. */
public final class Clean {
  private Clean() {}

  public static Analysis apply(Origin origin, Reply.Reading reading) {
    Analysis start = Analysis.unread(origin);
    Notes.Builder notes = start.notes().builder();
    notes.removals.addAll(reading.removals());
    BoundSecrets secrets =
        origin.secrets().isEmpty() ? null : new BoundSecrets(origin.secrets(), notes.findings::add);
    List<Block> cleaned = new ArrayList<>(reading.blocks().size());
    for (Block block : reading.blocks()) {
      int index = cleaned.size();
      BiConsumer<RemovalRule, String> remove =
          (rule, text) ->
              notes.removals.add(new Removal(rule, block.place(), index, text, "", null));
      cleaned.add(block.mapSpans(spans -> clean(spans, secrets, remove)));
    }
    var strings = new OutsideStrings(origin, notes);
    MailHeader header = reading.mail();
    var content =
        new CheckedContent(
            reading,
            secrets == null ? List.copyOf(cleaned) : secrets.maskedIn(cleaned),
            reading.title() == null ? null : strings.visible(reading.title()),
            reading.values(),
            header == null
                ? null
                : TypedHeaders.of(header, origin, notes).mapStrings(strings::visible));
    return start.with(content, notes);
  }

  private static List<Span> clean(
      List<Span> spans, @Nullable BoundSecrets secrets, BiConsumer<RemovalRule, String> remove) {
    List<Span> visible =
        InvisibleCharacters.strip(
            spans, text -> remove.accept(RemovalRule.INVISIBLE_CHARACTERS, text));
    if (visible.stream().allMatch(span -> span.link() == null)) {
      return visible;
    }
    return visible.stream().map(span -> withSafeLink(span, secrets, remove)).toList();
  }

  private static Span withSafeLink(
      Span span, @Nullable BoundSecrets secrets, BiConsumer<RemovalRule, String> remove) {
    if (span.link() == null) {
      return span;
    }
    String target =
        InvisibleCharacters.strip(
            span.link(), hidden -> remove.accept(RemovalRule.INVISIBLE_CHARACTERS, hidden));
    if (LinkTargets.unsafe(target)) {
      remove.accept(RemovalRule.UNSAFE_LINK, target);
    }
    String link =
        LinkTargets.deliverable(secrets == null ? target : secrets.maskedIn(target)).orElse(null);
    return span.withLink(link);
  }
}
