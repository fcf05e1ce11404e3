package dev.lazaret.error;

/** A wrong call or setting. Its message names the cause and the remedy; the exit status is 2. */
public class Misuse extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public Misuse(String message) {
    super(message);
  }

  public Misuse(String message, Throwable cause) {
    super(message, cause);
  }
}
