package dev.lazaret.access;

import dev.lazaret.error.UsageException;

/** The caller's role or template does not allow this. Over HTTP it is a 403. */
public final class AccessDeniedException extends UsageException {
  private static final long serialVersionUID = 1L;

  public AccessDeniedException(String message) {
    super(message);
  }
}
