package dev.lazaret.fields;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class InvoiceLayoutsTest {
  /** Each case is "### name", a document, and after ">>>" what is found or, with "-", left out. */
  static Stream<Arguments> cases(String file) throws IOException {
    try (InputStream in =
        Objects.requireNonNull(InvoiceLayoutsTest.class.getResourceAsStream(file))) {
      return Stream.of(new String(in.readAllBytes(), UTF_8).split("### "))
          .skip(1)
          .map(entry -> entry.split("\n>>> ", 2))
          .map(
              parts ->
                  Arguments.of(
                      parts[0].split("\n", 2)[0], parts[0].split("\n", 2)[1], parts[1].strip()));
    }
  }

  static Stream<Arguments> invoices() throws IOException {
    return cases("invoices.txt");
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("invoices")
  void reads(String name, String document, String expected) {
    assertFinds(name, Extractions.invoice(document), expected);
  }

  static void assertFinds(String name, List<String> found, String expected) {
    List<String> missed =
        Stream.of(expected.split("; "))
            .filter(
                line ->
                    line.startsWith("-")
                        ? found.stream().anyMatch(one -> one.startsWith(line.substring(1)))
                        : !found.contains(line))
            .toList();
    assertThat(missed).as("%s gave %s", name, found).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "1.234,56|1234.56",
        "1 234,56|1234.56",
        "1\u202f234,56|1234.56",
        "1,234.56|1234.56",
        "1'234.56|1234.56",
        "1234,5|1234.50",
        "(50.00)|-50.00",
        "50,00-|-50.00",
        "-€50.00|-50.00",
        "€ -50,00|-50.00",
        "−50.00|-50.00",
        "€1.234|1234.00",
        "1.234.567,89 €|1234567.89",
        "12,34,567.00|1234567.00",
        "EUR1234.56|1234.56",
        "１２３４．５６|1234.56",
        "1.23456E+03|1234.56",
        "75,-|75.00"
      })
  void amountsHaveOneForm(String written, String value) {
    assertThat(Extractions.invoice("Grand total: " + written)).contains("total: " + value);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "14 March 2026",
        "14.03.26",
        "14.3.2026",
        "14. 03. 2026",
        "2026-03-14",
        "20260314",
        "03/14/2026",
        "14/03/26",
        "Mar. 14, 2026",
        "14MAR2026",
        "14-mar-2026",
        "2026-Mar-14",
        "the 14th of March, 2026",
        "Samstag, 14. März 2026",
        "14 Ma\u0308rz 2026",
        "14 mars 2026",
        "14 de marzo del 2026",
        "14 marzo 2026",
        "14 maart 2026",
        "2026-03-14T09:30:00Z",
        "14.03.2026 09:30"
      })
  void datesHaveOneForm(String written) {
    assertThat(Extractions.invoice("Invoice date: " + written)).contains("issue_date: 2026-03-14");
  }
}
