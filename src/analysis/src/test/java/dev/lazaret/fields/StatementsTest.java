package dev.lazaret.fields;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** A field holds what the sender states, and nothing that merely stands near its label. */
class StatementsTest {
  private static final String HEADERS =
      """
      From: Mia Holt <mia@fenwick.test>
      To: buyer@harbor.test
      Subject: Your enquiry
      Date: Tue, 10 Mar 2026 23:30:00 -0500
      Content-Type: text/%s; charset=utf-8

      """;
  private static final String CONTRACT =
      """
      {"properties": {
        "notice": {"x-type": "days", "x-labels": ["notice period|notice|Kündigungsfrist|préavis"]},
        "fee": {"x-type": "amount", "x-labels": ["annual fee"]},
        "seats": {"type": "integer"}}}
      """;

  static Stream<Arguments> quotations() throws IOException {
    return InvoiceLayoutsTest.cases("quotations.txt");
  }

  /** A case whose name starts with "mail" is the body of one. */
  @ParameterizedTest(name = "{0}")
  @MethodSource("quotations")
  void reads(String name, String document, String expected) {
    String mail = HEADERS.formatted(document.startsWith("<") ? "html" : "plain") + document;
    InvoiceLayoutsTest.assertFinds(
        name,
        name.startsWith("mail") ? quotation("a.eml", mail) : quotation("a.txt", document),
        expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          This quotation is valid for 30 days.|2026-04-09
          Validity: 14 days from date of issue|2026-03-24
          Prices are held for thirty (30) days from the date of this quotation.|2026-04-09
          The offer remains open for acceptance for a period of two weeks.|2026-03-24
          Valid for 10 days from 1 April 2026.|2026-04-11
          Valid for 30 days, delivery in 6 weeks.|2026-04-09
          Dieses Angebot ist 4 Wochen gültig.|2026-04-07
          Angebotsgültigkeit: 30 Tage ab Angebotsdatum|2026-04-09
          An dieses Angebot halten wir uns 14 Tage gebunden.|2026-03-24
          Durée de validité de l'offre : 1 mois|2026-04-10
          Devis valable trois mois à compter de sa date d'émission.|2026-06-10
          Presupuesto válido por 15 días.|2026-03-25
          Validità offerta: 60 gg|2026-05-09
          Deze offerte is 30 dagen geldig.|2026-04-09
          Valid for 30 days from receipt of order.|
          Valid for 30 days from the date of delivery.|
          Valid for 10 working days.|
          The warranty is valid for 12 months.|
          Valid only for orders placed with 30 days of credit.|
          """)
  void aPeriodOfValidityGivesItsLastDay(String sentence, String day) {
    assertThat(quotation("a.txt", "Date: 10 March 2026\n\n" + sentence))
        .filteredOn(line -> line.startsWith("valid_until"))
        .isEqualTo(day == null ? List.of() : List.of("valid_until: " + day + "*"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          Either party may give sixty (60) days' prior written notice. A fault is mended after notice within 7 days.|notice: 60
          Either party may end this agreement at any time by giving the other ninety~days' notice in writing.|notice: 90
          The notice period for either party shall be not less than 45 days, and goods are returned in 60 days.|notice: 45
          It ends on one hundred and twenty days' notice.|notice: 120
          It ends on twenty-one days notice.|notice: 21
          Notice period: 30 days|notice: 30
          Es gilt eine Kündigungsfrist von sechs Wochen zum Quartalsende.|notice: 42
          Chaque partie peut résilier moyennant un préavis de quatre-vingt-dix (90) jours.|notice: 90
          Notice of any defect must be given within 14 days.|
          The buyer shall give notice of defects within 5 days.|
          A notice is deemed received 2 days after posting.|
          Notice~Letters that are sent by post count as received after 3 days.|
          It ends on three months' notice. Prices change on 30 days' notice.|field.ambiguous notice
          The annual fee for the services is EUR 12,000.|fee: 12000.00
          Seats: 3,500|seats: 3500
          The annual fee rises by EUR 500.00 each year.|
          """)
  void aLabelTakesOnlyTheValueOfItsOwnClause(String text, String expected) throws IOException {
    Profile contract = Profile.parse(CONTRACT.getBytes(UTF_8), "contract", FieldSettings.DEFAULT);
    FieldSource source = Extractions.source(text.replace('~', '\n'));
    assertThat(Extractions.lines(FieldExtractor.extract(contract, source, false)))
        .isEqualTo(expected == null ? List.of() : List.of(expected));
  }

  private static List<String> quotation(String name, String content) {
    FieldSource source = Extractions.source(Extractions.read(name, content.getBytes(UTF_8)));
    return Extractions.lines(
        FieldExtractor.extract(Profile.bundled("quotation", FieldSettings.DEFAULT), source, false));
  }
}
