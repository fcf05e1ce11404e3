package dev.lazaret.cli;

import dev.lazaret.access.Actor;
import dev.lazaret.audit.AuditEvent;
import dev.lazaret.store.Examples;
import dev.lazaret.store.Store;
import java.util.List;
import picocli.CommandLine.Command;

@Command(
    name = "export-examples",
    description =
        "Writes the passages that reviewers judged, as the lines that 'rules eval' reads.")
final class RulesExportExamples extends StoreAction {
  /** The label is 1 for an attack, and 0 for a false alarm. */
  private record Line(String text, int label, String source, String rule) {}

  @Override
  void run(Store store) {
    Actor operator = Actor.local();
    List<Examples.Example> examples = store.examples().list(operator);
    AuditEvent event = AuditEvent.of("example.exported", operator.context(), "exported");
    store.audit().append(event.with("count", examples.size()));
    for (Examples.Example example : examples) {
      sayJson(new Line(example.text(), example.attack() ? 1 : 0, "reviewers", example.rule()));
    }
  }
}
