package dev.lazaret.wire;

import java.io.IOException;

/** The other side broke the wire's rules. It carries a code, and none of that side's bytes. */
public final class WireFault extends IOException {
  private static final long serialVersionUID = 1L;

  private final Failure failure;

  public WireFault(Failure failure, String rule) {
    super(rule);
    this.failure = failure;
  }

  public static WireFault invalid(String rule) {
    return new WireFault(Failure.REPLY_INVALID, rule);
  }

  public Failure failure() {
    return failure;
  }
}
