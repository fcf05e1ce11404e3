package dev.lazaret.intake;

import dev.lazaret.audit.AuditEvent;
import dev.lazaret.audit.AuditLog;
import dev.lazaret.document.Channel;
import dev.lazaret.document.Context;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Tracks whether one mailbox or folder makes progress. It logs each new fault once, and audits a
 * stall.
 */
final class SourceHealth {
  private static final Logger LOG = LoggerFactory.getLogger(SourceHealth.class);
  private static final Duration REMIND_AFTER = Duration.ofDays(1);

  private final PollOptions polling;
  private final AuditLog audit;
  private final Set<String> logged = new HashSet<>();
  private Instant lastActivity = Instant.now();
  private @Nullable Instant failingSince;
  private @Nullable Instant reportedAt;
  private boolean reportedAsHung;
  private String cause = "";

  SourceHealth(PollOptions polling, AuditLog audit) {
    this.polling = polling;
    this.audit = audit;
  }

  synchronized void progressed() {
    lastActivity = Instant.now();
  }

  synchronized void failed(SourceException failure) {
    progressed();
    failingSince = failingSince == null ? lastActivity : failingSince;
    cause = failure.code();
    if (logged.add(String.valueOf(failure.getMessage()))) {
      LOG.warn(
          "{} '{}' will be tried again: {}",
          polling.channel().code(),
          polling.name(),
          failure.getMessage());
    }
  }

  /** A round ended without a fault, or another node does the polling. */
  synchronized void healthy() {
    progressed();
    failingSince = null;
    logged.clear();
  }

  synchronized void check() {
    Instant now = Instant.now();
    Instant since = failingSince == null ? lastActivity.plus(polling.every()) : failingSince;
    boolean stalled = since.plus(polling.stalledAfter()).isBefore(now);
    boolean explained = reportedAsHung && failingSince != null;
    if (stalled
        && (reportedAt == null || explained || reportedAt.plus(REMIND_AFTER).isBefore(now))) {
      reportedAsHung = failingSince == null;
      audit.append(
          event("stalled", failingSince == null ? "hung" : cause)
              .with("since", since.truncatedTo(ChronoUnit.SECONDS).toString()));
      reportedAt = now;
    } else if (failingSince == null && !stalled && reportedAt != null) {
      audit.append(event("resumed", "ok"));
      reportedAt = null;
    }
  }

  private AuditEvent event(String what, String result) {
    String channel = polling.channel().code();
    return AuditEvent.of(channel + "." + what, Context.local(channel), result)
        .source(polling.name())
        .with(polling.channel() == Channel.MAIL ? "mailbox" : "folder", polling.name());
  }
}
