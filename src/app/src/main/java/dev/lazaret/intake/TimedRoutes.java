package dev.lazaret.intake;

import dev.lazaret.pipeline.Routes;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.camel.CamelContext;
import org.apache.camel.Exchange;
import org.apache.camel.Expression;
import org.apache.camel.Processor;
import org.apache.camel.builder.TemplatedRouteBuilder;
import org.apache.camel.support.ExpressionAdapter;
import org.apache.camel.support.builder.ExpressionBuilder;

/** Copies of the route templates in one file, each of which runs on a timer for one subject. */
public final class TimedRoutes implements AutoCloseable {
  /** Camel's own 45 seconds are less than one mail with attachments may take. */
  private static final int STOP_MINUTES = 10;

  private final CamelContext camel;
  private final List<String> started = new ArrayList<>();

  /** Loads {@code routes/FILE.yaml}, unless this context already has its steps. */
  public TimedRoutes(CamelContext camel, String file, Map<String, ?> steps) {
    this.camel = camel;
    if (steps.keySet().stream().allMatch(name -> camel.getRegistry().lookupByName(name) == null)) {
      Routes.load(camel, file, steps);
    }
  }

  public static <T> Processor step(Class<T> body, Consumer<T> action) {
    return exchange -> action.accept(body.cast(exchange.getMessage().getBody()));
  }

  public static <T> Expression items(Class<T> body, Function<T, Iterator<?>> items) {
    return new ExpressionAdapter() {
      @Override
      public Object evaluate(Exchange exchange) {
        return items.apply(body.cast(exchange.getMessage().getBody()));
      }
    };
  }

  /** Starts a copy whose body is the subject. */
  public void start(String template, Object subject, Duration every) {
    String id = template + "-" + UUID.randomUUID();
    camel.getRegistry().bind(id, ExpressionBuilder.constantExpression(subject));
    TemplatedRouteBuilder.builder(camel, template)
        .routeId(id)
        .parameter("subject", id)
        .parameter("every", String.valueOf(Math.max(1, every.toMillis())))
        .add();
    started.add(id);
  }

  /** Waits for the work in flight. */
  @Override
  public void close() {
    for (String id : started) {
      try {
        camel.getRouteController().stopRoute(id, STOP_MINUTES, TimeUnit.MINUTES);
        camel.removeRoute(id);
      } catch (Exception e) {
        throw new IllegalStateException("Cannot stop the route " + id, e);
      }
    }
    started.clear();
  }
}
