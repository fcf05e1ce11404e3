package dev.lazaret.pipeline;

import dev.lazaret.document.LinkTargets;
import dev.lazaret.injection.BoundSecrets;
import dev.lazaret.unicode.InvisibleCharacters;
import dev.lazaret.wire.Block;
import dev.lazaret.wire.Removal;
import dev.lazaret.wire.RemovalRule;
import dev.lazaret.wire.Reply;
import dev.lazaret.wire.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Takes invisible characters and unsafe links out of the body, whatever the worker did. */
record Clean() implements Step {
  @Override
  public void apply(Passage passage) {
    Reply.Reading reading = passage.reading();
    passage.removals.addAll(reading.removals());
    BoundSecrets secrets =
        passage.secrets.isEmpty() ? null : new BoundSecrets(passage.secrets, passage.findings::add);
    List<Block> cleaned = new ArrayList<>(reading.blocks().size());
    for (Block block : reading.blocks()) {
      int index = cleaned.size();
      BiConsumer<RemovalRule, String> remove =
          (rule, text) ->
              passage.removals.add(new Removal(rule, block.place(), index, text, "", null));
      cleaned.add(block.mapSpans(spans -> clean(spans, secrets, remove)));
    }
    passage.blocks = secrets == null ? cleaned : secrets.maskedIn(cleaned);
    passage.values = reading.values();
    passage.title =
        reading.title() == null ? null : OutsideStrings.visible(reading.title(), passage);
  }

  private static List<Span> clean(
      List<Span> spans, @Nullable BoundSecrets secrets, BiConsumer<RemovalRule, String> remove) {
    List<Span> visible =
        InvisibleCharacters.strip(
            spans, text -> remove.accept(RemovalRule.INVISIBLE_CHARACTERS, text));
    if (visible.stream().allMatch(span -> span.link() == null)) {
      return visible;
    }
    return visible.stream().map(span -> judged(span, secrets, remove)).toList();
  }

  private static Span judged(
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
    return new Span(span.text(), link, span.box());
  }
}
