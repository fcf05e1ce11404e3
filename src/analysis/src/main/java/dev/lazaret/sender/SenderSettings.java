package dev.lazaret.sender;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The {@code senders} section: whose Authentication-Results are believed, by mailbox. */
public record SenderSettings(Map<String, Server> mailboxes) {
  public static final SenderSettings DEFAULT = new SenderSettings(Map.of());

  /** The operator's receiving server, which is known by its id or else is Microsoft 365. */
  public record Server(@Nullable String authservId, boolean microsoft365) {}
}
