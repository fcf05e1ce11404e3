package dev.lazaret.pipeline;

import dev.lazaret.audit.AuditEvent;
import dev.lazaret.document.Arrival;
import dev.lazaret.document.Reason;
import dev.lazaret.egress.Refusal;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Logs what egress policy refused. */
record EgressAudit(Consumer<AuditEvent> log) {
  private static final int MAX_PER_CAUSE = 3;

  /** After these refusals, the URL's path may hold the very secret that was stopped. */
  private static final Set<Reason> CARRIES_DATA =
      Set.of(
          Refusal.DATA_IN_URL.reason(),
          Refusal.CONFIDENTIAL_TERM.reason(),
          Refusal.URL_TOO_LONG.reason());

  /** Returns a name that is safe for results and the log, without a password or refused data. */
  static String shown(String name, @Nullable Reason refusal) {
    String bare = name.replaceFirst("^\\s*(\\w+://)[^/?#]*@", "$1");
    return refusal != null && CARRIES_DATA.contains(refusal)
        ? bare.replaceFirst("(?s)^\\s*(\\w+://[^/?#]*).*", "$1/")
        : bare;
  }

  /** A page can ask without end, so only its first few origins are logged for each cause. */
  BiConsumer<String, Refusal> ofPage(Arrival page) {
    Map<Refusal, Set<String>> logged = new EnumMap<>(Refusal.class);
    return (origin, refusal) -> {
      Set<String> origins = logged.computeIfAbsent(refusal, any -> new HashSet<>());
      if (origins.size() < MAX_PER_CAUSE && origins.add(origin)) {
        blocked(page, origin, refusal, null);
      }
    };
  }

  void blocked(Arrival arrival, String url, Refusal refusal, @Nullable String redirectedTo) {

    log.accept(
        AuditEvent.of("egress.blocked", arrival.context(), refusal.code())
            .source(shown(url, refusal.reason()))
            .note("redirected_to", redirectedTo)
            .about(arrival.id(), null));
  }
}
