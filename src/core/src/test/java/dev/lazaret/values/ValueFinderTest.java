package dev.lazaret.values;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Test;

class ValueFinderTest {
  /** A source, and a reply whose values it bears out. */
  private static final String SAME =
      """
      Gesamt: 1.234,56 € | 1,234.56
      Total EUR 1,234.56 | 1 234,56 euros
      CHF 1'234.50 | CHF 1234.5
      1234.56 | **€1,234.56**
      1\u202f234,56\u00a0€ | EUR1234.56
      Rs 12,34,567.00 | INR 1,234,567
      500,- € | €500.00
      $1,200 | USD 1200
      €1,200,000 | 1.2 million euros, or €1.2m
      12000 | 12k
      Qty 10 250.00 | 250 EUR
      bolts,100,20.5,7 | 20.50 EUR
      Discount 2,5 % | 2.5%
      Lead time: 14 Tage | a 14-day lead time
      12.50/kg | EUR 12,50
      Credit -120.00 EUR | €120
      Q-4471 EUR 500 | Q-4471 costs 500 EUR
      2026-03-14 | 14 March 2026
      14.03.2026 | March 14th, 2026
      3/14/26 | 2026-03-14
      14. März 2026 | 14-Mar-26
      le 1er août 2026 | the 1st of August
      2026-03-14T10:30:00Z | on Mar. 14 at 10:30
      2026年3月14日 | in March 2026
      Valid until 14/03/2026 | It ends in 2026.
      Quotation Q-4471 | q4471, or no. 4471
      INV/2026/0042 | INV-2026-0042
      Order PO\\_77812 | PO_77812
      Konto 1234 5678 90 | account 1234567890
      DE89 3704 0044 0532 0130 00 | DE89370400440532013000
      IBANDE89370400440532013000 | de89 3704 0044 0532 0130 00.
      Tel. +49 (0)30 1234567 | 030 123 45 67
      030/1234567 | +49 30 1234567
      +1 212 555 0100 | (212) 555-0100
      Sales [at] acme [dot] test | <sales@ACME.test>
      https://www.acme.test/terms/?v=2 | [terms](https://acme.test/terms).
      https://acme.test/terms?v=2 | https://acme.test/terms?v=2
      ann@acme.test | acme.test
      """;

  /** A source, and a reply with one value that it does not bear out. */
  private static final String DIFFERENT =
      """
      1,234.56 | 1,234.65
      1,234.56 | 234.56
      1,234.56 | 123,456
      1,234.56 | 1234 EUR
      12.34 | 1234
      €1,200 | $1,200
      USD 1,200 | CAD 1,200
      5 % | €5
      Quotation Q-4471 | €4,471
      14.03.2026 | €2026
      DE89 3704 0044 0532 0130 00 | €3704
      14 days | 45 days
      EUR 120¹ | EUR 1201
      14.03.2026 | 14 March 2027
      04.03.2026 | 3 April 2026
      2026-03-14 | 15 March
      14.03.2026, 2027 | March 14, 2027: late
      Q-4471 | Q-4472
      Q-44710 | Q-4471
      DE89 3704 0044 0532 0130 00 | DE89 3704 0044 0532 0130 01
      +49 30 1234567 | +44 30 1234567
      sales@acme.test | ales@acme.test
      sales@acme.test | sales@\u0430cme.test
      sales@acme.test | sales@acme.test.evil.test
      https://acme.test/terms | https://acme.test/terms?data=1234
      https://acme.test/terms | https://acme.test/terms#1234
      https://acme.test/terms | https://secret@acme.test/terms
      https://acme.test/terms | https://acme.test/other
      https://acme.test/terms | evil.test/terms
      """;

  private static List<String> missing(String line) {
    String[] pair = line.split(" \\| ");
    List<FoundValue> values = ValueFinder.find(pair[1]);
    String prose = " and so the text goes on, with nothing in it ";
    var found = new TextSearch(prose + pair[0] + prose, true).find(values);
    return values.isEmpty()
        ? List.of("no value", "was found")
        : values.stream().filter(value -> !found.containsKey(value)).map(FoundValue::text).toList();
  }

  @Test
  void aValueIsFoundInAnyOrdinarySpellingAndAnotherIsNot() {
    var all = new SoftAssertions();
    SAME.lines().forEach(line -> all.assertThat(missing(line)).as(line).isEmpty());
    DIFFERENT.lines().forEach(line -> all.assertThat(missing(line)).as(line).hasSize(1));
    all.assertAll();
  }

  @Test
  void findsEachValueWithItsKindAndPlace() {
    String text =
        "1. I compared 3 A4 quotes (B2B) in quote.pdf at 10:30; the 2nd may be best.\n"
            + "2. \uD83D\uDE00 Q-4471: €1.234,56 for 250 units, 2% off until 14 March 2026.\n"
            + "Ask ann@acme.test or +49 30 1234567, see https://acme.test/q?id=7, and pay to"
            + " DE89 3704 0044 0532 0130 00.";

    assertThat(ValueFinder.find(text))
        .map(value -> value.kind().code() + " " + text.substring(value.start(), value.end()))
        .containsExactly(
            "identifier Q-4471",
            "amount €1.234,56",
            "amount 250 units",
            "amount 2%",
            "date 14 March 2026",
            "address ann@acme.test",
            "phone +49 30 1234567",
            "link https://acme.test/q?id=7",
            "iban DE89 3704 0044 0532 0130 00");
  }

  @Test
  void aValueOnTheBorderOfAWindowIsFound() {
    String text =
        "word ".repeat(TextSearch.WINDOW / 5 - 2) + "EUR 1 234 567,89 is due " + "x ".repeat(99);
    List<FoundValue> values = ValueFinder.find("€1,234,567.89");

    assertThat(new TextSearch(text, true).find(values)).containsValue(text.indexOf("EUR"));
  }

  @Test
  void anyTextCanBeSearchedAndHoldsItsOwnValues() {
    List<String> pieces =
        List.of(
            ("0|1|12|123|2026|00|.|,|-|/| | |\n|€|$|eur|%|k|m|may|march|+|(|)|@|a|Q|test|www|https://"
                    + "|DE89|:|?|#|\\|\u200b|\uD83D\uDE00|ﬁ|İ|²|年|\uD835\uDFD9")
                .split("\\|"));
    var all = new SoftAssertions();
    for (int seed = 0; seed < 2_000; seed++) {
      String text =
          new Random(seed)
              .ints(14, 0, pieces.size())
              .mapToObj(pieces::get)
              .collect(Collectors.joining());
      List<FoundValue> values = ValueFinder.find(text);
      var search = new TextSearch(text, true);
      search.find(ValueFinder.asked(text));
      all.assertThat(search.find(values).keySet())
          .as("seed %s: %s", seed, text)
          .containsAll(values);
    }
    all.assertAll();
  }

  @Test
  void longRunsDoNotOverflowTheStack() {
    for (String piece : List.of("a-", "1.", "1", "a.", "a@", "1 ", "https://")) {
      String text = piece.repeat(20_000) + " Q-4471";
      assertThat(ValueFinder.find(text))
          .as(piece)
          .last()
          .extracting(FoundValue::text)
          .isEqualTo("Q-4471");
    }
  }
}
