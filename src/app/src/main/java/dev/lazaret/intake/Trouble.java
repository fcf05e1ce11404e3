package dev.lazaret.intake;

import dev.lazaret.error.Faults;
import dev.lazaret.error.Misuse;
import dev.lazaret.error.Unavailable;
import dev.lazaret.pipeline.Pipeline;
import org.slf4j.LoggerFactory;

/** Why a mailbox or a folder cannot be read now. The message holds no content and no secret. */
public final class Trouble extends Unavailable {
  private static final long serialVersionUID = 1L;
  private static final String THROTTLED = "throttled";

  private final String code;
  private final boolean ofOneItem;

  private Trouble(String code, String message, boolean ofOneItem) {
    super(message);
    this.code = code;
    this.ofOneItem = ofOneItem;
  }

  /** The other items would fail as well. */
  public static Trouble general(String code, String message) {
    return new Trouble(code, message, false);
  }

  /** The server asked us to wait, which says nothing about the item that we asked for. */
  public static Trouble throttled(String message) {
    return general(THROTTLED, message);
  }

  boolean isThrottling() {
    return code.equals(THROTTLED);
  }

  public static Trouble ofOneItem(String code, String message) {
    return new Trouble(code, message, true);
  }

  static Trouble from(RuntimeException fault) {
    if (fault instanceof Trouble trouble) {
      return trouble;
    }
    if (fault instanceof Unavailable || fault instanceof Misuse) {
      return general(
          fault instanceof Misuse ? "settings" : "unavailable", String.valueOf(fault.getMessage()));
    }
    LoggerFactory.getLogger(Trouble.class).error("An intake failed", Faults.withoutMessages(fault));
    return ofOneItem(
        Pipeline.INTERNAL_ERROR, "Lazaret failed. The log has the place; please report it.");
  }

  public String code() {
    return code;
  }

  public boolean isOfOneItem() {
    return ofOneItem;
  }
}
