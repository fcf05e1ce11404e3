package dev.lazaret.pipeline;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.LongAdder;
import org.apache.camel.Processor;

/** The time spent in each step, summed over all documents and threads. */
public final class StepTimes {
  private final Map<String, LongAdder> nanos = new LinkedHashMap<>();

  /** A step that sends members through the routes is not timed, since their own steps are. */
  Processor timed(Step<?> step) {
    if (step.name().endsWith("-members")) {
      return step;
    }
    var total = new LongAdder();
    nanos.put(step.name(), total);
    return exchange -> {
      long started = System.nanoTime();
      try {
        step.process(exchange);
      } finally {
        total.add(System.nanoTime() - started);
      }
    };
  }

  public List<String> steps() {
    return List.copyOf(nanos.keySet());
  }

  public double seconds(String step) {
    return Objects.requireNonNull(nanos.get(step)).sum() / 1e9;
  }
}
