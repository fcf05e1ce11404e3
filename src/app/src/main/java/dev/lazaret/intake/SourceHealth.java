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

/** Whether one mailbox or folder moves. It logs each new fault once, and audits a stall. */
final class SourceHealth {
  private static final Logger LOG = LoggerFactory.getLogger(SourceHealth.class);
  private static final Duration REMIND_AFTER = Duration.ofDays(1);

  private final PollOptions polling;
  private final AuditLog audit;
  private final Set<String> logged = new HashSet<>();
  private Instant lastSign = Instant.now();
  private @Nullable Instant troubledSince;
  private @Nullable Instant reportedAt;
  private boolean reportedAsHung;
  private String cause = "";

  SourceHealth(PollOptions polling, AuditLog audit) {
    this.polling = polling;
    this.audit = audit;
  }

  synchronized void moved() {
    lastSign = Instant.now();
  }

  synchronized void failed(SourceException failure) {
    moved();
    troubledSince = troubledSince == null ? lastSign : troubledSince;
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
  synchronized void well() {
    moved();
    troubledSince = null;
    logged.clear();
  }

  synchronized void check() {
    Instant now = Instant.now();
    Instant since = troubledSince == null ? lastSign.plus(polling.every()) : troubledSince;
    boolean stalled = since.plus(polling.stalledAfter()).isBefore(now);
    boolean explained = reportedAsHung && troubledSince != null;
    if (stalled
        && (reportedAt == null || explained || reportedAt.plus(REMIND_AFTER).isBefore(now))) {
      reportedAsHung = troubledSince == null;
      audit.append(
          event("stalled", troubledSince == null ? "hung" : cause)
              .with("since", since.truncatedTo(ChronoUnit.SECONDS).toString()));
      reportedAt = now;
    } else if (troubledSince == null && !stalled && reportedAt != null) {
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
