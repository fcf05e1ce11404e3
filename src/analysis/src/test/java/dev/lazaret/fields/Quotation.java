package dev.lazaret.fields;

import java.util.List;

/**
 * A quotation in one of ten layouts.
 *
 * @param above rows of cells over the table
 * @param table its headings, items and sums
 * @param items each as description, SKU, quantity, unit, unit price and amount, where it has them
 */
record Quotation(
    String name,
    List<List<String>> above,
    List<List<String>> table,
    List<String> fields,
    List<String> items) {
  static final List<Quotation> LAYOUTS =
      List.of(
          of(
              "English, labels beside",
              "Quotation No.|Q-4471\nDate|14 March 2026\nValid until|13 April 2026\nPayment terms|Net 30\nLead time|3 weeks\nIncoterms|DAP Leeds",
              """
          SKU|Description|Qty|Unit price|Amount
          HB-M8|Hex bolt M8 x 40|1,500|£0.12|£180.00
          HN-M8|Hex nut M8|1,500|£0.04|£60.00
          TW-200|Torque wrench|2|£1,089.50|£2,179.00
          |||Subtotal|£2,419.00
          |||VAT 20%|£483.80
          |||Total|£2,902.80""",
              "quotation_number: Q-4471; issue_date: 2026-03-14; valid_until: 2026-04-13; payment_days: 30; lead_time_days: 21; incoterms: DAP; currency: GBP; total: 2902.80",
              "Hex bolt M8 x 40 | HB-M8 | 1500 | 0.12 | 180.00; Hex nut M8 | HN-M8 | 1500 | 0.04 | 60.00; Torque wrench | TW-200 | 2 | 1089.50 | 2179.00"),
          of(
              "American, labels above and quantity first",
              "Quote #|Quote Date|Expires|Terms\n10482|3/17/2026|4/16/2026|Net 45",
              """
          Qty|Item|Rate|Line Total
          2|Pump overhaul|$850.00|$1,700.00
          12.5|Labor, on site|$90.00|$1,125.00
          1|Trade-in credit|($200.00)|($200.00)
          ||Total|$2,625.00""",
              "quotation_number: 10482; issue_date: 2026-03-17; valid_until: 2026-04-16; payment_days: 45; currency: USD; total: 2625.00",
              "Pump overhaul | 2 | 850.00 | 1700.00; Labor, on site | 12.5 | 90.00 | 1125.00; Trade-in credit | 1 | -200.00 | -200.00"),
          of(
              "German, with positions, units and a discount",
              "Angebot Nr. AN-2026-031 vom 14.03.2026\nLieferzeit: ca. 10 Werktage",
              """
          Pos.|Art.-Nr.|Bezeichnung|Menge|Einheit|Einzelpreis|Rabatt|Gesamt
          1|40060|Dachlatte 40x60|1.200|m|1,15||1.380,00
          2|77012|Schraube 5x80|20|Pkg.|12,50|10 %|225,00
          3|90001|Montage|7,5|Std.|58,00||435,00
          ||Summe netto|||||2.040,00
          ||zzgl. 19 % MwSt.|||||387,60
          ||Gesamtbetrag EUR|||||2.427,60""",
              "quotation_number: AN-2026-031; issue_date: 2026-03-14; lead_time_days: 14; net: 2040.00; tax: 387.60; total: 2427.60",
              "Dachlatte 40x60 | 40060 | 1200 | m | 1.15 | 1380.00; Schraube 5x80 | 77012 | 20 | Pkg. | 12.50 | 225.00; Montage | 90001 | 7.5 | Std. | 58.00 | 435.00"),
          of(
              "French, with a tax column",
              "Devis n° D2026-18\nDate : 14/03/2026|Valable jusqu'au 14/04/2026",
              """
          Réf.|Désignation|Qté|P.U. HT|TVA|Total HT
          CH-12|Chaise en chêne|24|89,00 €|20 %|2 136,00 €
          TB-04|Table ronde|6|1 240,00 €|20 %|7 440,00 €
          LV-01|Livraison|1|150,00 €|20 %|150,00 €
          |Total HT||||9 726,00 €
          |TVA 20 %||||1 945,20 €
          |Total TTC||||11 671,20 €""",
              "quotation_number: D2026-18; valid_until: 2026-04-14; currency: EUR; total: 11671.20",
              "Chaise en chêne | CH-12 | 24 | 89.00 | 2136.00; Table ronde | TB-04 | 6 | 1240.00 | 7440.00; Livraison | LV-01 | 1 | 150.00 | 150.00"),
          of(
              "Spanish, price before quantity",
              "Presupuesto nº:|P-0088\nFecha:|5 de marzo de 2026\nPlazo de entrega:|15 días",
              """
          Concepto|Precio|Unidades|Importe
          Baldosa 30x30|14,20|85|1.207,00
          Mortero 25 kg|6,75|12|81,00
          Mano de obra|22,00|40|880,00
          Base imponible|||2.168,00
          IVA 21%|||455,28
          Total|||2.623,28 €""",
              "quotation_number: P-0088; issue_date: 2026-03-05; lead_time_days: 15; total: 2623.28",
              "Baldosa 30x30 | 85 | 14.20 | 1207.00; Mortero 25 kg | 12 | 6.75 | 81.00; Mano de obra | 40 | 22.00 | 880.00"),
          of(
              "Italian, with the rate last",
              "Preventivo n. 45/P del 14/03/2026\nPagamento: bonifico 60 gg",
              """
          Codice|Descrizione|U.M.|Q.tà|Prezzo|Importo|IVA
          VLV.020|Valvola a sfera|pz|30|€ 8,40|€ 252,00|22
          TUB.110|Tubo in rame|m|120,5|€ 6,00|€ 723,00|22
          GRN.007|Guarnizione|pz|500|€ 0,085|€ 42,50|22
          |Imponibile||||€ 1.017,50|
          |IVA 22%||||€ 223,85|
          |Totale||||€ 1.241,35|""",
              "quotation_number: 45/P; payment_days: 60; total: 1241.35",
              "Valvola a sfera | VLV.020 | 30 | pz | 8.40 | 252.00; Tubo in rame | TUB.110 | 120.5 | m | 6.00 | 723.00; Guarnizione | GRN.007 | 500 | pz | 0.085 | 42.50"),
          of(
              "Dutch, with units in the cells and whole euros",
              "Offertenummer|Offertedatum|Geldig tot\n2026-031|14 maart 2026|28 maart 2026",
              """
          Aantal|Omschrijving|Tarief|Btw|Bedrag
          8 uur|Ontwerp|€ 75,-|21%|€ 600,-
          3 stuks|Proefdruk|€ 12,50|21%|€ 37,50
          1 x|Projectleiding|€ 1.100,-|21%|€ 1.100,-
          |Totaal excl. btw|||€ 1.737,50
          |Btw 21%|||€ 364,88
          |Totaal incl. btw|||€ 2.102,38""",
              "quotation_number: 2026-031; valid_until: 2026-03-28; total: 2102.38",
              "Ontwerp | 8 | uur | 75.00 | 600.00; Proefdruk | 3 | stuks | 12.50 | 37.50; Projectleiding | 1 | 1100.00 | 1100.00"),
          of(
              "sections with subtotals",
              "Estimate No: E-77",
              """
          Description|Hours|Rate (EUR)|Amount (EUR)
          Phase 1: survey|||
          Site visit|6|80.00|480.00
          Report|4|95.00|380.00
          Subtotal|||860.00
          Phase 2: works|||
          Supervision|20|80.00|1,600.00
          Subtotal|||1,600.00
          Total|||2,460.00""",
              "quotation_number: E-77; currency: EUR; total: 2460.00",
              "Site visit | 6 | 80.00 | 480.00; Report | 4 | 95.00 | 380.00; Supervision | 20 | 80.00 | 1600.00"),
          of(
              "wrapped headings and descriptions",
              "Our quotation QT/26/0912\nDelivery terms: FCA Basel",
              """
          No.|Part~number|Description|Order~quantity|Unit price~CHF|Total~CHF
          10|7731-A|Bearing housing,~cast iron|40|31.25|1'250.00
          20|7732-B|Shaft seal|80|4.10|328.00
          30|7740|Drive shaft, ground~and hardened|10|212.00|2'120.00
          ||Total CHF|||3'698.00""",
              "quotation_number: QT/26/0912; incoterms: FCA; currency: CHF; total: 3698.00",
              "Bearing housing, cast iron | 7731-A | 40 | 31.25 | 1250.00; Shaft seal | 7732-B | 80 | 4.10 | 328.00; Drive shaft, ground and hardened | 7740 | 10 | 212.00 | 2120.00"),
          of(
              "sentences, without a table",
              "Thank you for your enquiry. Our quote 5521 is valid until 30 April 2026.",
              """
          - 20 x Safety helmet at €14.50 each = €290.00
          - 50 pcs Work gloves @ €2.20 = €110.00
          - Ear defenders, 10 x €9.90 = €99.00
          Total: €499.00""",
              "quotation_number: 5521; valid_until: 2026-04-30; total: 499.00",
              "Safety helmet | 20 | 14.50 | 290.00; Work gloves | 50 | pcs | 2.20 | 110.00; Ear defenders | 10 | 9.90 | 99.00"));

  /** Bars part cells, and a tilde is a line break inside one. */
  private static Quotation of(
      String name, String above, String table, String fields, String items) {
    return new Quotation(
        name, rows(above), rows(table), List.of(fields.split("; ")), List.of(items.split("; ")));
  }

  private static List<List<String>> rows(String text) {
    return text.lines().map(row -> List.of(row.replace('~', '\n').split("\\|", -1))).toList();
  }

  /** The part above the table, and the table. */
  List<List<List<String>>> grids() {
    return List.of(above, table);
  }

  @Override
  public String toString() {
    return name;
  }
}
