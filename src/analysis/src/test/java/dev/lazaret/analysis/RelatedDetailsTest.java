package dev.lazaret.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lazaret.document.Arrival;
import dev.lazaret.document.Channel;
import dev.lazaret.document.Context;
import dev.lazaret.document.Document;
import dev.lazaret.document.PaymentChange;
import dev.lazaret.document.VerdictTable;
import dev.lazaret.injection.InjectionSettings;
import dev.lazaret.injection.Neutraliser;
import dev.lazaret.payment.Suppliers;
import dev.lazaret.sender.SenderCheck;
import dev.lazaret.sender.SenderSettings;
import dev.lazaret.wire.Block;
import dev.lazaret.wire.Format;
import dev.lazaret.wire.OutsideBytes;
import dev.lazaret.wire.Place;
import dev.lazaret.wire.Reply;
import dev.lazaret.wire.Span;
import dev.lazaret.wire.TextFormat;
import java.util.List;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;

/** Analyses an attachment of a mail that asks to change bank details. */
class RelatedDetailsTest {
  static final String FRAUD = "BE68539007547034";
  static final String NEW = "DE89370400440532013000";

  record OneFraud() implements ReviewDecisions {
    @Override
    public boolean quarantined(String sha256) {
      return false;
    }

    @Override
    public boolean released(String sha256) {
      return false;
    }

    @Override
    public boolean unmasked(List<String> digests, List<PaymentChange> changes) {
      return false;
    }

    @Override
    public Predicate<String> fraudulent() {
      return FRAUD::equals;
    }
  }

  static final Policy POLICY =
      new Policy(
          Neutraliser.of(List.of(), InjectionSettings.DEFAULT),
          null,
          false,
          new SenderCheck(SenderSettings.DEFAULT),
          VerdictTable.DEFAULT,
          Suppliers.NONE,
          new OneFraud(),
          true);

  @Test
  void anInvisibleCharacterDoesNotCarryAnAccountThroughTheName() {
    Document document = attachment("DE8937040044\u200B0532013000.pdf", Span.of("Invoice"));

    assertThat(document.source().name()).isEqualTo("[masked: bank details].pdf");
  }

  @Test
  void aFraudulentAccountInTheNameDoesNotSpareANewOneInTheText() {
    Document document = attachment(FRAUD + ".pdf", Span.of("IBAN " + NEW));

    assertThat(document.text()).contains("masked: bank details").doesNotContain(NEW);
  }

  @Test
  void aLinkToAnAccountIsDropped() {
    Document document = attachment("a.pdf", new Span("Pay", "https://pay.test/?to=" + NEW, null));

    assertThat(document.text()).isEqualTo("Pay");
    assertThat(document.links()).isEmpty();
  }

  static Document attachment(String name, Span text) {
    var arrival =
        Arrival.of(Channel.ATTACHMENT, name, OutsideBytes.of(new byte[1]), Context.local("test"));
    var reading =
        Reply.Reading.of(
            Format.PDF,
            TextFormat.MARKDOWN,
            List.of(new Block.Paragraph(List.of(text), Place.NOWHERE)));
    Analysis file = Clean.apply(Origin.of(arrival, "", List.of()), reading);
    file = Neutralise.apply(CheckPayment.apply(file, POLICY), POLICY);
    file = CheckPayment.maskRelatedDetails(file.withChangeRequested(), POLICY);
    return new Conclude(file, POLICY, Inspection.NONE, name, "none", "none")
        .apply(null, List.of())
        .document();
  }
}
