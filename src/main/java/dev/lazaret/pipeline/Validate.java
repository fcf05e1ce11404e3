package dev.lazaret.pipeline;

import com.fasterxml.jackson.databind.JsonNode;
import dev.lazaret.document.Verdict;
import dev.lazaret.json.Json;
import dev.lazaret.json.Schemas;
import org.slf4j.LoggerFactory;

/** The last gate: a document that does not fit {@code document.schema.json} is withheld. */
record Validate() implements Step {
  static final String SCHEMA = "document";

  @Override
  public void apply(Passage passage) {
    JsonNode document = Json.MAPPER.valueToTree(passage.outcome().document());
    var faults = Schemas.named(SCHEMA).validate(document);
    if (!faults.isEmpty()) {
      LoggerFactory.getLogger(Validate.class)
          .error(
              "Document {} does not fit its schema at {}",
              passage.arrival.id(),
              faults.get(0).getSchemaLocation());
      passage.outcome = passage.outcome().withheld(Verdict.REJECTED, Pipeline.OUR_FAULT);
      passage.markOurFault();
    }
  }
}
