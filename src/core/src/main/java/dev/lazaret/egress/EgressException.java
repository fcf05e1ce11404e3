package dev.lazaret.egress;

import dev.lazaret.document.Reason;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** A connection or a fetch that policy refused, or that failed. It never quotes the other side. */
public final class EgressException extends IOException {
  private static final long serialVersionUID = 1L;

  private final Refusal refusal;
  private final int status;
  private @Nullable String redirectedTo;

  EgressException(Refusal refusal) {
    this(refusal, 0, "");
  }

  EgressException(Refusal refusal, int status, String remedy) {
    super(
        refusal.reason().message()
            + (status == 0 ? "" : " Its HTTP status was " + status + ".")
            + remedy);
    this.refusal = refusal;
    this.status = status;
  }

  public Refusal refusal() {
    return refusal;
  }

  /**
   * Returns the host of the redirect that was refused, if any. It is meant only for the audit log.
   */
  public @Nullable String redirectedTo() {
    return redirectedTo;
  }

  EgressException afterRedirectTo(String host) {
    redirectedTo = host;
    return this;
  }

  int status() {
    return status;
  }

  public Reason reason() {
    return new Reason(refusal.reason().code(), String.valueOf(getMessage()));
  }
}
