package dev.lazaret.worker.office;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Text in one effective formatting.
 *
 * @param ground its own shading or highlight
 * @param note the footnote for which it stands; it then has no text of its own
 */
public record Run(
    String text,
    Ink ink,
    Fill ground,
    @Nullable Hiding hiding,
    @Nullable String link,
    List<Flow> note) {
  public static Run of(String text, Ink ink) {
    return new Run(text, ink, Fill.NONE, null, null, List.of());
  }

  public static Run plain(String text) {
    return of(text, Ink.PLAIN);
  }

  public Run withText(String newText) {
    return new Run(newText, ink, ground, hiding, link, note);
  }

  public Run withInk(Ink newInk) {
    return new Run(text, newInk, ground, hiding, link, note);
  }

  public Run on(Fill newGround) {
    return new Run(text, ink, newGround, hiding, link, note);
  }

  public Run hiddenBy(@Nullable Hiding reason) {
    return reason == null ? this : new Run(text, ink, ground, reason, link, note);
  }

  public Run linkedTo(@Nullable String target) {
    return target == null ? this : new Run(text, ink, ground, hiding, target, note);
  }

  public Run asNote(List<Flow> content) {
    return new Run("", ink, ground, hiding, link, content);
  }
}
