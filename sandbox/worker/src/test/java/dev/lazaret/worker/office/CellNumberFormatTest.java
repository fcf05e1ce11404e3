package dev.lazaret.worker.office;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CellNumberFormatTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      General                  | 0.30000000000000004 | 0.3
      General                  | 4006381333931       | 4006381333931
      0.0%                     | 0.04                | 4.0%
      0.00                     | 1.005               | 1.01
      '#,##0.00;(#,##0.00)'    | -1234.5             | (1,234.50)
      '#,##0;-#,##0;"none"'    | 0                   | none
      [$£-809]#,##0.00         | -7                  | -£7.00
      _("$"* #,##0.00_)        | 12                  | $12.00
      0.0,," m"                | 2500000             | 2.5 m
      00000                    | 501                 | 00501
      000-0000                 | 5550123             | 555-0123
      0.00E+00                 | 12345               | 1.23E+04
      [>100]"high";0           | 7                   | 7
      d mmm yyyy               | 46129               | 17 Apr 2026
      dd/mm/yy hh:mm           | 46129.75            | 17/04/26 18:00
      h:mm AM/PM               | 0.5                 | 12:00 PM
      [$-411]ggge"年"m"月"d"日"(aaa) | 46129        | 令和8年4月17日(金)
      [$-411]ge-m-d            | 43585               | H31-4-30
      [$-ja-JP-x-gannen]ggge"年" | 43586             | 令和元年
      [$-404]e/m/d             | 46129               | 115/4/17
      [$-107041E]d/m/yyyy      | 46129               | 17/4/2569
      d/m/bbbb                 | 46129               | 17/4/2569
      0 kg                     | 5                   | 5 kg
      [h]:mm:ss                | 1.5                 | 36:00:00
      """)
  void showsNumbersAsASpreadsheetDoes(String code, double value, String expected) {
    assertThat(CellNumberFormat.of(code).show(value, false).text()).isEqualTo(expected);
  }

  @Test
  void countsDaysFrom1904WhereTheWorkbookSaysSo() {
    assertThat(CellNumberFormat.builtIn(14).show(44_667, true).text()).isEqualTo("2026-04-17");
  }
}
