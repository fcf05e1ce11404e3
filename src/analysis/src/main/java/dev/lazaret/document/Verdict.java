package dev.lazaret.document;

import dev.lazaret.wire.Coded;

/** What became of a document, ordered from the mildest to the most severe. */
public enum Verdict implements Coded {
  CLEAN,
  SANITIZED,
  FLAGGED,
  QUARANTINED,
  REJECTED;

  public boolean withheld() {
    return this == QUARANTINED || this == REJECTED;
  }
}
