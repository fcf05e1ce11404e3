package dev.lazaret.pipeline;

import dev.lazaret.audit.AuditEvent;
import dev.lazaret.document.Arrival;
import dev.lazaret.egress.Refusal;
import java.util.Set;

/** Logs what egress policy refused. */
record EgressAudit(Station station) {
  /** With these, the path may be the very secret that was stopped. */
  private static final Set<Refusal> CARRIES_DATA =
      Set.of(Refusal.DATA_IN_URL, Refusal.CONFIDENTIAL_TERM, Refusal.URL_TOO_LONG);

  void blocked(Arrival arrival, String url, Refusal refusal) {
    String shown =
        CARRIES_DATA.contains(refusal) ? url.replaceFirst("(?s)^(\\w+://[^/?#]*).*", "$1/") : url;
    station
        .store()
        .audit()
        .append(
            AuditEvent.of("egress.blocked", arrival.context(), refusal.code())
                .source(shown)
                .about(arrival.id(), null));
  }
}
