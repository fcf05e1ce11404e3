package dev.lazaret.gateway.policy;

import dev.lazaret.wire.Coded;

/** What becomes of a call that breaks a rule. */
public enum Otherwise implements Coded {
  DENY,
  APPROVE
}
