package dev.lazaret.wire;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A worker's answer for one document. Every string in it is the author's. */
public sealed interface Reply {
  /**
   * What a person would see, and what was left out.
   *
   * @param visibilityPartial something that decides visibility was missing
   * @param ocr some of the text was recognised from pixels
   */
  record Reading(
      Format format,
      TextFormat textFormat,
      @Nullable String title,
      List<Block> blocks,
      List<Removal> removals,
      List<Member> members,
      @Nullable MailHeader mail,
      List<StructuredValue> values,
      List<PagePicture> pictures,
      boolean visibilityPartial,
      boolean ocr,
      Inflated inflated,
      PageNotes page)
      implements Reply {
    /** A reading that has nothing but its text. */
    public static Reading of(Format format, TextFormat textFormat, List<Block> blocks) {
      return new Reading(
          format,
          textFormat,
          null,
          blocks,
          List.of(),
          List.of(),
          null,
          List.of(),
          List.of(),
          false,
          false,
          Inflated.NOTHING,
          PageNotes.NONE);
    }
  }

  /**
   * The document was not read.
   *
   * @param format known if detection got that far
   * @param fault where the worker says that an internal error arose
   */
  record Failed(Failure failure, @Nullable Format format, @Nullable String fault) implements Reply {
    public Failed(Failure failure, @Nullable Format format) {
      this(failure, format, null);
    }
  }
}
