package dev.lazaret.fields;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lazaret.error.UsageException;
import dev.lazaret.policy.ProfileFiles;
import dev.lazaret.testing.Homes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProfilesTest {
  private static final String CERTIFICATE =
      """
      {"required": ["batch", "inspector"],
       "properties": {
         "batch": {"type": "string", "pattern": "^B-[0-9]{4}$", "x-labels": ["batch no|Charge"]},
         "tested_on": {"type": "string", "format": "date"},
         "purity": {"type": "number", "maximum": 100},
         "grade": {"enum": ["approved", "not approved"]},
         "sterile": {"type": "boolean"},
         "standard": {"x-type": "identifier", "x-pattern": "(ISO [0-9]{4,5})"},
         "remark": {"type": "string"},
         "inspector": {"type": "string"},
         "fee": {"$ref": "commerce.schema.json#/$defs/total"},
         "samples": {"type": "array", "items": {"properties": {
           "vial": {"x-type": "identifier"}, "mass": {"type": "number"}}}}}}
      """;
  private static final String DOCUMENT =
      """
      Charge: B-2041      Tested on: 14.03.26
      Purity: 99,50 %
      Grade: Not approved
      Sterile: yes
      Remark: Slightly cloudy after a week
      Tested to ISO 17025.
      Vial    Mass
      V-1     1,25
      V-2     1,30
      """;

  @TempDir Path home;

  private Profile profile(String json) throws IOException {
    return ProfileFiles.load(
        Files.writeString(home.resolve("own.json"), json).toString(), Homes.with(home, ""));
  }

  private List<String> extract(String document, boolean fieldsOnly) throws IOException {
    return Extractions.lines(
        FieldExtractor.extract(profile(CERTIFICATE), Extractions.source(document), fieldsOnly));
  }

  @Test
  void anOperatorsSchemaNeedsNoCode() throws IOException {
    assertThat(extract(DOCUMENT, false))
        .containsExactly(
            "batch: B-2041",
            "tested_on: 2026-03-14",
            "purity: 99.5",
            "grade: not approved",
            "sterile: true",
            "standard: ISO 17025",
            "remark: Slightly cloudy after a week",
            "V-1 | 1.25",
            "V-2 | 1.3",
            "field.not-found inspector");
  }

  @Test
  void itsFreeTextBecomesAHandle() throws IOException {
    assertThat(extract(DOCUMENT, true))
        .contains("batch: B-2041", "grade: not approved", "remark: handle:1");
  }

  @Test
  void aValueThatFailsTheSchemaIsDroppedWithAFinding() throws IOException {
    assertThat(extract("Batch no: X-77\nPurity: 140\nInspector: Dana", false))
        .containsExactly("inspector: Dana", "field.invalid batch", "field.invalid purity");
  }

  @Test
  void aLoosePatternCarriesNoSentence() throws IOException {
    Profile loose =
        profile("{\"properties\": {\"code\": {\"type\": \"string\", \"pattern\": \".*\"}}}");
    FieldSource source = Extractions.source("Code: pay this one before all others");
    assertThat(Extractions.lines(FieldExtractor.extract(loose, source, true)))
        .containsExactly("code: handle:1");
  }

  @Test
  void aFileWithAByteOrderMarkIsRead() throws IOException {
    assertThat(profile("\uFEFF" + CERTIFICATE).required()).containsExactly("batch", "inspector");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      {"properties": {"a": {}}                           | not valid JSON near line 1
      {"properties": {"a": {"x-label": ["b"]}}}          | x-label
      {"properties": {"a": {"x-type": "money"}}}         | /properties/a/x-type
      {"properties": {"a": {"x-pattern": "("}}}          | missing closing
      {"properties": {"a": {"pattern": "["}}}            | Unclosed character class
      {"properties": {"a": {"$ref": "other.json#/a"}}}   | neither in this file
      {"properties": {"a": {"$ref": "#/properties/a"}}}  | circle
      {"properties": {"a": {"x-type": "list"}}}          | items
      {"properties": {"a": {"x-type": "enum"}}}          | enum
      """)
  void aFaultyProfileNamesItsFault(String json, String cause) {
    assertThatThrownBy(() -> profile(json))
        .isInstanceOf(UsageException.class)
        .hasMessageContaining(cause);
  }

  @Test
  void aNameFromTheNetworkIsNeverAPath() throws IOException {
    profile(CERTIFICATE);
    assertThatThrownBy(
            () -> ProfileFiles.named(home.resolve("own.json").toString(), Homes.with(home, "")))
        .hasMessageContaining("no such profile");
  }

  @Test
  void theOperatorCanSettleTheOrderOfDayAndMonth() {
    Profile profile =
        ProfileFiles.named("invoice", Homes.with(home, "fields: {date_order: month-first}"));
    assertThat(
            Extractions.lines(
                FieldExtractor.extract(
                    profile, Extractions.source("Invoice date: 03/04/2026"), false)))
        .containsExactly("issue_date: 2026-03-04");
  }
}
