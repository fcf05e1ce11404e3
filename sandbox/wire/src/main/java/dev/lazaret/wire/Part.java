package dev.lazaret.wire;

import org.jspecify.annotations.Nullable;

/**
 * The pieces in which a reply crosses. A part is a JSON object with one key, as {@code
 * schemas/worker-reply.schema.json} describes; the records here are those that {@link Reply} lacks.
 */
public enum Part implements Coded {
  BLOCKS,
  /** One block whose spans or rows go on from the last block's. */
  CONTINUATION,
  REMOVALS,
  VALUES,
  /** Followed by the member's bytes. */
  MEMBER,
  /** Followed by the pixels. */
  PICTURE,
  /** Ends a reply. */
  READING,
  /** Ends a reply. */
  FAILED;

  public record MemberHead(String name, @Nullable String declaredType, @Nullable Failure failure) {}

  public record PictureHead(
      int page, float widthPoints, float heightPoints, int width, int height) {}

  public record Summary(
      Format format,
      TextFormat textFormat,
      @Nullable String title,
      @Nullable MailHeader mail,
      boolean visibilityPartial,
      boolean ocr,
      Inflated inflated,
      @Nullable PageNotes page) {}
}
