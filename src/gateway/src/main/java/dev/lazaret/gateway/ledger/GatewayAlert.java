package dev.lazaret.gateway.ledger;

import dev.lazaret.wire.Coded;

/** What an operator should hear of at once. Each is the result of an event, and a webhook topic. */
public enum GatewayAlert implements Coded {
  FORBIDDEN_CALL,
  LIMIT_NEAR,
  UNCERTAIN_CALL;

  public static final String EVENT = "gateway.alert";
}
