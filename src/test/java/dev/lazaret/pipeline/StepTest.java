package dev.lazaret.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lazaret.document.Arrival;
import dev.lazaret.document.Channel;
import dev.lazaret.document.Context;
import dev.lazaret.document.IngestOptions;
import dev.lazaret.document.JoinedText;
import dev.lazaret.settings.Limits;
import dev.lazaret.settings.TimeSpan;
import dev.lazaret.wire.OutsideBytes;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.apache.camel.impl.DefaultCamelContext;
import org.apache.camel.support.DefaultExchange;
import org.junit.jupiter.api.Test;

class StepTest {
  private final JoinedText text = new JoinedText();

  StepTest() {
    text.add("Three pallets.", 1);
  }

  @Test
  void aStepThatComputesWithoutEndWithholdsItsDocument() throws Exception {
    Passage passage =
        run(
            same -> {
              while (!text.toString().isEmpty()) {
                Thread.onSpinWait();
              }
            });

    assertThat(passage.withheld.reason().code()).isEqualTo("timeout");
    assertThat(passage.withheld.reason().message()).contains("50ms", "limits.time");
    assertThat(passage.ourFault).isFalse();
  }

  @Test
  void timeWithoutAProcessorDoesNotCount() throws Exception {
    Passage passage =
        run(
            same -> {
              new CompletableFuture<>().completeOnTimeout(0, 400, TimeUnit.MILLISECONDS).join();
              same.title = text.toString();
            });

    assertThat(passage.withheld).isNull();
    assertThat(passage.title).startsWith("Three");
  }

  private static Passage run(Step step) throws Exception {
    var passage =
        new Passage(
            Arrival.of(Channel.FILE, "a.txt", OutsideBytes.of(new byte[1]), Context.local("test")),
            new Handling(IngestOptions.DEFAULT, null, null, false),
            new TreeBudget(new Limits(1, 1, 1, 1, 1, TimeSpan.parse("50ms"))),
            null);
    var exchange = new DefaultExchange(new DefaultCamelContext(false));
    exchange.getMessage().setBody(passage);
    step.unlessWithheld().process(exchange);
    return passage;
  }
}
