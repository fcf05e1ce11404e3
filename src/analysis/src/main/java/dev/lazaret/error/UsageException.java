package dev.lazaret.error;

/** A wrong call or setting. Its message names the cause and the remedy; the exit status is 2. */
public class UsageException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public UsageException(String message) {
    super(message);
  }

  public UsageException(String message, Throwable cause) {
    super(message, cause);
  }
}
