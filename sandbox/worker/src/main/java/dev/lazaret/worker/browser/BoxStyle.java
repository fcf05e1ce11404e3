package dev.lazaret.worker.browser;

/**
 * What an element's computed style says about how its text reads.
 *
 * @param pinned it stays in the window while the page scrolls
 * @param spaces the value of {@code white-space-collapse}
 * @param shift 1 for a superscript, -1 for a subscript, else 0
 * @param offset 1 or -1 if it is moved up or down in some other way, as icons and badges also are
 * @param fontSize in pixels, or 0 if that is not known
 * @param gapBefore a margin or padding parts it from the word before
 * @param overrides its direction holds whatever the script of its letters
 * @param row it is a flex row that does not wrap
 * @param sizeless its font has no size, and so its spaces have none
 * @param pointer the mouse pointer offers to click it
 * @param replaced an image stands in place of its content
 * @param image the address of its background image, or the empty string
 */
public record BoxStyle(
    String display,
    boolean outOfFlow,
    boolean pinned,
    boolean floats,
    String spaces,
    boolean struck,
    int shift,
    int offset,
    double fontSize,
    boolean bold,
    boolean gapBefore,
    boolean gapAfter,
    boolean rightToLeft,
    boolean overrides,
    boolean row,
    boolean sizeless,
    boolean pointer,
    boolean replaced,
    String image) {
  public static BoxStyle plain(String display, String spaces, boolean struck) {
    return new BoxStyle(
        display, false, false, false, spaces, struck, 0, 0, 0, false, false, false, false, false,
        false, false, false, false, "");
  }
}
