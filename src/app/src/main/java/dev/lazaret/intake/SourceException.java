package dev.lazaret.intake;

import dev.lazaret.error.FaultReports;
import dev.lazaret.error.UnavailableException;
import dev.lazaret.error.UsageException;
import dev.lazaret.pipeline.Pipeline;
import org.slf4j.LoggerFactory;

/** Why a mailbox or a folder cannot be read now. The message holds no content and no secret. */
public final class SourceException extends UnavailableException {
  private static final long serialVersionUID = 1L;
  private static final String THROTTLED = "throttled";

  private final String code;
  private final boolean ofOneItem;

  private SourceException(String code, String message, boolean ofOneItem) {
    super(message);
    this.code = code;
    this.ofOneItem = ofOneItem;
  }

  /** Reports a failure that would affect the other items as well. */
  public static SourceException general(String code, String message) {
    return new SourceException(code, message, false);
  }

  /** The server asked us to wait, which says nothing about the item that we asked for. */
  public static SourceException throttled(String message) {
    return general(THROTTLED, message);
  }

  boolean isThrottling() {
    return code.equals(THROTTLED);
  }

  public static SourceException ofOneItem(String code, String message) {
    return new SourceException(code, message, true);
  }

  static SourceException from(RuntimeException fault) {
    if (fault instanceof SourceException failure) {
      return failure;
    }
    if (fault instanceof UnavailableException || fault instanceof UsageException) {
      return general(
          fault instanceof UsageException ? "settings" : "unavailable",
          String.valueOf(fault.getMessage()));
    }
    LoggerFactory.getLogger(SourceException.class)
        .error("An intake failed", FaultReports.withoutMessages(fault));
    return ofOneItem(
        Pipeline.INTERNAL_ERROR, "Lazaret failed. The log shows where. Please report it.");
  }

  public String code() {
    return code;
  }

  public boolean isOfOneItem() {
    return ofOneItem;
  }
}
