package dev.lazaret.worker.sheet;

import static dev.lazaret.worker.office.Outcomes.KEPT;
import static dev.lazaret.worker.office.Outcomes.assertExtra;
import static dev.lazaret.worker.office.Outcomes.assertFails;
import static dev.lazaret.worker.office.Outcomes.assertSecret;
import static dev.lazaret.worker.office.Outcomes.outline;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lazaret.wire.Extra;
import dev.lazaret.wire.Failure;
import dev.lazaret.worker.office.Packages;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OdsTest {
  private static final String SECRET =
      "<table:table-cell table:style-name='C' office:value-type='string'><text:p>secret</text:p></table:table-cell>";
  private static final String SHARED =
      """
      <office:styles><style:style style:name='Default' style:family='table-cell'/>
      <style:style style:name='Pale_20_ink' style:display-name='Pale ink' style:family='table-cell' style:parent-style-name='Default'><style:text-properties fo:color='#ffffff'/></style:style>
      <number:text-style style:name='Blank'><number:text/></number:text-style>
      <number:text-style style:name='White'><style:text-properties fo:color='#ffffff'/><number:text-content/></number:text-style>
      <number:percentage-style style:name='Share'><number:number number:decimal-places='1' number:min-integer-digits='1'/><number:text>%</number:text></number:percentage-style>
      <number:currency-style style:name='Gain'><number:number number:decimal-places='2' number:min-integer-digits='1' number:grouping='true'/><number:text> </number:text><number:currency-symbol>€</number:currency-symbol></number:currency-style>
      <number:number-style style:name='Money'><number:text>(</number:text><number:number number:decimal-places='0' number:min-integer-digits='1'/><number:text>)</number:text>
        <style:map style:condition='value()&gt;=0' style:apply-style-name='Gain'/></number:number-style>
      <number:date-style style:name='Day'><number:day/><number:text>. </number:text><number:month number:textual='true' number:style='long'/><number:text> </number:text><number:year number:style='long'/></number:date-style>
      </office:styles>""";

  private static byte[] ods(String automatic, String tables) {
    return Packages.openDocument("spreadsheet", SHARED, automatic, tables, Map.of());
  }

  private static String sheet(String content) {
    return "<table:table table:name='shown'>" + content + "</table:table>";
  }

  private static String row(String cells) {
    return "<table:table-row>" + cells + "</table:table-row>";
  }

  private static String cellStyle(String attributes, String content) {
    return "<style:style style:name='C' style:family='table-cell' "
        + attributes
        + ">"
        + content
        + "</style:style>";
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      low-contrast | style:parent-style-name='Pale_20_ink' | ``
      kept         | style:parent-style-name='Pale_20_ink' | <style:table-cell-properties fo:background-color='#102040'/>
      kept         | `` | <style:table-cell-properties fo:background-color='#000000'/>
      tiny         | `` | <style:text-properties fo:font-size='1pt'/>
      blank-format | style:data-style-name='Blank' | ``
      low-contrast | style:data-style-name='White' | ``
      kept         | style:data-style-name='Share' | ``
      blank-format | `` | <style:table-cell-properties style:cell-protect='hidden-and-protected'/>
      low-contrast | `` | <style:map style:condition='cell-content()="secret"' style:apply-style-name='Pale_20_ink'/>
      kept         | `` | <style:map style:condition='is-true-formula(LEN([.A1])=2)' style:apply-style-name='Pale_20_ink'/>
      """)
  void judgesCellStyles(String outcome, String attributes, String content) {
    assertSecret(
        ods(
            cellStyle(attributes, content),
            sheet(row(SECRET)).replace("<table:table ", "<table:table table:protected='true' ")),
        outcome);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      hidden-row    | `` | table:visibility='collapse'
      hidden-row    | `` | table:visibility='filter'
      hidden-row    | `` | table:style-name='Flat'
      hidden-column | table:visibility='collapse' | ``
      hidden-column | table:style-name='Thin' | ``
      low-contrast  | table:default-cell-style-name='Pale_20_ink' | ``
      """)
  void judgesRowsAndColumns(String outcome, String column, String row) {
    assertSecret(
        ods(
            """
        <style:style style:name='Flat' style:family='table-row'><style:table-row-properties style:row-height='0.01cm'/></style:style>
        <style:style style:name='Thin' style:family='table-column'><style:table-column-properties style:column-width='0.01cm'/></style:style>""",
            sheet(
                """
            <table:table-column table:number-columns-repeated='2'/><table:table-column-group><table:table-column %s/></table:table-column-group>
            <table:table-row table:number-rows-repeated='3'><table:table-cell/></table:table-row><table:table-row-group><table:table-row %s>
            <table:table-cell table:number-columns-repeated='2'/><table:table-cell><text:p>secret</text:p></table:table-cell></table:table-row></table:table-row-group>"""
                    .formatted(column, row))),
        outcome);
  }

  @Test
  void removesHiddenSheets() {
    String style =
        "<style:style style:name='T' style:family='table'><style:table-properties table:display='false'/></style:style>";
    String tables =
        sheet(row("<table:table-cell><text:p>plain</text:p></table:table-cell>"))
            + "<table:table table:name='secret' table:style-name='T'>"
            + row(SECRET)
            + "</table:table>";
    assertSecret(ods(style, tables), "hidden-sheet");
    assertSecret(Packages.flat("spreadsheet", style, tables), "hidden-sheet");
  }

  @ParameterizedTest
  @CsvSource(
      quoteCharacter = '`',
      value = {
        "low-contrast, contains-text(\"cre\")",
        "low-contrast, formula-is(LEN([.A1])=6)",
        "kept, =5"
      })
  void evaluatesConditionalFormats(String outcome, String condition) {
    assertSecret(
        ods(
            "",
            sheet(
                row(SECRET)
                    + """
        <calcext:conditional-formats><calcext:conditional-format calcext:target-range-address='shown.A1:shown.B9'>
        <calcext:condition calcext:apply-style-name='Pale ink' calcext:value='%s' calcext:base-cell-address='shown.A1'/>
        </calcext:conditional-format></calcext:conditional-formats>"""
                        .formatted(condition))),
        outcome);
  }

  @Test
  void removesCoveredCellsAndStoredTextThatIsNotTheValue() {
    assertSecret(
        ods(
            "",
            sheet(
                row(
                    "<table:table-cell table:number-columns-spanned='2'/>"
                        + SECRET.replace("table:table-cell", "table:covered-table-cell")))),
        "covered");
    assertSecret(
        ods(
            "<style:style style:name='G' style:family='graphic'><style:graphic-properties draw:fill='solid' draw:fill-color='#ffffff'/></style:style>",
            sheet(
                "<table:shapes><draw:rect draw:style-name='G' svg:x='0cm' svg:y='0cm' svg:width='9cm' svg:height='3cm'/></table:shapes>"
                    + row(SECRET))),
        "covered");
    assertSecret(
        ods("", sheet(row(SECRET.replace("'string'", "'float' office:value='5'")))),
        "text-mismatch");
    assertSecret(
        ods("", sheet(row(SECRET.replace("'string'", "'string' office:string-value='other'")))),
        "text-mismatch");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      Share | 'percentage' office:value='0.125'      | ``             | 12.5%
      Money | 'currency' office:value='2480.5'       | ``             | 2,480.50 €
      Money | 'currency' office:value='2480.5'       | 2.480,50 €     | 2.480,50 €
      Money | 'currency' office:value='2480.5'       | 24,80 €        | 2,480.50 €
      Money | 'currency' office:value='-96'          | ``             | (96)
      Day   | 'date' office:date-value='2026-03-17'  | 17. März 2026  | 17. März 2026
      None  | 'date' office:date-value='2026-03-17'  | ``             | 2026-03-17
      None  | 'time' office:time-value='PT36H05M00S' | ``             | 36:05:00
      None  | 'boolean' office:boolean-value='true'  | ``             | TRUE
      """)
  void readsCellsAsDisplayed(String format, String value, String stored, String expected) {
    assertThat(
            outline(
                ods(
                    cellStyle("style:data-style-name='" + format + "'", ""),
                    sheet(
                        row(
                            "<table:table-cell table:style-name='C' office:value-type="
                                + value
                                + "><text:p>"
                                + stored
                                + "</text:p></table:table-cell>")))))
        .isEqualTo("## shown\n" + expected + "\n");
  }

  @Test
  void deliversCommentsOnRequest() {
    assertExtra(
        ods(
            "",
            sheet(
                row(
                    "<table:table-cell><office:annotation><text:p>secret</text:p></office:annotation><text:p>plain</text:p></table:table-cell>"))),
        Extra.COMMENTS);
  }

  @Test
  void skipsRepeatedEmptyCellsAndLimitsFilledOnes() {
    String rest =
        "<table:table-row table:number-rows-repeated='1048575'><table:table-cell table:number-columns-repeated='16384'>%s</table:table-cell></table:table-row>";
    assertSecret(ods("", sheet(row(SECRET) + rest.formatted(""))), KEPT);
    assertFails(ods("", sheet(rest.formatted("<text:p>x</text:p>"))), Failure.TOO_COMPLEX);
  }
}
