package dev.lazaret.audit;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The state of the log.
 *
 * @param unsigned the events after the last signed heads; cutting these off would not show
 * @param faults what is wrong and where, up to a limit
 */
public record Verification(
    int chains,
    long events,
    long purged,
    int signedHeads,
    @Nullable Instant lastSigned,
    long unsigned,
    List<String> faults) {

  public boolean intact() {
    return faults.isEmpty();
  }
}
