package dev.lazaret.fields;

import dev.lazaret.document.Location;
import dev.lazaret.fields.TextLine.Piece;
import dev.lazaret.text.Folding;
import dev.lazaret.text.Lexicon;
import dev.lazaret.wire.Coded;
import dev.lazaret.wire.Place;
import dev.lazaret.wire.StructuredValue;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What a document says that it is. The types are in the order of a sale, in which a document may
 * cite those before it. Their codes are those of UNTDID 1001 and FatturaPA.
 */
enum DocumentType implements Coded {
  QUOTATION(
      "310 Quotation",
      "quotation|quote|offer|estimate|proposal|sales quot*|price quot*|Angebot|Preisangebot|Offerte|Kostenvoranschlag"
          + "|devis|offre|offre de prix|presupuesto|oferta|cotización|preventivo|offerta|prijsopgave|orçamento"),
  ORDER_CONFIRMATION(
      "231 OrderResponse",
      "order confirmation|order acknowledg*|Auftragsbestätigung|confirmation de commande"
          + "|confirmación de pedido|conferma d'ordine|orderbevestiging"),
  DELIVERY_NOTE(
      "270 351 DespatchAdvice",
      "delivery note|packing slip|Lieferschein|bon de livraison|albarán|documento di trasporto|pakbon"),
  PROFORMA_INVOICE(
      "325",
      "proforma|proforma invoice|Proformarechnung|facture proforma|factura proforma|fattura proforma|proformafactuur"),
  INVOICE(
      "71 82 102 218 219 326 331 380 382 385 386 387 388 393 394 395 553 575 623 780 817 870 875 876 877"
          + " TD01 TD02 TD03 TD06 TD07 TD24 TD25 Invoice",
      "invoice|tax invoice|VAT invoice|commercial invoice|sales invoice|final invoice|Rechnung|Rechnungs-Nr|Rechnungsnummer"
          + "|Handelsrechnung|Teilrechnung|Schlussrechnung|Abschlagsrechnung|Warenrechnung|Sammelrechnung"
          + "|facture|facture d'acompte|factura|factura simplificada|fattura|factuur|factuurnummer|fatura|faktura|faktura VAT"),
  SELF_BILLED_INVOICE(
      "389 SelfBilledInvoice",
      "self-billing invoice|self-billed invoice|recipient created tax invoice|Selbstfakturierung|Abrechnungsgutschrift|autofacturation"),
  DEBIT_NOTE(
      "80 84 383 TD05 TD09 DebitNote",
      "debit note|debit memo|Belastungsanzeige|note de débit|nota de débito|nota di debito|debetnota"),
  CORRECTED_INVOICE(
      "384",
      "corrected invoice|corrective invoice|Rechnungskorrektur|Korrekturrechnung|facture rectificative"
          + "|factura rectificativa|correctiefactuur|faktura korygująca"),
  CREDIT_NOTE(
      "81 83 261 262 296 308 381 396 420 458 532 TD04 TD08 CreditNote SelfBilledCreditNote",
      "credit note|credit memo|credit memorandum|credit invoice|tax credit note|VAT credit note|sales credit note|adjustment note"
          + "|cancellation invoice|Gutschrift|Gutschrifts-Nr|Gutschriftsnummer|Gutschriftsanzeige|Warengutschrift|Retourengutschrift"
          + "|kaufmännische Gutschrift|Stornorechnung|Rechnungsstorno|avoir|facture d'avoir|note de crédit|nota de crédito|nota de abono"
          + "|factura de abono|nota di credito|nota di accredito|nota credito|creditnota|creditnotanummer|creditfactuur|kreditnota|kreditfaktura"),
  REMINDER(
      "Reminder",
      "reminder|payment reminder|Mahnung|Zahlungserinnerung|relance|lettre de relance|recordatorio de pago|sollecito di pagamento|aanmaning|betalingsherinnering");

  /** The title is within this many lines of the top. */
  private static final int HEAD = 40;

  /** This many lines under a title may narrow it, as "Invoice" over "Cancellation invoice". */
  private static final int SUBTITLES = 2;

  private static final int LONGEST_TITLE = 100;

  private static final Lexicon<DocumentType> TITLES = new Lexicon<>();
  private static final Pattern BEFORE_TITLE =
      Pattern.compile(
          "[^\\p{L}]*(?:(?:copy|revised|(?:document )?type|belegart|(?:no|n|numero) (?:de |di |d')?(?:la )?)[: ]*)?|.* [-/|] ");
  private static final Pattern AFTER_TITLE =
      Pattern.compile("[ *#]*(?:\\(.*\\)|[-/|] ?\\D*|copy|original|kopie)?");
  private static final Pattern CITATION =
      Pattern.compile(" (?:for|to|against|zur?|sur|su|de la|op|voor) .*");
  private static final Pattern MONEY = Pattern.compile("[0-9][.,][0-9]{2}(?![0-9]|[.,/][0-9])");
  private static final Pattern CODE_PATH =
      Pattern.compile(
          "/(?:(?:Invoice|CreditNote)TypeCode|(?:Header)?ExchangedDocument\\[1]/TypeCode|DatiGeneraliDocumento\\[1]/TipoDocumento)\\[1]$");

  static {
    for (DocumentType type : values()) {
      Stream.of(type.titles.split("\\|")).forEach(title -> TITLES.add(Folding.fold(title), type));
    }
  }

  private final String codes;
  private final String titles;

  /** A type, and where the document says so. */
  record Stated(DocumentType type, Rank rank, Location location) {}

  DocumentType(String codes, String titles) {
    this.codes = codes;
    this.titles = titles;
  }

  /** Whether it amends an invoice, and so cites that invoice's number and date. */
  boolean amendsInvoice() {
    return compareTo(DEBIT_NOTE) >= 0 && this != REMINDER;
  }

  /** The type code or, where there is none, the root element's name. */
  static Optional<Stated> inXml(List<StructuredValue> values) {
    List<StructuredValue> codes =
        values.stream().filter(value -> CODE_PATH.matcher(value.path()).find()).toList();
    if (values.isEmpty() || codes.stream().map(StructuredValue::text).distinct().count() > 1) {
      return Optional.empty();
    }
    StructuredValue where = codes.isEmpty() ? values.get(values.size() - 1) : codes.get(0);
    String root = where.path().replaceFirst("^/(?:StandardBusinessDocument\\[1]/)?(\\w*).*", "$1");
    String code = codes.isEmpty() || root.endsWith("CreditNote") ? root : where.text().strip();
    return Stream.of(values())
        .filter(type -> List.of(type.codes.split(" ")).contains(code))
        .map(type -> new Stated(type, Rank.LABEL, Location.of(where.block(), Place.NOWHERE)))
        .findFirst();
  }

  /** The title, or else the label of the document's number. */
  static Optional<Stated> inPrint(List<TextLine> lines) {
    var stated = new ArrayList<Stated>();
    int title = HEAD;
    for (int i = 0; i < lines.size(); i++) {
      TextLine line = lines.get(i);
      boolean subject = line.last().location().part() == Location.Part.TITLE;
      if (((i < HEAD && i <= title + SUBTITLES) || subject) && !MONEY.matcher(line.text()).find()) {
        for (int piece = 0; piece < line.pieces().size(); piece++) {
          stated.addAll(inPiece(line.pieces(), piece, subject, title == HEAD));
        }
        if (title == HEAD && stated.stream().anyMatch(one -> one.rank() == Rank.LABEL)) {
          title = i;
        }
      }
    }
    return stated.stream()
        .min(
            Comparator.comparing(Stated::rank)
                .thenComparing(Stated::type, Comparator.reverseOrder()));
  }

  private static List<Stated> inPiece(List<Piece> row, int index, boolean subject, boolean first) {
    Piece piece = row.get(index);
    String text = piece.folded();
    var stated = new ArrayList<Stated>();
    for (Lexicon.Match<DocumentType> match :
        TITLES.findAll(text, 0, Math.min(text.length(), LONGEST_TITLE))) {
      if (!BEFORE_TITLE.matcher(text.substring(0, match.start())).matches()) {
        continue;
      }
      DocumentType type = match.meanings().get(0);
      String rest = piece.text().substring(match.end());
      String beside = index + 1 < row.size() ? row.get(index + 1).text() : "";
      boolean bare =
          AFTER_TITLE.matcher(Folding.fold(rest)).matches()
              || (type.amendsInvoice() && CITATION.matcher(Folding.fold(rest)).matches());
      boolean numbered =
          !Identifiers.code(rest, false).isEmpty()
              || (Identifiers.afterLeadIn(rest).isEmpty()
                  && !Identifiers.code(beside, true).isEmpty());
      boolean title =
          bare && (row.size() == 1 || (!numbered && row.size() == 2) || isCapitals(piece));
      boolean cited = type == ORDER_CONFIRMATION || type == DELIVERY_NOTE;
      if (cited ? bare && row.size() == 1 : bare || numbered) {
        Rank rank =
            title || (first && numbered && type.amendsInvoice()) ? Rank.LABEL : Rank.WEAK_LABEL;
        stated.add(new Stated(type, subject ? Rank.DOUBTFUL : rank, piece.location()));
      }
    }
    return stated;
  }

  private static boolean isCapitals(Piece piece) {
    return piece.text().chars().noneMatch(Character::isLowerCase);
  }
}
