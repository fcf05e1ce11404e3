package dev.lazaret.intake.mail;

import dev.lazaret.intake.SourceException;
import java.time.Duration;
import java.time.Instant;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Remembers that a mail server asked us to wait, and for how long. */
final class Throttling {
  /**
   * Matches the wording of Microsoft 365 and Gmail, and the RFC 5530 codes for a temporary fault.
   */
  private static final Pattern REFUSAL =
      Pattern.compile(
          "(?i)is throttled|Backoff Time|Server Unavailable|authenticated but not connected|\\[(THROTTLED|UNAVAILABLE|OVERQUOTA|LIMIT)]");

  private static final Pattern BACKOFF = Pattern.compile("(?i)Backoff Time:? *(\\d{1,15}) *milli");
  private static final Duration UNSTATED = Duration.ofMinutes(1);
  private static final Duration LONGEST = Duration.ofDays(1);

  private Instant until = Instant.MIN;
  private boolean heard;

  /** Takes the text of each NO, BAD or BYE. */
  void hear(String refusal) {
    if (REFUSAL.matcher(refusal).find()) {
      Matcher told = BACKOFF.matcher(refusal);
      long millis = told.find() ? Long.parseLong(told.group(1)) : UNSTATED.toMillis();
      Instant end = Instant.now().plusMillis(Math.min(millis, LONGEST.toMillis()));
      until = end.isAfter(until) ? end : until;
      heard = true;
    }
  }

  /** Throws once for each refusal, however short its wait, and then until the wait is over. */
  void check() {
    if (heard || Instant.now().isBefore(until)) {
      heard = false;
      throw SourceException.throttled(
          "The mail server is throttling this mailbox or is unavailable, so Lazaret waits. If that"
              + " lasts, check for other clients of the mailbox, and for its permission to use IMAP.");
    }
  }
}
