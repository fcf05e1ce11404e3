package dev.lazaret.policy;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lazaret.error.UsageException;
import dev.lazaret.payment.Supplier;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SupplierCsvTest {
  private static final List<Supplier> EXPECTED =
      List.of(
          new Supplier(
              "007",
              "Müller & Söhne GmbH",
              List.of("ar@mueller.test"),
              List.of("mueller.test"),
              List.of("DE89370400440532013000", "NL91ABNA0417164300")));
  private static final String PLAIN =
      "id,name,addresses,domains,ibans\n007,Müller & Söhne GmbH,ar@mueller.test,mueller.test,DE89370400440532013000 NL91ABNA0417164300\n";

  @TempDir Path folder;

  private List<Supplier> read(byte[] bytes) throws IOException {
    return SupplierCsv.read(Files.write(folder.resolve("suppliers.csv"), bytes));
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "windows-1252", "x-UTF-16LE-BOM", "UTF-16"})
  void readsWhatASpreadsheetEncodes(String charset) throws IOException {
    assertThat(read(PLAIN.getBytes(Charset.forName(charset)))).isEqualTo(EXPECTED);
  }

  @Test
  void readsTitlesSemicolonsAndARowForEachAccount() throws IOException {
    String saved =
        """
        \uFEFFLieferanten 2026;;;;;\r
        ;;;;;\r
        Kreditoren-Nr.;Firma;Address;E-Mail;Domain;IBAN\r
        007;"Müller & Söhne GmbH";Amselweg 4;Accounts <AR@Mueller.test>;https://www.mueller.test/;de89 3704 0044 0532 0130 00\r
        007;;;;;NL91 ABNA 0417 1643 00\r
        ;;;;;\r
        """;
    assertThat(read(saved.getBytes(UTF_8))).isEqualTo(EXPECTED);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      1,Acme,DE89370400440532013001 | check digits
      ,Acme,                        | has no id
      1.23E+11,Acme,                | rounded the id
      1,Acme,,more                  | more cells
      1,"Acme,                      | never closed
      """)
  void aFaultyRowIsNamed(String row, String cause) {
    assertThatThrownBy(() -> read(("id,name,iban\n" + row).getBytes(UTF_8)))
        .isInstanceOf(UsageException.class)
        .hasMessageContaining("line 2")
        .hasMessageContaining(cause);
  }
}
