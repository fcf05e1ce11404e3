package dev.lazaret.pipeline;

import dev.lazaret.error.UsageException;
import java.util.List;
import org.apache.camel.model.LogDefinition;
import org.apache.camel.model.ProcessDefinition;
import org.apache.camel.model.ProcessorDefinition;
import org.apache.camel.model.RouteDefinition;
import org.apache.camel.model.ToDefinition;

/**
 * Follows a file's stage through the routes before any file is sent, and refuses routes in which a
 * guard is missing or out of order.
 */
record RouteCheck(List<RouteDefinition> routes, List<Step<?>> steps) {
  private static final int DEEPEST = 20;

  void verify() {
    for (Endpoint<?, ?> endpoint : Endpoint.ALL) {
      // A withheld file skips steps, so the one that matters is the file that is not withheld.
      Class<?> first = endpoint == Endpoint.FINISH ? Stage.Analysed.class : endpoint.takes();
      require(endpoint.gives(), follow(endpoint.uri(), first, 0), "the end of " + endpoint.uri());
    }
  }

  private Class<?> follow(String uri, Class<?> first, int depth) {
    RouteDefinition route =
        routes.stream()
            .filter(one -> one.getInput().getUri().equals(uri) && depth < DEEPEST)
            .findFirst()
            .orElseThrow(() -> refused("the route " + uri + " is missing, or calls itself."));
    Class<?> stage = first;
    for (ProcessorDefinition<?> node : route.getOutputs()) {
      if (Boolean.parseBoolean(node.getDisabled()) || isFixedLogLine(node)) {
        continue;
      }
      if (node instanceof ToDefinition to) {
        stage = follow(to.getUri(), stage, depth + 1);
      } else if (node instanceof ProcessDefinition process) {
        Step<?> step =
            steps.stream()
                .filter(one -> one.name().equals(process.getRef()))
                .findFirst()
                .orElseThrow(() -> refused("there is no step '" + process.getRef() + "'."));
        require(step.takes(), stage, "'" + step.name() + "' in " + uri);
        stage = step.gives();
      } else {
        throw refused(
            "'%s' in %s could skip a guard. Use only process, to, and log with a fixed message."
                .formatted(node.getShortName(), uri));
      }
    }
    return stage;
  }

  /** A message with an expression could write a document's removed text to the log. */
  private static boolean isFixedLogLine(ProcessorDefinition<?> node) {
    return node instanceof LogDefinition log
        && log.getLogLanguage() == null
        && !log.getMessage().contains("$");
  }

  private void require(Class<?> wanted, Class<?> stage, String place) {
    if (!wanted.isAssignableFrom(stage)) {
      String next =
          steps.stream()
              .filter(step -> step.takes().isAssignableFrom(stage) && step.gives() != stage)
              .findFirst()
              .map(step -> " Put the step '" + step.name() + "' before it.")
              .orElse("");
      throw refused(
          "%s needs a file at the stage %s, and gets one at the stage %s.%s"
              .formatted(place, wanted.getSimpleName(), stage.getSimpleName(), next));
    }
  }

  private static UsageException refused(String cause) {
    return new UsageException("routes/ingest.yaml is refused: " + cause);
  }
}
