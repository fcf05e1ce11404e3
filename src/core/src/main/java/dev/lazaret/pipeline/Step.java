package dev.lazaret.pipeline;

import dev.lazaret.error.FaultReports;
import dev.lazaret.error.StepDeadline;
import dev.lazaret.error.UnavailableException;
import dev.lazaret.error.UsageException;
import java.util.function.Function;
import org.apache.camel.Exchange;
import org.apache.camel.Processor;
import org.slf4j.LoggerFactory;

/**
 * A named step of {@code routes/ingest.yaml}, with the stage that it takes and the one that it
 * gives. A file's stage travels in the exchange's body, never in a header that a sender could set.
 */
record Step<S extends Stage>(
    String name, Class<S> takes, Class<? extends Stage> gives, Function<S, Stage> action)
    implements Processor {

  /** A step that withholds its file, and no other, if it fails or runs out of time. */
  static <S extends Stage.Open> Step<S> guarded(
      String name, Class<S> takes, Class<? extends Stage> gives, Function<S, Stage> action) {
    return new Step<>(name, takes, gives, file -> withheldOnFailure(file, action));
  }

  @Override
  public void process(Exchange exchange) {
    Object body = exchange.getMessage().getBody();
    if (takes.isInstance(body) || !(body instanceof Stage.Withheld)) {
      exchange.getMessage().setBody(action.apply(takes.cast(body)));
    }
  }

  private static <S extends Stage.Open> Stage withheldOnFailure(S file, Function<S, Stage> action) {
    TreeBudget budget = file.context().budget();
    try (var unused = new StepDeadline(budget.stepTime())) {
      return action.apply(file);
    } catch (StepDeadline.Passed e) {
      return file.rejected(budget.stepTimedOut());
    } catch (UnavailableException | UsageException e) {
      throw e;
    } catch (RuntimeException | StackOverflowError | OutOfMemoryError e) {
      String id = file.analysis().origin().arrival().id();
      LoggerFactory.getLogger(Step.class)
          .error("A step failed on document {}", id, FaultReports.withoutMessages(e));
      return file.rejected(Pipeline.OUR_FAULT);
    }
  }
}
