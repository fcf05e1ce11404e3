package dev.lazaret.console.evidence;

import dev.lazaret.console.ui.Ui;
import dev.lazaret.wire.RemovalRule;

/** Says in a few words why something was left out. */
final class RemovalExplanations {
  private RemovalExplanations() {}

  static String of(RemovalRule rule) {
    return switch (rule) {
      case NOT_DISPLAYED -> "Not displayed";
      case TRANSPARENT -> "Transparent";
      case LOW_CONTRAST -> "Same colour as its background";
      case TINY -> "Too small to read";
      case BLURRED -> "Blurred past reading";
      case OFF_PAGE -> "Placed outside the page";
      case CLIPPED -> "Clipped away";
      case COVERED -> "Covered by something else";
      case NOT_PAINTED -> "Never painted";
      case HIDDEN_LAYER -> "On a layer that is switched off";
      case SOURCE_COMMENT -> "A comment in the source";
      case HIDDEN_RUN -> "Formatted as hidden";
      case BLANK_FORMAT -> "Blanked by its number format";
      case TEXT_MISMATCH -> "Differs from what is drawn";
      case OTHER_ALTERNATIVE -> "Only in the mail's other version";
      case OUTSIDE_BODY -> "Outside the body";
      case ATTRIBUTE -> "In an attribute";
      case FALLBACK -> "Fallback content";
      case NOTES -> "Speaker's notes";
      case COLLAPSED -> "In a collapsed section";
      case DDE -> "A DDE command";
      case PDF_ACTION -> "A PDF action";
      case NEEDS_JAVASCRIPT -> "Needs JavaScript";
      case NO_OCR, UNREAD_PICTURE -> "A picture that was not read";
      case OCR_TIMEOUT -> "OCR ran out of time";
      default -> Ui.words(rule);
    };
  }
}
