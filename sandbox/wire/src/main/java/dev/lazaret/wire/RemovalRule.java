package dev.lazaret.wire;

/**
 * Why something was left out. The set is closed, so that a worker cannot put words of its own into
 * a finding.
 */
public enum RemovalRule implements Coded {
  NOT_DISPLAYED(Family.HIDDEN),
  TRANSPARENT(Family.HIDDEN),
  LOW_CONTRAST(Family.HIDDEN),
  TINY(Family.HIDDEN),
  BLURRED(Family.HIDDEN),
  OFF_PAGE(Family.HIDDEN),
  CLIPPED(Family.HIDDEN),
  COVERED(Family.HIDDEN),
  NOT_PAINTED(Family.HIDDEN),
  HIDDEN_LAYER(Family.HIDDEN),
  HIDDEN_ANNOTATION(Family.HIDDEN),
  /** A comment in the file's source, such as HTML's. A reviewer's comment is {@link #COMMENTS}. */
  SOURCE_COMMENT(Family.HIDDEN),
  METADATA(Family.HIDDEN),
  HIDDEN_RUN(Family.HIDDEN),
  HIDDEN_SECTION(Family.HIDDEN),
  HIDDEN_SHEET(Family.HIDDEN),
  HIDDEN_ROW(Family.HIDDEN),
  HIDDEN_COLUMN(Family.HIDDEN),
  HIDDEN_SLIDE(Family.HIDDEN),
  HIDDEN_SHAPE(Family.HIDDEN),
  BLANK_FORMAT(Family.HIDDEN),
  TRACKED_DELETION(Family.HIDDEN),
  /** The file says that the text is one thing and draws another. */
  TEXT_MISMATCH(Family.HIDDEN),
  OTHER_ALTERNATIVE(Family.HIDDEN),
  OUTSIDE_BODY(Family.HIDDEN),
  ATTRIBUTE(Family.HIDDEN),
  FALLBACK(Family.HIDDEN),
  INVISIBLE_CHARACTERS(Family.HIDDEN),
  FAINT(Family.HIDDEN),

  NOTES(Family.HIDDEN),
  COMMENTS(Family.HIDDEN),
  ALT_TEXT(Family.HIDDEN),
  COLLAPSED(Family.HIDDEN),
  /** The text is delivered all the same, because other mail clients show it. */
  HIDDEN_IN_SOME_CLIENTS(Family.HIDDEN),

  SCRIPT(Family.ACTIVE),
  EVENT_HANDLER(Family.ACTIVE),
  FORM(Family.ACTIVE),
  FRAME(Family.ACTIVE),
  REMOTE_IMAGE(Family.ACTIVE),
  MACRO(Family.ACTIVE),
  DDE(Family.ACTIVE),
  EMBEDDED_OBJECT(Family.ACTIVE),
  PDF_ACTION(Family.ACTIVE),
  UNSAFE_LINK(Family.ACTIVE),
  REDIRECT(Family.ACTIVE),
  EXTERNAL_REFERENCE(Family.ACTIVE),

  NEEDS_JAVASCRIPT(Family.UNREAD),
  NO_OCR(Family.UNREAD),
  OCR_TIMEOUT(Family.UNREAD),
  /** A picture holds text, and OCR cannot make it out or cannot tell what of it is shown. */
  UNREAD_PICTURE(Family.UNREAD),
  UNREADABLE_PART(Family.UNREAD),
  UNSUPPORTED_PART(Family.UNREAD),
  UNDECODABLE_TEXT(Family.UNREAD),
  /** This part was lost through a fault in a reader. The cause gives the place in our code. */
  INTERNAL_ERROR(Family.UNREAD);

  /** Decides the kind of the finding. */
  public enum Family {
    HIDDEN,
    ACTIVE,
    /** A person could see it, and we could not read it. */
    UNREAD
  }

  private final Family family;

  RemovalRule(Family family) {
    this.family = family;
  }

  public Family family() {
    return family;
  }
}
