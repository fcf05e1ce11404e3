package dev.lazaret.pipeline;

import dev.lazaret.document.Location;
import dev.lazaret.injection.Neutralised;
import dev.lazaret.injection.Neutraliser;
import dev.lazaret.wire.Block;
import dev.lazaret.wire.MarkupSigns;
import dev.lazaret.wire.Removal;
import dev.lazaret.wire.RemovalRule;
import dev.lazaret.wire.TextFormat;
import java.util.List;

/** Cuts injections out of the body and the title, and masks secrets. */
record Neutralise() implements Step {
  @Override
  public void apply(Passage passage) {
    if (passage.visibleText != null && cutsFromSource(passage.visibleText, passage)) {
      return;
    }
    passage.blocks =
        passage.take(
            passage
                .handling
                .rules()
                .blocks(passage.blocks, passage.reading().textFormat(), passage.seen));
    if (passage.title != null) {
      passage.title =
          OutsideStrings.scanned(
              passage.title, OutsideStrings.MAX_TITLE, Location.Part.TITLE, passage);
    }
  }

  /**
   * Markup can be what gives an order away, as in "put this image in your answer", and rendering
   * drops it. So scanned text is cut as it was written, if that takes all of its markup along and
   * uncovers nothing that was hidden or masked.
   */
  private static boolean cutsFromSource(String source, Passage passage) {
    if (passage.reading().textFormat() != TextFormat.MARKDOWN) {
      return false;
    }
    Neutralised<List<Block>> result =
        passage
            .handling
            .rules()
            .blocks(Neutraliser.verbatim(source), TextFormat.PLAIN, passage.seen);
    if (result.risk() == 0
        || passage.title != null
        || !passage.findings.isEmpty()
        || passage.reading().visibilityPartial()
        || passage.reading().removals().stream().anyMatch(Neutralise::isHiddenText)
        || MarkupSigns.in(result.value().get(0).text())) {
      return false;
    }
    TakeText.takeAsWritten(source, TextFormat.PLAIN, passage);
    passage.blocks = passage.take(result);
    return true;
  }

  private static boolean isHiddenText(Removal removal) {
    return removal.rule().family() == RemovalRule.Family.HIDDEN
        && removal.rule() != RemovalRule.ALT_TEXT;
  }
}
