package dev.lazaret.pipeline;

import com.fasterxml.jackson.databind.JsonNode;
import dev.lazaret.document.Outcome;
import dev.lazaret.document.Verdict;
import dev.lazaret.json.Json;
import dev.lazaret.json.Schemas;
import org.slf4j.LoggerFactory;

/** Withholds a document that does not fit {@code document.schema.json}. */
public final class Validate {
  private static final String SCHEMA = "document";

  private Validate() {}

  /** Loads the schema, which is slow enough to be worth doing while other parts start. */
  public static void prepare() {
    Schemas.named(SCHEMA).initializeValidators();
  }

  static Stage apply(Stage.Concluded file) {
    JsonNode document = Json.MAPPER.valueToTree(file.outcome().document());
    var faults = Schemas.named(SCHEMA).validate(document);
    if (faults.isEmpty()) {
      return new Stage.Validated(file.context(), file.arrival(), file.outcome());
    }
    LoggerFactory.getLogger(Validate.class)
        .error(
            "Document {} does not fit its schema at {}",
            file.arrival().id(),
            faults.get(0).getSchemaLocation());
    Outcome withheld = file.outcome().withheld(Verdict.REJECTED, Pipeline.OUR_FAULT);
    return new Stage.Validated(file.context(), file.arrival(), withheld);
  }
}
