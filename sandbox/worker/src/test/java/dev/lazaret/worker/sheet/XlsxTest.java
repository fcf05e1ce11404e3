package dev.lazaret.worker.sheet;

import static dev.lazaret.worker.office.Outcomes.assertSecret;
import static dev.lazaret.worker.office.Outcomes.outline;
import static dev.lazaret.worker.office.Outcomes.rules;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lazaret.wire.RemovalRule;
import dev.lazaret.worker.office.Packages;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What only xlsx has. {@link ExcelTest} has the rest. */
class XlsxTest {
  private static final String MAIN = "xl/workbook.xml";

  private static byte[] xlsx(String colour, String cells) {
    return new Packages(
            "spreadsheetml",
            "sheet",
            MAIN,
            "workbook",
            "<sheets><sheet name='shown' sheetId='1' r:id='sheet1'/></sheets>")
        .part(MAIN, "theme", "xl/theme/theme1.xml", "a:theme", Packages.theme())
        .part(
            MAIN,
            "styles",
            "xl/styles.xml",
            "styleSheet",
            "<fonts><font/><font><color "
                + colour
                + "/></font></fonts><cellXfs><xf/><xf fontId='1'/></cellXfs>")
        .part(
            MAIN,
            "worksheet",
            "xl/worksheets/sheet1.xml",
            "worksheet",
            "<sheetData><row>" + cells + "</row></sheetData>")
        .bytes();
  }

  @ParameterizedTest
  @CsvSource(
      quoteCharacter = '`',
      value = {
        "low-contrast, theme='0'",
        "low-contrast, theme='4'",
        "low-contrast, theme='1' tint='0.98'",
        "kept, theme='0' tint='-0.5'",
        "low-contrast, indexed='1'",
        "kept, rgb='00000000'"
      })
  void resolvesColours(String outcome, String colour) {
    assertSecret(xlsx(colour, "<c s='1' t='inlineStr'><is><t>secret</t></is></c>"), outcome);
  }

  @Test
  void computesSimpleFormulasThatHaveNoStoredResult() {
    byte[] file =
        xlsx(
            "",
            "<c><v>4</v></c><c><v>2.5</v></c><c><f>SUM(A1:B1)*2</f></c><c><f>XIRR(A1,B1)</f></c>");
    assertThat(outline(file)).isEqualTo("## shown\n|4|2.5|13|\n");
    assertThat(rules(file)).containsExactly(RemovalRule.UNSUPPORTED_PART);
  }

  @Test
  void reportsFormulasThatCallOtherPrograms() {
    byte[] file = xlsx("", "<c><f>viewer|topic!A1</f><v>7</v></c>");
    assertThat(outline(file)).isEqualTo("## shown\n7\n");
    assertThat(rules(file)).containsExactly(RemovalRule.DDE);
  }
}
