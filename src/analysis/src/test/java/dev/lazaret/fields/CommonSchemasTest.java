package dev.lazaret.fields;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Schemas as Pydantic, Zod and OpenAPI write them. */
class CommonSchemasTest {
  private static final String PYDANTIC =
      """
      {"$defs": {
         "Contract": {"enum": ["full_time", "part_time"], "title": "Contract", "type": "string"},
         "Address": {"properties": {"city": {"title": "City", "type": "string"},
                                    "postcode": {"title": "Postcode", "type": "string"}},
                     "required": ["city", "postcode"], "title": "Address", "type": "object"},
         "Course": {"properties": {
             "course": {"title": "Course", "type": "string"},
             "hours": {"anyOf": [{"type": "integer"}, {"type": "null"}], "title": "Hours"},
             "topics": {"items": {"type": "string"}, "title": "Topics", "type": "array"}},
           "required": ["course", "hours"], "title": "Course", "type": "object"}},
       "properties": {
         "email": {"format": "email", "title": "Email", "type": "string"},
         "referee_email": {"anyOf": [{"format": "email", "type": "string"}, {"type": "null"}]},
         "contract": {"anyOf": [{"$ref": "#/$defs/Contract"}, {"type": "null"}], "default": null},
         "salary": {"anyOf": [{"type": "number"}, {"pattern": "^[0-9.]*$", "type": "string"}]},
         "address": {"allOf": [{"$ref": "#/$defs/Address"}]},
         "skills": {"items": {"type": "string"}, "title": "Skills", "type": "array"},
         "languages": {"items": {"enum": ["English", "German"]}, "type": "array"},
         "courses": {"anyOf": [{"items": {"$ref": "#/$defs/Course"}, "type": "array"}, {"type": "null"}]}},
       "required": ["email", "referee_email", "address"], "title": "Applicant", "type": "object"}
      """;

  private static final String APPLICATION =
      """
      # Mara Olsen

      mara.olsen@mail.test · Bergen

      Contract: Part-time

      Salary: 41,500.00

      City: Bergen

      Languages: English, German

      ## Skills

      - Welding (MIG, TIG)
      - First aid

      ## Training

      | Course | Hours | Topics |
      |---|---|---|
      | Cranes | 16 | Slings, signals |
      | Forklifts | | Loads |
      """;

  private static List<String> extract(String schema, String name, String text, boolean fieldsOnly)
      throws IOException {
    Profile profile = Profile.parse(schema.getBytes(UTF_8), "own", FieldSettings.DEFAULT);
    FieldSource source = Extractions.source(Extractions.read(name, text.getBytes(UTF_8)));
    return Extractions.paths(FieldExtractor.extract(profile, source, fieldsOnly));
  }

  @Test
  void pydanticsModelIsReadAsItIs() throws IOException {
    assertThat(extract(PYDANTIC, "cv.md", APPLICATION, false))
        .containsExactly(
            "email: mara.olsen@mail.test",
            "contract: part_time",
            "salary: 41500",
            "address/city: Bergen",
            "skills/0: Welding (MIG, TIG)",
            "skills/1: First aid",
            "languages/0: English",
            "languages/1: German",
            "courses/0/course: Cranes",
            "courses/0/hours: 16",
            "courses/0/topics/0: Slings",
            "courses/0/topics/1: signals",
            "courses/1/course: Forklifts",
            "courses/1/topics/0: Loads",
            "field.not-found address.postcode");
  }

  @Test
  void addressesAndEntriesBecomeHandles() throws IOException {
    assertThat(String.join("\n", extract(PYDANTIC, "cv.md", APPLICATION, true)))
        .contains("email: handle:1", "skills/0: handle:3", "languages/1: German")
        .doesNotContain("mara", "Bergen", "Welding", "Slings");
  }

  @Test
  void zodsNamedSchemaIsReadAsItIs() throws IOException {
    String zod =
        """
        {"$schema": "http://json-schema.org/draft-07/schema#", "$ref": "#/definitions/Order",
         "definitions": {"Order": {"type": "object", "additionalProperties": false,
           "required": ["orderDate", "giftNote"],
           "properties": {
             "orderDate": {"type": "string", "format": "date-time"},
             "giftNote": {"type": ["string", "null"]},
             "shipping": {"anyOf": [{"type": "string", "const": "nextDay"}, {"type": "string", "const": "economy"}]},
             "parcels": {"anyOf": [{"not": {}}, {"type": "integer", "exclusiveMinimum": 0}]},
             "seller": {"type": "object", "properties": {"name": {"type": "string"}, "city": {"type": "string"}}},
             "buyer": {"type": "object", "properties": {"name": {"type": "string"}, "city": {"type": "string"}}}}}}}
        """;
    String order =
        """
        Order date: 3 May 2026
        Shipping: next day
        Parcels: 2
        Seller: Alder Tools
        Buyer name: Birch Works
        City: Leeds
        """;
    assertThat(extract(zod, "order.txt", order, false))
        .containsExactly(
            "orderDate: 2026-05-03",
            "shipping: nextDay",
            "parcels: 2",
            "seller/name: Alder Tools",
            "buyer/name: Birch Works");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      {"enum": ["approved", "refused", null]}           | Item: not yet approved                   | ''
      {"oneOf": [{"const": 1}, {"const": 2}]}           | Item: 2                                  | item: 2
      {"type": "string", "nullable": true}              | Item: bolt                               | item: bolt
      {"type": "string", "format": "email"}             | Item: Ann <ann@mail.test>                | item: ann@mail.test
      {"type": "string", "format": "email"}             | Item: on request~ann@mail.test           | ''
      {"type": "array", "items": {"type": "number"}}    | Item: 1,200.50; 7                        | item/0: 1200.5~item/1: 7
      {"type": "array", "items": {}}                    | Item:~- one that is~  wrapped~- two~Rest | item/0: one that is wrapped~item/1: two
      {"type": "array", "items": {}}                    | Item: a, b~Item: c                       | field.ambiguous item
      {"type": "array", "items": {}}                    | Item~We have sold these for years.       | ''
      {"type": "array", "items": {"enum": ["a", "b"]}}  | Item: a, x                               | item/0: a~field.invalid item
      """)
  void oneProperty(String property, String text, String expected) throws IOException {
    String schema = "{\"properties\": {\"item\": " + property + "}}";
    assertThat(String.join("~", extract(schema, "note.txt", text.replace('~', '\n'), false)))
        .isEqualTo(expected);
  }

  @Test
  void aDictionaryIsRefusedByName() {
    String schema = "{\"properties\": {\"extra\": {\"type\": \"object\"}}}";
    assertThatThrownBy(() -> extract(schema, "note.txt", "Extra: 1", false))
        .hasMessageContaining("'extra' is an object without properties");
  }
}
