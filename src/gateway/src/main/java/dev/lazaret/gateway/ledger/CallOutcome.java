package dev.lazaret.gateway.ledger;

import dev.lazaret.wire.Coded;

/** What came of a call that was let through. */
public enum CallOutcome implements Coded {
  RUNNING,
  DONE,
  /** It arrived and was answered with an error. It may have acted in part, so it counts as run. */
  FAILED,
  /** It certainly did nothing. It counts against no limit, and its approval can be used again. */
  NOT_SENT,
  /** It may have acted. Only a person can have it sent again. */
  UNCERTAIN
}
