package dev.lazaret.access;

import dev.lazaret.error.Misuse;

/** The caller's role or template does not allow this. Over HTTP it is a 403. */
public final class Denied extends Misuse {
  private static final long serialVersionUID = 1L;

  public Denied(String message) {
    super(message);
  }
}
