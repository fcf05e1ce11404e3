package dev.lazaret.gateway.ledger;

import org.jspecify.annotations.Nullable;

/** The right to do an action once. Its holder must hand it to {@link Ledger#settle}. */
public final class Permit implements Admission {
  private final String id;
  private final CallRecord record;

  Permit(String id, CallRecord record) {
    this.id = id;
    this.record = record;
  }

  public String id() {
    return id;
  }

  public String tool() {
    return record.tool();
  }

  /** The approval that it runs under, if it needed one. */
  public @Nullable String approval() {
    return record.approval();
  }

  public String rule() {
    return approval() == null ? "policy" : "approved";
  }

  CallRecord record() {
    return record;
  }
}
