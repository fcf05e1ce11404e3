package dev.lazaret.worker.office;

import dev.lazaret.wire.RemovalRule;
import dev.lazaret.worker.SymbolFonts;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Text in one effective formatting.
 *
 * @param ground its own shading or highlight
 * @param note the footnote for which it stands; it then has no text of its own
 */
public record FormattedRun(
    String text,
    TextAppearance ink,
    OfficeFill ground,
    @Nullable HiddenReason hiding,
    @Nullable String link,
    List<OfficeContent> note) {
  public static FormattedRun of(String text, TextAppearance ink) {
    return new FormattedRun(text, ink, OfficeFill.NONE, null, null, List.of());
  }

  public static FormattedRun plain(String text) {
    return of(text, TextAppearance.PLAIN);
  }

  public FormattedRun withText(String newText) {
    return new FormattedRun(newText, ink, ground, hiding, link, note);
  }

  public FormattedRun withInk(TextAppearance newInk) {
    return new FormattedRun(text, newInk, ground, hiding, link, note);
  }

  /** Returns a character that is given by its code in a font of its own. */
  public FormattedRun asSymbol(String font, int code) {
    int low = SymbolFonts.isPrivate(code) ? code & 0xff : code;
    boolean symbol = low <= 0xff && SymbolFonts.includes(font);
    return withInk(ink.withFont(symbol ? font : ""))
        .withText(Character.toString(symbol ? SymbolFonts.PRIVATE_USE + low : low));
  }

  public FormattedRun on(OfficeFill newGround) {
    return new FormattedRun(text, ink, newGround, hiding, link, note);
  }

  public FormattedRun hiddenBy(@Nullable HiddenReason reason) {
    return reason == null ? this : new FormattedRun(text, ink, ground, reason, link, note);
  }

  public FormattedRun hiddenIf(boolean hidden, RemovalRule rule, String cause) {
    return hiddenBy(HiddenReason.when(hidden, rule, cause));
  }

  public FormattedRun linkedTo(@Nullable String target) {
    return target == null ? this : new FormattedRun(text, ink, ground, hiding, target, note);
  }

  public FormattedRun asNote(List<OfficeContent> content) {
    return new FormattedRun("", ink, ground, hiding, link, content);
  }
}
