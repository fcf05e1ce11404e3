package dev.lazaret.error;

/**
 * A part that we depend on is down: the sandbox, the scanner, the database. The document is not at
 * fault, so an intake tries it again. The message names the cause and the remedy.
 */
public class UnavailableException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public UnavailableException(String message) {
    super(message);
  }

  public UnavailableException(String message, Throwable cause) {
    super(message, cause);
  }
}
