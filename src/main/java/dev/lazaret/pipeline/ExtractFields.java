package dev.lazaret.pipeline;

import dev.lazaret.document.Reasons;
import dev.lazaret.fields.Extraction;
import dev.lazaret.fields.FieldExtractor;
import dev.lazaret.fields.FieldSource;
import dev.lazaret.fields.Profile;
import dev.lazaret.load.MemoryBudget;
import dev.lazaret.payment.Suppliers;
import dev.lazaret.wire.Block;
import java.util.function.Supplier;

/** Reads the profile's fields from what is visible and survived neutralising. */
record ExtractFields(Supplier<Suppliers> suppliers) implements Step {
  private static final int PIECE_BYTES = 250;

  @Override
  public void apply(Passage passage) {
    Profile profile = passage.handling.profile();
    if (profile == null) {
      return;
    }
    long weight = passage.blocks.stream().mapToLong(ExtractFields::layoutBytes).sum();
    try (var share = MemoryBudget.HEAP.open()) {
      long before = share.bytes();
      if (weight > MemoryBudget.HEAP.largest() / 2) {
        passage.reject(Reasons.tooLargeForFields(2 * weight >> 20));
        return;
      }
      share.add(weight);
      extract(passage, profile);
      share.resize(before);
    }
  }

  /** The search lays the text out as a piece for each cell or line. */
  private static long layoutBytes(Block block) {
    String text = block.text();
    long pieces = 1 + text.chars().filter(c -> c == '\n' || c == '\t' || c == '|').count();
    return 4L * text.length() + PIECE_BYTES * pieces;
  }

  private void extract(Passage passage, Profile profile) {
    var source =
        new FieldSource(
            passage.blocks,
            passage.values,
            passage.title,
            passage.supplier,
            suppliers.get(),
            text -> OutsideStrings.harmless(text, passage));
    Extraction extraction =
        FieldExtractor.extract(profile, source, passage.handling.options().fieldsOnly());
    passage.fields = extraction.fields();
    passage.handles = extraction.handles();
    passage.findings.addAll(extraction.findings());
  }
}
