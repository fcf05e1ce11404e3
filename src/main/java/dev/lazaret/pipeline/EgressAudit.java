package dev.lazaret.pipeline;

import dev.lazaret.document.Arrival;
import dev.lazaret.egress.Refusal;

record EgressAudit(Station station) {
  void blocked(Arrival arrival, String url, Refusal refusal) {}
}
