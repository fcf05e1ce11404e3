package dev.lazaret.pipeline;

import dev.lazaret.load.StepDeadline;
import dev.lazaret.settings.Faults;
import dev.lazaret.settings.Misuse;
import dev.lazaret.settings.Unavailable;
import org.apache.camel.Processor;
import org.slf4j.LoggerFactory;

/** A named step of the routes in {@code routes/ingest.yaml}. */
@FunctionalInterface
interface Step {

  void apply(Passage passage);

  /** As a step that runs for every file. */
  default Processor always() {
    return exchange -> apply(Passage.of(exchange));
  }

  /** As a step that skips a withheld file, and withholds the one that it fails on. */
  default Processor unlessWithheld() {
    return ((Step) this::applyGuarded).always();
  }

  private void applyGuarded(Passage passage) {
    try (var unused = new StepDeadline(passage.budget.stepTime())) {
      if (passage.withheld == null) {
        apply(passage);
      }
    } catch (StepDeadline.Passed e) {
      passage.reject(passage.budget.stepTimedOut());
    } catch (Unavailable | Misuse e) {
      throw e;
    } catch (RuntimeException | StackOverflowError | OutOfMemoryError e) {
      LoggerFactory.getLogger(Step.class)
          .error("A step failed on document {}", passage.arrival.id(), Faults.withoutMessages(e));
      passage.reject(Pipeline.OUR_FAULT);
      passage.markOurFault();
    }
  }
}
