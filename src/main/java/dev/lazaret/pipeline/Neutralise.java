package dev.lazaret.pipeline;

import dev.lazaret.document.Location;

/** Cuts injections out of the body and the title, and masks secrets. */
record Neutralise() implements Step {
  @Override
  public void apply(Passage passage) {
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
}
