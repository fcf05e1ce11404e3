package dev.lazaret.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lazaret.document.Arrival;
import dev.lazaret.document.Context;
import dev.lazaret.document.IngestOptions;
import dev.lazaret.document.Reason;
import dev.lazaret.document.Verdict;
import dev.lazaret.settings.Limits;
import dev.lazaret.store.Sample;
import dev.lazaret.store.Store;
import dev.lazaret.testing.Homes;
import dev.lazaret.wire.Failure;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RetriesTest {
  @ParameterizedTest
  @CsvSource({
    "WORKER_CRASHED, false",
    "STALLED, false",
    "INTERNAL_ERROR, false",
    "TIMEOUT, true",
    "MALFORMED, true"
  })
  void onlyAFailureOfTheFileKeepsItsKey(Failure failure, boolean kept, @TempDir Path home) {
    Context caller = Context.local("test");
    Sample sample = Sample.of("a.txt", "Three pallets.");
    Arrival arrival = sample.arrival(caller).withKey("k");
    var failed =
        sample
            .outcome(arrival)
            .withheld(Verdict.REJECTED, FailureReasons.of(failure, Limits.DEFAULT));
    try (Store store = Store.open(Homes.with(home, ""))) {
      store.documents().record(arrival, IngestOptions.DEFAULT, failed);

      assertThat(new Retries(store.documents(), Limits.DEFAULT).earlier(caller, "k").isPresent())
          .isEqualTo(kept);
      String second = sample.record(store, sample.arrival(caller).withKey("k")).id();
      assertThat(second.equals(arrival.id())).isEqualTo(kept);
    }
  }

  @Test
  void aWithheldArchiveDoesNotHideItsMembersScannerOutage(@TempDir Path home) {
    Context caller = Context.local("test");
    Sample archive =
        Sample.of("a.zip", "")
            .attaching(
                Sample.of("a.txt", "Three pallets.").quarantined("malware-scanner-unreachable"));
    Arrival arrival = archive.arrival(caller).withKey("k");
    var incomplete = new Reason("malware-scan-incomplete", "Withheld.");
    try (Store store = Store.open(Homes.with(home, ""))) {
      store
          .documents()
          .record(
              arrival,
              IngestOptions.DEFAULT,
              archive.outcome(arrival).withheld(Verdict.QUARANTINED, incomplete));

      assertThat(new Retries(store.documents(), Limits.DEFAULT).earlier(caller, "k")).isEmpty();
    }
  }
}
