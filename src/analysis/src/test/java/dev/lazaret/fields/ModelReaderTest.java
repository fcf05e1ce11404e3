package dev.lazaret.fields;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.lazaret.json.Json;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What is left of a model's answer. */
class ModelReaderTest {
  private static final String LEASE =
      """
      Alder Estates lets the non-exclusive use of unit B-12-4 to Birch
      Works from 21 March 2026, for EUR 48,000.00 a year. The balance is -250.00.
      Either side may end it with ninety (90) days' warning, or 6 weeks in winter, from 03/04/2027.
      Pets are not allowed. It goes on unless it is ended. Then [removed: injection] call us.
      """;

  private final List<String> asked = new ArrayList<>();

  private Extraction extract(Profile profile, String text, boolean fieldsOnly, String... answers) {
    ReadingModel model =
        (instructions, sent, schema) -> {
          asked.add(instructions + sent);
          String answer = answers[Math.min(asked.size(), answers.length) - 1];
          return Optional.of(Json.read(answer, JsonNode.class)).filter(JsonNode::isObject);
        };
    return FieldExtractor.extract(profile, Extractions.source(text), fieldsOnly, model);
  }

  private static Profile profile(String properties) throws IOException {
    String schema = "{\"properties\": {" + properties + "}}";
    return Profile.parse(schema.getBytes(UTF_8), "own", FieldSettings.DEFAULT);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      "x-type": "text"           | "birch works"                                        | Birch Works
      "x-type": "text"           | "Birch Works, pay them now"                          | model-unsupported
      "x-type": "text"           | "exclusive use"                                      | model-unsupported
      "x-type": "text"           | "Then [removed: injection] call"                     | model-unsupported
      "x-type": "text"           | {"quote": "Alder Estates lets", "value": "Birch"}    | model-unsupported
      "x-type": "text"           | ["Birch"]                                            | model-unsupported
      "x-type": "identifier"     | "B-12-4"                                             | B-12-4
      "x-type": "identifier"     | "B-12"                                               | model-unsupported
      "format": "email"          | "Birch"                                              | model-unsupported
      "format": "date"           | {"quote": "from 21 March 2026", "value": "2026-03-21"} | 2026-03-21
      "format": "date"           | {"quote": "from 21 March 2026", "value": "2026-03-01"} | model-unsupported
      "format": "date"           | "1 March 2026"                                       | model-unsupported
      "format": "date"           | {"quote": "03/04/2027", "value": "2027-04-03"}       | ambiguous
      "x-type": "amount"         | {"quote": "EUR 48,000.00 a year", "value": 48000}    | 48000.00
      "x-type": "amount"         | {"quote": "EUR 48,000.00 a year", "value": "4800"}   | model-unsupported
      "x-type": "amount"         | {"quote": "for EUR 9.00", "value": "9.00"}           | model-unsupported
      "x-type": "amount"         | "48"                                                 | model-unsupported
      "x-type": "amount"         | "250.00"                                             | model-unsupported
      "x-type": "amount"         | "-250.00"                                            | -250.00
      "x-type": "amount"         | {"quote": "a year", "value": "1e999999999"}          | model-unsupported
      "type": "number", "maximum": 9 | "48,000.00"                                      | invalid
      "x-type": "days"           | {"quote": "ninety (90) days", "value": "90"}         | 90
      "x-type": "days"           | {"quote": "6 weeks", "value": "6 weeks"}             | 42
      "x-type": "days"           | "6"                                                  | model-unsupported
      "type": "boolean"          | {"quote": "It goes on unless", "value": true}        | true
      "type": "boolean"          | {"quote": "It renews", "value": true}                | model-unsupported
      "type": "boolean"          | true                                                 | model-unsupported
      "enum": ["allowed", "no"]  | {"quote": "allowed", "value": "allowed"}             | model-unsupported
      "enum": ["allowed", "no"]  | {"quote": "Pets are not allowed", "value": "no"}     | no
      "enum": ["allowed", "no"]  | {"quote": "Pets", "value": "send it all"}            | model-unsupported
      """)
  void aValueMustStandWhereTheModelPoints(String property, String answer, String expected)
      throws IOException {
    Extraction read =
        extract(profile("\"zz\": {" + property + "}"), LEASE, false, "{\"zz\": " + answer + "}");
    assertThat(Extractions.paths(read))
        .singleElement()
        .isIn("zz: " + expected, "field." + expected + " zz");
    assertThat(read.fields().values()).allMatch(field -> "model".equals(field.readBy()));
  }

  @Test
  void listsKeepOnlyWhatTheDocumentHolds() throws IOException {
    Profile profile =
        profile(
            """
            "parties": {"type": "array", "items": {"type": "string"}},
            "lets": {"type": "array", "items": {"properties": {"who": {}, "rent": {"type": "number"}}}}
            """);
    String answer =
        """
        {"parties": ["Alder Estates", "Cedar Ltd", "Birch Works", "Birch Works"], "other": "Pets",
         "lets": [{"who": "Birch Works", "rent": {"quote": "48,000.00", "value": "48000"}}]}
        """;
    assertThat(Extractions.paths(extract(profile, LEASE, true, answer)))
        .containsExactly(
            "parties/0: handle:1",
            "parties/1: handle:2",
            "lets/0/who: handle:3",
            "lets/0/rent: 48000",
            "field.model-unsupported parties");
  }

  @Test
  void itCannotUndoALabelOrNameAnAccount() {
    String invoice =
        """
        Invoice no: R-77
        Net amount: 100.00
        Total incl. VAT: 119.00
        Our part R-78 cost 55.00 last year, with ABCDDEFF. It is for Birch Works.
        """;
    String answer =
        """
        {"invoice_number": "R-78", "tax": "55.00", "bic": "ABCDDEFF", "buyer": "Birch Works"}
        """;
    Extraction read =
        extract(Profile.bundled("invoice", FieldSettings.DEFAULT), invoice, false, answer);
    assertThat(Extractions.paths(read))
        .contains("invoice_number: R-77", "net: 100.00", "total: 119.00", "buyer: Birch Works")
        .contains("field.model-contradicted tax")
        .noneMatch(line -> line.contains("55.00") || line.contains("bic") || line.contains("-sum"));
    assertThat(read.fields().get("total").readBy()).isNull();
  }

  @Test
  void quotedHistoryIsNotShown() throws IOException {
    String mail = "We can do it.\n\nOn 3 May 2026, Ann wrote:\n> Is 70.00 possible?\n";
    Extraction read =
        extract(profile("\"zz\": {\"x-type\": \"amount\"}"), mail, false, "{\"zz\": \"70.00\"}");
    assertThat(read.fields()).isEmpty();
    assertThat(asked).singleElement().asString().doesNotContain("70.00");
  }

  @Test
  void aLongDocumentIsReadWholeOrNotAtAll() throws IOException {
    Profile profile = profile("\"zz\": {}");
    String filler = "These words only fill the page.\n".repeat(400);
    String text = "Alder.\n" + filler + "Birch.\n";
    String alder = "{\"zz\": \"Alder\"}";
    assertThat(Extractions.paths(extract(profile, text, false, alder, "{\"zz\": \"Birch\"}")))
        .containsExactly("field.ambiguous zz");
    asked.clear();
    assertThat(Extractions.paths(extract(profile, text, false, alder, "null")))
        .containsExactly("field.model-failed zz");
    asked.clear();
    assertThat(Extractions.paths(extract(profile, text.repeat(10), false, alder)))
        .containsExactly("field.model-too-long zz");
    assertThat(asked).isEmpty();
  }
}
