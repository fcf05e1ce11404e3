package dev.lazaret.worker.rtf;

import static dev.lazaret.worker.Readings.removals;
import static dev.lazaret.worker.Readings.text;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lazaret.wire.Block;
import dev.lazaret.wire.Reply;
import dev.lazaret.wire.Span;
import dev.lazaret.worker.Readings;
import dev.lazaret.worker.office.Outcomes;
import java.nio.charset.StandardCharsets;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A slash in these documents stands for a backslash. */
class RtfReaderTest {
  static final String TABLES =
      "{/fonttbl{/f0 Arial;}{/f1/fcharset204 Arial;}{/f2/fcharset128 Mincho;}{/f3/fcharset2 Wingdings;}}"
          + "{/colortbl;/red255/green255/blue255;/red0/green0/blue0;/red250/green250/blue250;}"
          + "{/stylesheet{/s1 heading 1;}{/*/cs2/v Quiet;}{/*/cs3/sbasedon2 Quieter;}}";

  static Reply.Reading rtf(String body) {
    return Readings.file("a.rtf", ("{/rtf1/ansi" + TABLES + body + "}").replace('/', '\\'));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      {/v Secret}                                   | hidden-run
      /v1 Secret/plain                              | hidden-run
      {/cs3 Secret}                                 | hidden-run
      {/v{/field{/*/fldinst PAGE}{/fldrslt Secret}}} | hidden-run
      {/v{/footnote/plain Secret}}                  | hidden-run
      {/deleted Secret}                             | tracked-deletion
      {/cf3 Secret}                                 | low-contrast
      {/cf2/highlight2 Secret}                      | low-contrast
      {/cf2/chshdng10000 Secret}                    | low-contrast
      /cf2 Secret/cbpat2/par                        | low-contrast
      /trowd/clcbpat2/cellx900/intbl/cf2 Secret/cell/row | low-contrast
      {/fs2 Secret}                                 | tiny
      {/fs8/super Secret}                           | tiny
      {/charscalex1 Secret}                         | tiny
      {/expndtw-200 Secret}                         | tiny
      /sl-1 Secret/par                              | clipped
      /li30000 Secret/par                           | off-page
      /trowd/trrh-1/cellx900/intbl Secret/cell/row  | hidden-row
      /trowd/clmgf/cellx900/clmrg/cellx1800/intbl/cell Secret/cell/row | covered
      {/shp{/*/shpinst{/sp{/sn fHidden}{/sv 1}}{/shptxt Secret}}} | hidden-shape
      {/shp{/*/shpinst/shpleft20000/shpright22000/shpbottom900{/shptxt Secret}}} | off-page
      {/headerf Secret}                             | hidden-section
      {/*/annotation Secret}                        | comments
      """)
  void removesWhatCannotBeSeen(String body, String rule) {
    Reply.Reading reading = rtf("Seen./par " + body);
    assertThat(text(reading)).isEqualTo("Seen.");
    assertThat(removals(reading)).containsExactly(rule + ": Secret");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      /v/v0 Seen                                    | Seen
      /cbpat2/cf1 Seen/par                          | Seen
      /cbpat2 Seen/par                              | Seen
      {/cf1/highlight2 Seen}                        | Seen
      {/fs10 Seen}{/super 2}                        | Seen2
      {/fs8/super/nosupersub Seen}                  | Seen
      /trowd/clcbpat2/cellx900/intbl/cf1 Seen/cell/row | Seen
      Caf/'e9 {/f1 /'c4/'e0} {/f2 /'93/'fa}         | Café Да 日
      /u8364? {/uc2/u26085/'93/'fa} /u-10179?/u-8704? | € 日 😀
      {/upr{Old}{/*/ud{New}}}                       | New
      {/info{/title Kept out}}{/*/unknown x}{/pict/bin2 }}}Seen | Seen
      """)
  void keepsWhatCanBeSeen(String body, String shown) {
    Reply.Reading reading = rtf(body);
    assertThat(text(reading)).isEqualTo(shown);
    assertThat(removals(reading)).isEmpty();
  }

  @Test
  void keepsHeadingsListsTablesLinksAndFootnotes() {
    Reply.Reading reading =
        rtf(
            "/s1 Offer/par/pard{/listtext 2./tab}/ls1 {/field{/*/fldinst HYPERLINK \"mailto:a@example.com\"}{/fldrslt Write}}/chftn{/footnote/chftn  Soon.}/par/pard/trowd/cellx900/cellx1800/intbl A/cell B/cell/row/pard");
    assertThat(reading.blocks())
        .extracting(block -> block.getClass().getSimpleName() + " " + block.text())
        .containsExactly("Heading Offer", "ListItem Write[1]", "Table A\tB", "Paragraph [1] Soon.");
    assertThat(((Block.Prose) reading.blocks().get(1)).spans().get(0))
        .isEqualTo(new Span("Write", "mailto:a@example.com", null));
  }

  @Test
  void reportsActiveContentAndKeepsWhatItShows() {
    Reply.Reading reading =
        rtf(
            "{/field{/*/fldinst DDEAUTO sample topic}{/fldrslt 12}}{/object{/*/objclass Package}{/*/objdata 00}{/result  EUR}}");
    assertThat(text(reading)).isEqualTo("12 EUR");
    assertThat(removals(reading))
        .containsExactly("dde: DDEAUTO sample topic", "embedded-object: Package");
  }

  @Test
  void refusesAFileThatIsCutShortOrNestedWithoutEnd() {
    assertThat(Readings.outcome("a.rtf", "{\\rtf1 {Half".getBytes(UTF_8))).isEqualTo("truncated");
    assertThat(Readings.outcome("a.rtf", ("{\\rtf1 " + "{".repeat(5_000)).getBytes(UTF_8)))
        .isEqualTo("too-complex");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      /shpwr3                                        | 16777215 | /cf2 | false
      /shpwr3{/sp{/sn fillOpacity}{/sv 20000}}       | 16777215 | /cf2 | true
      /shpwr3{/sp{/sn fFilled}{/sv 0}}               | 16777215 | /cf2 | true
      /shpwr3                                        | 16777215 | /qr  | true
      /shpwr2                                        | 16777215 | /cf2 | true
      /shpwr3/shpfblwtxt1                            | 0        | /cf1 | true
      /shpwr3/shpfblwtxt1                            | 0        | /cf2 | false
      /shpwr3/shpfblwtxt1                            | 0        | /cf0 | false
      """)
  void aShapeCoversOrBacksItsParagraph(String placing, int fill, String look, boolean shown) {
    String shape =
        "{/shp{/*/shpinst/shpleft0/shptop0/shpright4000/shpbottom400%s{/sp{/sn fillColor}{/sv %d}}}}"
            .formatted(placing, fill);
    assertThat(text(rtf(shape + look + " The price is nine./par")))
        .isEqualTo(shown ? "The price is nine." : "");
  }

  @Test
  void keepsTheMeaningOfScriptsStrikesSymbolsAndEquations() {
    String file =
        """
        {\\rtf1{\\fonttbl{\\f0 Arial;}{\\f1\\fcharset2 Wingdings 2;}}10{\\super 6} CO{\\sub 2} {\\strike 900}650 {\\f1 R}\
        {\\field{\\*\\fldinst SYMBOL 168 \\\\f "Wingdings"}{\\fldrslt}}\
        {\\field{\\*\\fldinst FORMCHECKBOX {\\*\\formfield{\\fftype1\\ffres25\\ffdefres1}}}{\\fldrslt}}\
         2{\\mmath{\\*\\moMath{\\mf{\\mfPr}{\\mnum{\\mr 1}}{\\mden{\\mr 4}}}{\\v\\mr secret}}}\\par}""";

    assertThat(Outcomes.written(file.getBytes(StandardCharsets.US_ASCII)))
        .isEqualTo("10⁶ CO₂ ~~900~~650 ☑☐☒ 2 1/4");
  }
}
