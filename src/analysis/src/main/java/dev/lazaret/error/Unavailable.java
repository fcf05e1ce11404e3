package dev.lazaret.error;

/**
 * A part that we depend on is down: the sandbox, the scanner, the database. The document is not at
 * fault, so an intake tries it again. The message names the cause and the remedy.
 */
public class Unavailable extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public Unavailable(String message) {
    super(message);
  }

  public Unavailable(String message, Throwable cause) {
    super(message, cause);
  }
}
