package dev.lazaret.fields;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lazaret.payment.Suppliers;
import dev.lazaret.wire.StructuredValue;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class XmlInvoicesTest {
  private static final String UBL =
      """
      <Invoice xmlns="urn:oasis:names:specification:ubl:schema:xsd:Invoice-2">
        <ID>U-7</ID><IssueDate>2026-03-04</IssueDate><DocumentCurrencyCode>EUR</DocumentCurrencyCode>
        <TaxTotal><TaxAmount>4.2</TaxAmount></TaxTotal><TaxTotal><TaxAmount>47.10</TaxAmount></TaxTotal>
        <LegalMonetaryTotal><TaxExclusiveAmount>20</TaxExclusiveAmount>
          <TaxInclusiveAmount>24.200</TaxInclusiveAmount><PayableAmount>4.20</PayableAmount></LegalMonetaryTotal>
        <InvoiceLine><ID>1</ID><InvoicedQuantity>2</InvoicedQuantity><LineExtensionAmount>20</LineExtensionAmount>
          <Item><Name>Bolt</Name></Item><Price><PriceAmount>10</PriceAmount></Price></InvoiceLine>
      </Invoice>""";
  private static final String CII =
      """
      <CrossIndustryInvoice><ExchangedDocument><ID>C-9</ID>
        <IssueDateTime><DateTimeString format="102">20260314</DateTimeString></IssueDateTime></ExchangedDocument>
        <SupplyChainTradeTransaction><ApplicableHeaderTradeSettlement>
          <SpecifiedTradeSettlementPaymentMeans><PayeePartyCreditorFinancialAccount>
            <IBANID>DE89370400440532013000</IBANID></PayeePartyCreditorFinancialAccount></SpecifiedTradeSettlementPaymentMeans>
          <SpecifiedTradeSettlementHeaderMonetarySummation><GrandTotalAmount>119.00</GrandTotalAmount>
          </SpecifiedTradeSettlementHeaderMonetarySummation>
        </ApplicableHeaderTradeSettlement></SupplyChainTradeTransaction></CrossIndustryInvoice>""";

  private static FieldSource source(String xml) {
    return Extractions.source(
        Extractions.read("invoice.xml", ("<?xml version=\"1.0\"?>" + xml).getBytes(UTF_8)));
  }

  private static List<String> extract(FieldSource source) {
    return Extractions.lines(
        FieldExtractor.extract(Profile.bundled("invoice", FieldSettings.DEFAULT), source, false));
  }

  private static List<String> printedWithCiiEmbedded(String printed) {
    List<StructuredValue> hidden =
        source(CII).values().stream()
            .map(value -> new StructuredValue(value.path(), value.text(), false, 0))
            .toList();
    return extract(
        new FieldSource(
            Extractions.source(printed).blocks(),
            hidden,
            null,
            null,
            null,
            Suppliers.NONE,
            text -> true));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "%s",
        "<StandardBusinessDocument><StandardBusinessDocumentHeader><HeaderVersion>1.0</HeaderVersion></StandardBusinessDocumentHeader>%s</StandardBusinessDocument>"
      })
  void readsUblAloneOrInAnEnvelope(String envelope) {
    assertThat(extract(source(envelope.replace("%s", UBL))))
        .containsExactly(
            "document_type: invoice",
            "invoice_number: U-7",
            "issue_date: 2026-03-04",
            "currency: EUR",
            "net: 20.00",
            "tax: 4.20",
            "total: 24.20",
            "Bolt | 2 | 10.00 | 20.00");
  }

  @Test
  void aCreditNoteIsNamedAndItsPriceIsThatOfOne() {
    String line =
        """
        <CreditNoteLine><CreditedQuantity unitCode="H87">500</CreditedQuantity><LineExtensionAmount>%s</LineExtensionAmount>
          <Price><PriceAmount>12</PriceAmount><BaseQuantity>100</BaseQuantity></Price></CreditNoteLine>""";
    // The second line has an allowance, and the third sender's base quantity is a mistake.
    String lines = line.formatted(60) + line.formatted(55) + line.formatted(6000);
    assertThat(extract(source("<CreditNote><ID>7</ID>" + lines + "</CreditNote>")))
        .containsExactly(
            "document_type: credit-note",
            "invoice_number: 7",
            "500 | H87 | 0.12* | 60.00",
            "500 | H87 | 0.12* | 55.00",
            "500 | H87 | 12.00 | 6000.00");
  }

  @ParameterizedTest
  @CsvSource({"380,invoice", "381,credit-note", "384,corrected-invoice", "389,self-billed-invoice"})
  void theTypeCodeGivesTheType(String code, String type) {
    assertThat(extract(source(CII.replace("</ID>", "</ID><TypeCode>" + code + "</TypeCode>"))))
        .contains("document_type: " + type);
    assertThat(
            extract(
                source(
                    UBL.replace(
                        "<IssueDate>",
                        "<InvoiceTypeCode>" + code + "</InvoiceTypeCode><IssueDate>"))))
        .contains("document_type: " + type);
  }

  @Test
  void readsCii() {
    assertThat(extract(source(CII)))
        .containsExactly(
            "invoice_number: C-9",
            "issue_date: 2026-03-14",
            "total: 119.00",
            "iban: DE89370400440532013000");
  }

  @Test
  void readsFatturaPa() {
    String xml =
        """
        <FatturaElettronica><FatturaElettronicaBody><DatiGenerali><DatiGeneraliDocumento>
          <Divisa>EUR</Divisa><Data>2026-03-14</Data><Numero>45/A</Numero>
          <ImportoTotaleDocumento>12.20</ImportoTotaleDocumento>
        </DatiGeneraliDocumento></DatiGenerali></FatturaElettronicaBody></FatturaElettronica>""";
    assertThat(extract(source(xml)))
        .containsExactly(
            "invoice_number: 45/A", "issue_date: 2026-03-14", "currency: EUR", "total: 12.20");
  }

  @Test
  void embeddedXmlGivesNoValue() {
    assertThat(printedWithCiiEmbedded("Invoice no: C-9"))
        .containsExactly("document_type: invoice", "invoice_number: C-9");
  }

  @Test
  void embeddedXmlThatDisagreesIsReportedAndThePrintedValueDelivered() {
    assertThat(printedWithCiiEmbedded("Grand total: 191.00\nIBAN NL91ABNA0417164300"))
        .containsExactly(
            "total: 191.00",
            "iban: NL91ABNA0417164300",
            "field.embedded-xml total",
            "field.embedded-xml iban");
  }
}
