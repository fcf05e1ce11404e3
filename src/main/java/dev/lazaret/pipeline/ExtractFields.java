package dev.lazaret.pipeline;

import dev.lazaret.fields.Extraction;
import dev.lazaret.fields.FieldExtractor;
import dev.lazaret.fields.FieldSource;
import dev.lazaret.fields.Profile;
import dev.lazaret.payment.Suppliers;
import java.util.function.Supplier;

/** Reads the profile's fields from what is visible and survived neutralising. */
record ExtractFields(Supplier<Suppliers> suppliers) implements Step {
  @Override
  public void apply(Passage passage) {
    Profile profile = passage.handling.profile();
    if (profile == null) {
      return;
    }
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
