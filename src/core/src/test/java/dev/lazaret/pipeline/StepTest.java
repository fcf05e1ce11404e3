package dev.lazaret.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lazaret.analysis.Origin;
import dev.lazaret.document.Arrival;
import dev.lazaret.document.Channel;
import dev.lazaret.document.Context;
import dev.lazaret.settings.Limits;
import dev.lazaret.settings.TimeSpan;
import dev.lazaret.text.JoinedText;
import dev.lazaret.wire.OutsideBytes;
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
