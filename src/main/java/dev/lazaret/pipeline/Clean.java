package dev.lazaret.pipeline;

import dev.lazaret.document.LinkTargets;
import dev.lazaret.unicode.InvisibleCharacters;
import dev.lazaret.wire.Block;
import dev.lazaret.wire.Removal;
import dev.lazaret.wire.RemovalRule;
import dev.lazaret.wire.Reply;
import dev.lazaret.wire.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;

/** Takes invisible characters and unsafe links out of the body, whatever the worker did. */
record Clean() implements Step {
  @Override
  public void apply(Passage passage) {
    Reply.Reading reading = passage.reading();
    passage.removals.addAll(reading.removals());
    List<Block> cleaned = new ArrayList<>(reading.blocks().size());
    for (Block block : reading.blocks()) {
      int index = cleaned.size();
      BiConsumer<RemovalRule, String> remove =
          (rule, text) ->
              passage.removals.add(new Removal(rule, block.place(), index, text, "", null));
      cleaned.add(block.mapSpans(spans -> clean(spans, passage, remove)));
    }
    passage.blocks = cleaned;
    passage.values = reading.values();
    passage.title =
        reading.title() == null ? null : OutsideStrings.visible(reading.title(), passage);
  }

  private static List<Span> clean(
      List<Span> spans, Passage passage, BiConsumer<RemovalRule, String> remove) {
    List<Span> visible =
        InvisibleCharacters.strip(
            spans, text -> remove.accept(RemovalRule.INVISIBLE_CHARACTERS, text));
    if (passage.secrets.isEmpty() && visible.stream().allMatch(span -> span.link() == null)) {
      return visible;
    }
    return visible.stream().map(span -> judged(span, passage, remove)).toList();
  }

  private static Span judged(Span span, Passage passage, BiConsumer<RemovalRule, String> remove) {
    String text = OutsideStrings.withoutSecrets(span.text(), passage);
    if (span.link() == null) {
      return span.withText(text);
    }
    String target =
        InvisibleCharacters.strip(
            span.link(), hidden -> remove.accept(RemovalRule.INVISIBLE_CHARACTERS, hidden));
    if (LinkTargets.unsafe(target)) {
      remove.accept(RemovalRule.UNSAFE_LINK, target);
    }
    String link =
        LinkTargets.deliverable(OutsideStrings.withoutSecrets(target, passage)).orElse(null);
    return new Span(text, link, span.box());
  }
}
