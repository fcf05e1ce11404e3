package dev.lazaret.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lazaret.document.Context;
import dev.lazaret.document.Finding;
import dev.lazaret.document.Outcome;
import dev.lazaret.document.Reason;
import dev.lazaret.document.Verdict;
import dev.lazaret.store.Sample;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReplayComparisonTest {
  @ParameterizedTest
  @CsvSource({"malware-scan-incomplete, 0", "risk, 1"})
  void aCutIsLostOnlyIfTheRulesWereTriedOnItsDocument(String reason, int expected) {
    Sample sample = Sample.of("a.txt", "Text").cutting("override", Finding.Action.REMOVED, "Cut");
    Outcome stored =
        sample
            .outcome(sample.arrival(Context.local("test")))
            .withheld(Verdict.QUARANTINED, new Reason(reason, "It is withheld."));
    var withoutCuts = new Replay.Judged(Verdict.QUARANTINED, Set.of(), List.of());
    List<Replay.Change> changes = new ArrayList<>();

    int documents =
        Replay.compare(stored.document(), Replay.Judged.of(stored), withoutCuts, changes);

    assertThat(documents).isOne();
    assertThat(changes).hasSize(expected);
  }
}
