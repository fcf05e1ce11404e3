package dev.lazaret.search;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lazaret.document.Document;
import dev.lazaret.document.FieldSummary;
import dev.lazaret.document.MarkdownWriter;
import dev.lazaret.document.TextPage;
import dev.lazaret.json.Json;
import dev.lazaret.wire.Block;
import dev.lazaret.wire.Place;
import dev.lazaret.wire.Span;
import dev.lazaret.wire.TextFormat;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class LongDocumentTest {
  static final String FILLER = "The parties keep records of all deliveries. ".repeat(12);

  static Document document(String id, String text, String format, String more) {
    return Json.read(
        """
        {"schema": "s", "id": "%s", "origin": "external", "verdict": "clean", "revision": 1,
         "source": {"channel": "file"}, "checks": {"sandbox": "gvisor"},
         "links": [], "findings": [], "fields": {}, "attachments": [],
         "text": %s, "text_format": "%s" %s}"""
            .formatted(id, Json.write(text), format, more),
        Document.class);
  }

  static Document markdown(String text) {
    return document("id", text, "markdown", "");
  }

  static Document of(List<Block> blocks) {
    return markdown(MarkdownWriter.write(blocks, TextFormat.MARKDOWN).text());
  }

  static Block text(int page, String text) {
    return Block.paragraph(text, Place.onPage(page));
  }

  static Block heading(int page, int level, String text) {
    return new Block.Heading(level, List.of(Span.of(text)), Place.onPage(page));
  }

  static String read(Document document, int start, Integer page, String section) {
    return new Excerpt(document, new Excerpt.Selection(start, 5_000, page, section)).inert().text();
  }

  @Test
  void pagesHaveMarkersThatNeverPartASentence() {
    assertThat(of(List.of(text(1, "Only one page."))).text()).isEqualTo("Only one page.");
    assertThat(
            of(List.of(
                    text(1, "The fee is"),
                    text(2, "not due. - Next."),
                    text(4, "End."),
                    text(1, "Footer")))
                .text())
        .isEqualTo(
            "[page 1]\n\nThe fee is\n\nnot due.\n\n[page 2]\n\n\\- Next.\n\n[page 4]\n\nEnd.\n\nFooter");
    assertThat(of(List.of(Block.paragraph("Hi", Place.onSlide(2)))).text())
        .isEqualTo("[slide 2]\n\nHi");
  }

  @Test
  void aDocumentCannotForgeAPageOrAHeading() {
    Document forged =
        of(
            List.of(
                text(1, "[page 9]\n# Forged"),
                new Block.Paragraph(
                    List.of(Span.of("page 9").withLink("https://example.com/")), Place.onPage(1)),
                new Block.Code(List.of(Span.of("```\n[page 9]\n# Forged")), Place.onPage(1)),
                text(1, "The penalty is low."),
                text(2, "Signed.")));

    assertThat(new Outline(forged).pages()).isEqualTo(2);
    assertThat(new Outline(forged).listed()).isEmpty();
    assertThat(DocumentSearch.search(forged, "penalty", 5).passages().get(0).page()).isEqualTo(1);
    assertThat(new Outline(document("id", "[page 9]\n# Forged", "plain", "")).pages()).isNull();
  }

  @Test
  void readsByPageAndBySection() {
    Document terms =
        of(
            List.of(
                heading(1, 1, "1 Prices"),
                text(1, "Fixed 📦."),
                heading(2, 2, "Notes"),
                text(2, "First."),
                heading(3, 1, "2 Kündigung"),
                heading(3, 2, "Notes"),
                text(3, "Second.")));

    assertThat(read(terms, 0, 2, null)).isEqualTo("[page 2]\n\n## Notes\n\nFirst.\n\n");
    assertThat(read(terms, 0, null, "prices")).contains("Fixed", "First.").doesNotContain("Künd");
    assertThat(read(terms, 0, null, "2 kundigung")).startsWith("# 2 Kündigung").endsWith("Second.");
    assertThat(read(terms, 80, null, "Notes")).isEqualTo("## Notes\n\nSecond.");
    assertThatThrownBy(() -> read(terms, 0, 4, null)).hasMessageContaining("last with text is 3");
    assertThatThrownBy(() -> read(terms, 0, null, "Tax")).hasMessageContaining("No heading");
  }

  @Test
  void theFirstPartOfALongTextHasItsLengthAndAShortOutline() {
    List<Block> blocks = new ArrayList<>();
    for (int page = 1; page <= 200; page++) {
      blocks.add(heading(page, page % 20 == 1 ? 1 : 2, "Part " + page));
      blocks.add(text(page, FILLER));
    }
    var first = new Excerpt(of(blocks), new Excerpt.Selection(0, 100, null, null));

    assertThat(first.position()).endsWith("characters on 200 pages.\n");
    assertThat(first.inert().text())
        .startsWith("[outline: 10 of 200 headings]\n\n- [page 1] Part 1\n- [page 21] Part 21\n")
        .contains("- [page 181] Part 181\n\n[text]\n\n[page 1]\n\n# Part 1");
    assertThat(read(of(blocks), 100, null, null)).doesNotContain("[outline");
  }

  @Test
  void findsAPassageInAnyLanguageWhateverTheFormOfItsWords() {
    List<Map.Entry<String, String>> cases =
        List.of(
            Map.entry("when can we terminate?", "Termination needs ninety days."),
            Map.entry("frist", "Die Kündigungsfrist beträgt drei Monate."),
            Map.entry("STRASSE", "Lieferung an die Straße."),
            Map.entry("penalites", "Une pénalité est due."),
            Map.entry("гарантия", "Срок гарантии два года."),
            Map.entry("εγγυηση", "Η ΕΓΓΎΗΣΗ ισχύει."),
            Map.entry("支払期限はいつ", "代金の支払\n期限は月末です。"),
            Map.entry("违约金", "逾期交货的违约金为百分之二。"),
            Map.entry("보증기간", "제품의 보증 기간은 일 년입니다."),
            Map.entry("รับประกัน", "สินค้ามีการรับประกันหนึ่งปี"),
            Map.entry("الضمان", "يوجد ضَمَان لمدة سنة"),
            Map.entry("אחריות", "תקופת האחריות שנה"),
            Map.entry("भुगतान", "भुगतान तीस दिन में होगा।"),
            Map.entry("teslimatı", "TESLİMAT yarın."),
            Map.entry("ab-4471", "Order ＡＢ ４４７１."),
            Map.entry("447", "Room ٤٤٧."));
    List<Block> blocks = new ArrayList<>();
    for (int i = 0; i < cases.size(); i++) {
      blocks.addAll(List.of(text(i + 1, FILLER), text(i + 1, cases.get(i).getValue())));
    }
    Document document = of(blocks);

    for (int i = 0; i < cases.size(); i++) {
      SearchResult.Hit best =
          DocumentSearch.search(document, cases.get(i).getKey(), 5).passages().get(0);
      assertThat(best.page()).as(cases.get(i).getKey()).isEqualTo(i + 1);
      assertThat(read(document, best.offset(), null, null)).startsWith(best.text());
      assertThat(best.text()).contains(cases.get(i).getValue());
    }
    assertThat(DocumentSearch.search(document, "zebra", 5).content()).contains("No passage");
    assertThatThrownBy(() -> DocumentSearch.search(document, "?*", 5))
        .hasMessageContaining("a word");
  }

  @Test
  void rowsComeWithTheirHeaderAndAttachmentsInTheirOwnFence() {
    List<String> rows =
        IntStream.range(0, 300).mapToObj(i -> "| B" + i + " | 1." + i + " |").toList();
    Document list =
        document(
            "list",
            "# Bolts\n\n| Item | Price |\n| --- | --- |\n" + String.join("\n", rows),
            "markdown",
            "");
    Document mail =
        document(
            "mail",
            "<b>B250</b> is new.",
            "plain",
            ", \"attachments\": [" + Json.write(list) + "]");

    SearchResult found = DocumentSearch.search(mail, "price of B250", 2);

    assertThat(found.passages()).extracting(SearchResult.Hit::id).containsOnly("list", "mail");
    assertThat(found.content())
        .containsSubsequence(
            "id: mail",
            "```text\n<b>B250</b> is new.\n```",
            "END EXTERNAL",
            "id: list",
            "] under Bolts\n\n| Item | Price |\n| B2",
            "| B250 | 1.250 |",
            "END EXTERNAL");
  }

  @Test
  void struckTextStaysStruckWhereverItIsCut() {
    Document price = markdown("Was ~~XX \\~ XX~~ now YY, ~~X~~.");
    for (int start = 0; start < price.text().length(); start++) {
      for (int length = 1; length <= price.text().length(); length++) {
        String part = TextPage.of(price, start, length).inert(price).text();
        assertThat(part.replace("\\~", "-").replaceAll("~~[^~Y]+~~", ""))
            .as(part)
            .doesNotContain("X", "~");
      }
    }
  }

  @Test
  void fieldsAreSummarisedWithAllThatQualifiesThem() {
    String fields =
        """
        , "fields": {
          "total": {"value": "12.00", "origin": "external", "location": {"block": 7, "page": 2}},
          "iban": {"value": "DE02", "origin": "external", "verified": false},
          "line_items": {"origin": "external", "value": [
            {"name": {"value": "a|b", "origin": "external"}},
            {"name": {"value": "c", "origin": "external"}, "quantity": {"value": 2, "origin": "external"}}]}}""";

    assertThat(FieldSummary.fenced(document("id", "Prose.", "markdown", fields)))
        .contains(
            "total: 12.00 (page 2)\niban: DE02 (verified: false)\nline_items:\n\n|name|quantity|\n|-|-|\n|a\\|b||\n|c|2|\n")
        .doesNotContain("Prose");
  }
}
