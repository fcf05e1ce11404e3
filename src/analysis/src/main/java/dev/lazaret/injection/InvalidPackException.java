package dev.lazaret.injection;

import dev.lazaret.error.UsageException;

/** A pack that is refused. The message begins with its file and line. */
public final class InvalidPackException extends UsageException {
  private static final long serialVersionUID = 1L;

  private final String file;
  private final int line;

  InvalidPackException(String file, int line, String fault) {
    super(file + ":" + line + ": " + fault + ". docs/rules.md describes packs.");
    this.file = file;
    this.line = line;
  }

  public String file() {
    return file;
  }

  public int line() {
    return line;
  }
}
