package dev.lazaret.worker;

import dev.lazaret.wire.Failure;

/** Ends the reading of a document with a code for the host. */
public final class UnreadableException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final Failure failure;

  public UnreadableException(Failure failure) {
    super(failure.code());
    this.failure = failure;
  }

  public UnreadableException(Failure failure, Throwable cause) {
    super(failure.code(), cause);
    this.failure = failure;
  }

  public Failure failure() {
    return failure;
  }
}
