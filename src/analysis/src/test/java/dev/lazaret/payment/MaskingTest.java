package dev.lazaret.payment;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lazaret.document.PaymentChange;
import dev.lazaret.wire.Block;
import dev.lazaret.wire.Cell;
import dev.lazaret.wire.Place;
import dev.lazaret.wire.Span;
import dev.lazaret.wire.TextFormat;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MaskingTest {
  private static final Supplier ACME =
      new Supplier(
          "S-1",
          "Acme Bolts Ltd",
          List.of(),
          List.of("acme.test"),
          List.of("DE89370400440532013000"));

  private static PaymentCheck.Result check(Block... blocks) {
    return PaymentCheck.check(
        List.of(blocks),
        TextFormat.MARKDOWN,
        null,
        List.of(),
        null,
        new Suppliers(List.of(ACME)),
        false,
        account -> false);
  }

  private static Block text(String text) {
    return Block.paragraph(text, Place.NOWHERE);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "NL91ABNA0417164300",
        "nl91 abna 0417 1643 00",
        "NL91-ABNA-0417-1643-00",
        "NL91 ABNA\n0417 1643 00",
        "N L 9 1 A B N A 0 4 1 7 1 6 4 3 0 0",
        "ＮＬ９１ＡＢＮＡ０４１７１６４３００",
        "NL91ABNA0417164301",
        "55779911",
        "0x52908400098527886E0F7030069857D2E4169EE7"
      })
  void masksDetailsHoweverTheyAreWritten(String detail) {
    PaymentCheck.Result result =
        check(text("Our bank details have changed to " + detail + ", thank you."));
    assertThat(result.blocks().get(0).text())
        .isEqualTo("Our bank details have changed to [masked: bank details], thank you.");
    assertThat(result.changes().get(0).details()).containsExactly(detail);
  }

  @Test
  void masksAcrossCellsAndDropsALinkThatHoldsTheDetails() {
    Block table =
        new Block.Table(
            List.of(List.of(Cell.of("NL91 ABNA"), Cell.of("0417 1643 00"))), Place.NOWHERE);
    Block link =
        new Block.Paragraph(
            List.of(new Span("Pay", "https://example.com/?to=NL91ABNA0417164300", null)),
            Place.NOWHERE);
    assertThat(check(text("We have a new bank account."), table, link).blocks().toString())
        .doesNotContain("ABNA", "0417");
  }

  @Test
  void leavesTheAccountOnRecordAndOtherNumbers() {
    String text =
        "Acme Bolts: for invoice 20260314 use account NL91ABNA0417164300 instead of DE89370400440532013000.";
    assertThat(check(text(text)).blocks().get(0).text())
        .isEqualTo(text.replace("NL91ABNA0417164300", FlatText.MASK));
  }

  @Test
  void anotherIbanThanTheSuppliersIsAChangeWithoutAWordOfIt() {
    assertThat(check(text("Acme Bolts Ltd"), text("IBAN NL91 ABNA 0417 1643 00")).changes())
        .containsExactly(
            new PaymentChange(
                "payment.iban-not-on-record",
                "S-1",
                List.of("NL91 ABNA 0417 1643 00"),
                "NL91 ABNA 0417 1643 00"));
  }

  @Test
  void theIbanOnRecordAndAStrangersAreNoChange() {
    assertThat(check(text("Acme Bolts Ltd"), text("IBAN DE89 3704 0044 0532 0130 00")).findings())
        .isEmpty();
    assertThat(check(text("Fenwick Tools"), text("IBAN NL91 ABNA 0417 1643 00")).findings())
        .isEmpty();
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 4, 9, 300})
  void masksARepeatOnTheBorderOfAWindow(int before) {
    String request = "Our bank details have changed to account 55779911.";
    // Two line ends stand before the first block, and two after it.
    String padding = " ".repeat(BankDetails.WINDOW - request.length() - 4 - before);
    assertThat(
            check(text(request), text(padding + "55 77 99 11 it is"))
                .blocks()
                .get(1)
                .text()
                .strip())
        .isEqualTo(FlatText.MASK + " it is");
  }
}
