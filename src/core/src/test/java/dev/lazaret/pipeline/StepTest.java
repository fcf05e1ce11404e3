package dev.lazaret.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lazaret.analysis.Analysis;
import dev.lazaret.analysis.Inspection;
import dev.lazaret.analysis.Origin;
import dev.lazaret.analysis.Policy;
import dev.lazaret.analysis.SubmittedText;
import dev.lazaret.document.Arrival;
import dev.lazaret.document.Channel;
import dev.lazaret.document.Context;
import dev.lazaret.document.VerdictTable;
import dev.lazaret.injection.InjectionSettings;
import dev.lazaret.injection.Neutraliser;
import dev.lazaret.settings.Limits;
import dev.lazaret.settings.TimeSpan;
import dev.lazaret.text.JoinedText;
import dev.lazaret.wire.OutsideBytes;
import dev.lazaret.wire.Place;
import dev.lazaret.wire.Removal;
import dev.lazaret.wire.RemovalRule;
import dev.lazaret.wire.TextFormat;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

class StepTest {
  private final JoinedText text = new JoinedText();

  StepTest() {
    text.add("Three pallets.", 1);
  }

  @Test
  void aStepThatComputesWithoutEndWithholdsItsDocument() {
    var withheld =
        (Stage.Withheld)
            run(
                () -> {
                  while (!text.toString().isEmpty()) {
                    Thread.onSpinWait();
                  }
                });

    assertThat(withheld.why().reason().code()).isEqualTo("timeout");
    assertThat(withheld.why().reason().message()).contains("50ms", "limits.time");
  }

  @Test
  void timeWithoutAProcessorDoesNotCount() {
    var title = new StringBuilder();

    Stage after =
        run(
            () -> {
              new CompletableFuture<>().completeOnTimeout(0, 400, TimeUnit.MILLISECONDS).join();
              title.append(text.toString());
            });

    assertThat(after).isInstanceOf(Stage.Admitted.class);
    assertThat(title).startsWith("Three");
  }

  @Test
  void hiddenTextThatTakesTooLongToSearchWithholdsItsDocument() {
    var hidden =
        new Removal(RemovalRule.TINY, Place.NOWHERE, 0, "Three pallets. ".repeat(200), "", null);
    var submitted =
        new SubmittedText("", TextFormat.PLAIN, Collections.nCopies(2_000, hidden), false);
    Arrival arrival = Arrival.ofText("", Context.local("test"));
    var rules = Neutraliser.of(List.of(), InjectionSettings.DEFAULT);
    var policy = new Policy(rules, null, false, null, VerdictTable.DEFAULT, null, null, false);
    var budget = new TreeBudget(new Limits(1, 1, 1, 1, 1, TimeSpan.parse("1ms")));
    var context = new IngestContext(null, policy, budget, null, null, null);
    var analysis = Analysis.unread(Origin.of(arrival, "", List.of()).withText(submitted));
    var file = new Stage.Analysed(context, Inspection.NONE, analysis, List.of());

    var concluded =
        (Stage.Concluded)
            AnalysisSteps.conclude(
                new Stage.Finished(context, file, List.of()), new ReadInSandboxTest.Failing(null));

    assertThat(concluded.outcome().document().reason()).isEqualTo(budget.stepTimedOut());
    assertThat(concluded.outcome().evidence().removals()).hasSize(2_000);
  }

  private static Stage run(Runnable work) {
    Arrival arrival =
        Arrival.of(Channel.FILE, "a.txt", OutsideBytes.of(new byte[1]), Context.local("test"));
    var budget = new TreeBudget(new Limits(1, 1, 1, 1, 1, TimeSpan.parse("50ms")));
    var context = new IngestContext(null, null, budget, null, null, null);
    return Step.guarded(
            "work",
            Stage.Arrived.class,
            Stage.Admitted.class,
            file -> {
              work.run();
              return new Stage.Admitted(context, file.origin());
            })
        .action()
        .apply(new Stage.Arrived(context, Origin.of(arrival, "", List.of())));
  }
}
