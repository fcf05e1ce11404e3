package dev.lazaret.wire;

/**
 * The formatting that changes what text says: a raised 6 after 10 is no third digit, and a struck
 * price does not hold. Readers report it, and the host chooses the notation.
 */
public enum SpanStyle implements Coded {
  PLAIN,
  RAISED,
  LOWERED,
  STRUCK,
  STRUCK_RAISED,
  STRUCK_LOWERED;

  /** The style of text above the baseline if the shift is positive, and below it if negative. */
  public static SpanStyle of(int shift, boolean struck) {
    if (shift == 0) {
      return struck ? STRUCK : PLAIN;
    }
    if (shift > 0) {
      return struck ? STRUCK_RAISED : RAISED;
    }
    return struck ? STRUCK_LOWERED : LOWERED;
  }

  /** Returns 1 for raised text, -1 for lowered text, and 0 on the baseline. */
  public int shift() {
    return switch (this) {
      case PLAIN, STRUCK -> 0;
      case RAISED, STRUCK_RAISED -> 1;
      case LOWERED, STRUCK_LOWERED -> -1;
    };
  }

  public boolean struck() {
    return this == STRUCK || this == STRUCK_RAISED || this == STRUCK_LOWERED;
  }

  public SpanStyle withShift(int newShift) {
    return of(newShift, struck());
  }

  public SpanStyle withStruck(boolean newStruck) {
    return of(shift(), newStruck);
  }
}
