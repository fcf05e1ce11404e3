package dev.lazaret.cli;

/** The exit statuses of the command line. */
public final class ExitStatus {
  public static final int DELIVERED = 0;
  public static final int FAULT = 1;
  public static final int USAGE_ERROR = 2;
  public static final int WITHHELD = 3;

  private ExitStatus() {}
}
