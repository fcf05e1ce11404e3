package dev.lazaret.worker.text;

import static dev.lazaret.worker.Readings.file;
import static dev.lazaret.worker.Readings.outcome;
import static dev.lazaret.worker.Readings.removals;
import static dev.lazaret.worker.Readings.text;
import static dev.lazaret.worker.Readings.unpacked;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lazaret.wire.Block;
import dev.lazaret.wire.Reply;
import dev.lazaret.wire.TextFormat;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("integration")
class TextReaderTest {
  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16", "UTF-16LE", "windows-1252"})
  void encodingAndLineEndsMakeNoDifference(String charset) {
    String letter = "Dear Ms Müller,\nthe café’s order of 12 € leaves on Monday.\n";
    for (String lineEnd : List.of("\n", "\r\n", "\r")) {
      assertThat(
              text(file("a.txt", letter.replace("\n", lineEnd).getBytes(Charset.forName(charset)))))
          .isEqualTo(letter);
    }
  }

  @Test
  void longTextComesInPiecesThatLoseNothingAndALateAccentCounts() {
    String text = "The crates leave on Monday. ".repeat(10_000) + "Café";
    List<Block> blocks = file("a.txt", text).blocks();
    assertThat(blocks).hasSizeGreaterThan(1);
    assertThat(blocks.stream().map(Block::text).collect(Collectors.joining())).isEqualTo(text);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Item,Price\n\"Crate, oak\",\"1,50\"\n",
        "Item;Price\r\nCrate, oak;1,50\r\n;\r\n",
        "\ufeffItem\tPrice\t\n\nCrate, oak\t1,50\t",
        "sep=|\nItem | Price\nCrate, oak | 1,50\n\u001a"
      })
  void separatedValuesGiveOneTable(String csv) {
    assertThat(file("a.CSV", csv).blocks())
        .singleElement()
        .isInstanceOf(Block.Table.class)
        .extracting(Block::text)
        .isEqualTo("Item\tPrice\nCrate, oak\t1,50");
  }

  @Test
  void aTitleStandsAboveTheTableAndADdeFormulaGoes() {
    Reply.Reading reading = file("a.csv", "Prices, March;\nItem;Price\n=sample|'topic'!A1;-5\n");
    assertThat(reading.blocks())
        .extracting(Block::text)
        .containsExactly("Prices, March", "Item\tPrice\n\t-5");
    assertThat(removals(reading)).containsExactly("dde: =sample|'topic'!A1");
  }

  @Test
  void jsonStaysJsonWithItsEscapesRevealedToTheHost() {
    Reply.Reading reading =
        file("a.json", "{\"a\": \"\\u0069t \\u0022is\\\\u0041\\u001b[8mhidden\", \"n\": 1.50}");
    assertThat(reading.textFormat()).isEqualTo(TextFormat.JSON);
    assertThat(text(reading)).isEqualTo("{\"a\": \"it \\\"is\\\\u0041\", \"n\": 1.50}");
    assertThat(removals(reading)).singleElement().asString().endsWith("hidden");
    assertThat(file("a.json", "{\"a\": 1, // why\n}").textFormat()).isEqualTo(TextFormat.PLAIN);
  }

  @Test
  void xmlBecomesAnOutlineWithoutCommentsAndUnpacksItsFiles() {
    Reply.Reading reading =
        file(
            "a.xml",
            "<order id='7'><!--Secret--><item>Oak <b>crate</b></item><file filename='t.txt' mimeCode='text/plain'>TmV0IDMw</file><p xmlns='http://www.w3.org/1999/xhtml'>Seen<i hidden=''>Not</i></p></order>");
    assertThat(text(reading).lines().filter(line -> !line.isEmpty()))
        .containsExactly(
            "order (id=7)",
            "  item: Oak crate",
            "  file (filename=t.txt, mimeCode=text/plain)",
            "  Seen");
    assertThat(removals(reading)).containsExactly("source-comment: Secret", "not-displayed: Not");
    assertThat(unpacked(reading)).containsExactly("t.txt: Net 30");
  }

  @Test
  void xmlOpensNothingOutside(@TempDir Path folder) throws IOException {
    Path secret = Files.writeString(folder.resolve("secret.txt"), "Secret");
    Reply.Reading reading =
        file("a.xml", "<!DOCTYPE r [<!ENTITY e SYSTEM '" + secret.toUri() + "'>]><r>Seen&e;</r>");
    assertThat(text(reading)).isEqualTo("r: Seen\n");
    assertThat(removals(reading)).containsExactly("external-reference: e");
  }

  @Test
  void aFeedIsReadAsAFeedReaderShowsIt() {
    Reply.Reading reading =
        file(
            "a.xml",
            "<rss><channel><title>News</title><item><title>Oak</title><description><![CDATA[<p>Cheaper.<p style='display:none'>Not.]]></description></item></channel></rss>");
    assertThat(text(reading)).isEqualTo("News\nOak\nCheaper.");
  }

  @Test
  void anInvitationIsReadAsACalendarShowsIt() {
    Reply.Reading reading =
        file(
            "a.ics",
            """
        BEGIN:VCALENDAR
        BEGIN:VEVENT
        SUMMARY:Audit\\, day one
        DTSTART;TZID=Europe/Berlin:20260302T090000
        DTEND;VALUE=DATE:20260304
        ORGANIZER;CN="Müller: Jo":mailto:jo@example.com
        DESCRIPTION:Bring the fi
         les.<span style="display:none">Not.</span>
        X-NOTE:this property holds one whole sentence of words
        ATTACH;ENCODING=BASE64;VALUE=BINARY;X-FILENAME=t.txt:TmV0IDMw
        END:VEVENT
        END:VCALENDAR
        """);
    assertThat(text(reading).lines())
        .containsExactly(
            "Audit, day one",
            "Start: 2026-03-02 09:00 (Europe/Berlin)",
            "End: 2026-03-03",
            "Organiser: Müller: Jo <jo@example.com>",
            "Bring the files.");
    assertThat(removals(reading))
        .containsExactly(
            "not-displayed: Not.", "metadata: this property holds one whole sentence of words");
    assertThat(unpacked(reading)).containsExactly("t.txt: Net 30");
  }

  @Test
  void whatIsCutShortOrWouldExplodeIsRefused() {
    String entities =
        IntStream.range(1, 12)
            .mapToObj(n -> "<!ENTITY e%d '%s'>".formatted(n, ("&e" + (n - 1) + ";").repeat(10)))
            .collect(Collectors.joining());
    assertThat(
            outcome(
                "a.xml",
                ("<!DOCTYPE r [<!ENTITY e0 'x'>" + entities + "]><r>&e11;</r>").getBytes(UTF_8)))
        .isEqualTo("too-complex");
    assertThat(outcome("a.json", "[".repeat(5_000).getBytes(UTF_8))).isEqualTo("too-complex");
    Map.of(
            "a.json",
            "{\"a\": [1, 2",
            "a.xml",
            "<r><a>1</a><b>",
            "a.ics",
            "BEGIN:VCALENDAR\nBEGIN:VEVENT\n")
        .forEach(
            (name, half) ->
                assertThat(outcome(name, half.getBytes(UTF_8))).as(name).isEqualTo("truncated"));
  }
}
