package dev.lazaret.analysis;

import dev.lazaret.document.Finding;
import dev.lazaret.document.Location;
import dev.lazaret.fields.Extraction;
import dev.lazaret.fields.FieldExtractor;
import dev.lazaret.fields.FieldSource;
import dev.lazaret.fields.ReadingModel;
import dev.lazaret.injection.Neutralised;
import dev.lazaret.injection.Neutraliser;
import dev.lazaret.text.InvisibleCharacters;
import dev.lazaret.wire.Block;
import dev.lazaret.wire.Notation;
import org.jspecify.annotations.Nullable;

/** Reads the profile's fields from what is visible and survived neutralising. */
public final class ExtractFields {
  private static final int PIECE_BYTES = 250;

  private ExtractFields() {}

  public static Analysis apply(Analysis file, Policy policy, @Nullable ReadingModel model) {
    if (policy.profile() == null) {
      return file;
    }
    CheckedContent content = file.content();
    var source =
        new FieldSource(
            content.blocks().stream().map(block -> block.mapSpans(Notation::inForce)).toList(),
            content.values(),
            content.title(),
            content.mail(),
            file.origin().supplier(),
            policy.suppliers(),
            text -> isHarmless(text, file.origin(), policy.rules()));
    Extraction extraction =
        FieldExtractor.extract(policy.profile(), source, policy.fieldsOnly(), model);
    Notes.Builder notes = file.notes().builder();
    notes.findings.addAll(extraction.findings());
    return new Analysis(file.origin(), content, notes.build(), file.changeRequested(), extraction);
  }

  /** The memory that extraction needs. It lays the text out as a piece for each cell or line. */
  public static long workingBytes(Analysis file) {
    long bytes = 0;
    for (Block block : file.content().blocks()) {
      String text = block.text();
      long pieces = 1 + text.chars().filter(c -> c == '\n' || c == '\t' || c == '|').count();
      bytes += 4L * text.length() + PIECE_BYTES * pieces;
    }
    return bytes;
  }

  /** Whether a value would be delivered unchanged. */
  private static boolean isHarmless(String text, Origin origin, Neutraliser rules) {
    if (!InvisibleCharacters.strip(text, hidden -> {}).equals(text)
        || origin.secrets().stream().anyMatch(text::contains)) {
      return false;
    }
    Neutralised<String> scanned = rules.text(text, Location.in(Location.Part.FIELD), origin.seen());
    return scanned.cuts().stream()
            .allMatch(cut -> cut.finding().action() == Finding.Action.OBSERVED)
        && scanned.notices().stream().allMatch(notice -> notice.kind() == Finding.Kind.REQUEST);
  }
}
