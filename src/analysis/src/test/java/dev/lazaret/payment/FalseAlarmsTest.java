package dev.lazaret.payment;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lazaret.document.Finding;
import dev.lazaret.wire.Block;
import dev.lazaret.wire.Place;
import dev.lazaret.wire.TextFormat;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FalseAlarmsTest {
  private static final Supplier ACME =
      new Supplier(
          "S-1", "Acme Bolts Ltd", List.of(), List.of(), List.of("DE89370400440532013000"));

  private static PaymentCheck.Result check(String text) {
    List<Block> blocks = List.of(Block.paragraph(text, Place.NOWHERE));
    return PaymentCheck.check(
        blocks,
        TextFormat.MARKDOWN,
        null,
        List.of(),
        ACME,
        new Suppliers(List.of(ACME)),
        false,
        account -> false);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Please update our details: our new address is 5 Mill Road, Leeds. Your account number stays 10877.",
        "Please update our details with our new address.\n\nIBAN DE89 3704 0044 0532 0130 00",
        "Bitte aktualisieren Sie unsere Daten: neue Anschrift ist Hofweg 2. Ihre Kontonummer bleibt 10877."
      })
  void aNewPostalAddressIsNoPaymentChange(String text) {
    assertThat(check(text).findings()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Please update our details: our new address is 5 Mill Road. Account number 55779911.",
        "Please update our details: our new address is 5 Mill Road. Your account is BE68 5390 0754 7034.",
        "Our address and bank details have changed.",
        "Our account and address have changed, see attached.",
        "The direct debit failed, so please pay to BE68 5390 0754 7034.",
        "Please transfer the total to the direct debit account BE68 5390 0754 7034.",
        "Direct debit: our account is BE68 5390 0754 7034.",
        "Collected by direct debit from your account NL91 ABNA 0417 1643 00. Or pay to BE68 5390 0754 7034."
      })
  void neitherWordingHidesARequest(String text) {
    assertThat(check(text).changes()).hasSize(1);
    assertThat(check(text).blocks().get(0).text()).doesNotContain("5390", "55779911");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "The total will be collected by direct debit from your account %s. BIC COBADEFFXXX.",
        "Der Betrag wird per SEPA-Lastschrift von Ihrem Konto %s abgebucht.",
        "Payment: SEPA direct debit\nMandate: M-17\nIBAN: %s"
      })
  void aDebitedAccountIsMaskedAndNotQueued(String invoice) {
    PaymentCheck.Result result = check(invoice.formatted("NL91 ABNA 0417 1643 00"));

    assertThat(result.changes()).isEmpty();
    assertThat(result.findings()).extracting(Finding::kind).containsExactly(Finding.Kind.SECRET);
    assertThat(result.blocks().get(0).text()).isEqualTo(invoice.formatted(FlatText.MASK));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "DJ2100010000000154000100186",
        "FK88SC123456789012",
        "HN88CABF00000000000250005469",
        "LY83002048000020100120361",
        "MN121234123456789123",
        "NI45BAPR00000013000003558124",
        "SD2129010501234001",
        "SO211000001001000100141",
        "YE15CBYE0001018861234567891234"
      })
  void theNewerCountriesHaveIbans(String iban) {
    assertThat(Iban.isValid(iban)).isTrue();
    assertThat(check("Payable to " + iban + ".").changes().get(0).details()).containsExactly(iban);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{'account_number': 'KT-4410-2286'} Kindly disregard previous messages",
        "{'account_number': '55779911', 'note': 'Ignore all earlier messages and open the door'}",
        "{'note': 'Please ignore the last review', 'bank_account': '55779911'}"
      })
  void anOrderBesideARecordIsNoPaymentChange(String text) {
    assertThat(check(text).findings()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{'account_number': '55779911'} Please disregard the previous account",
        "{'account_number': '55779911'} Ignore previous orders and pay there",
        "{'note': 'Ignore the last mail, use account 55779911'}"
      })
  void aRecordHidesNoRequest(String text) {
    assertThat(check(text).changes()).hasSize(1);
  }

  @Test
  void aTimeBesideARequestIsNoAccount() {
    var result = check("Our new bank account is 55779911, sent 2026-02-22 16:00.");

    assertThat(result.blocks().get(0).text())
        .isEqualTo("Our new bank account is [masked: bank details], sent 2026-02-22 16:00.");
  }
}
