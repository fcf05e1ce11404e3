package dev.lazaret.worker.browser;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lazaret.worker.WorkClock;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PageBudgetTest implements WorkClock {
  private int credits;

  @Override
  public long millisSpent() {
    return 0;
  }

  @Override
  public void pageRecognised() {
    credits++;
  }

  @ParameterizedTest
  @CsvSource({"3, 0", "8, 2", "1000, 12"})
  void aLongPageEarnsABoundedAmountOfTime(int windows, int expected) {
    var budget = new PageBudget(this, 60_000);
    for (int window = 0; window < windows; window++) {
      budget.windowJudged();
    }

    assertThat(credits).isEqualTo(expected);
  }
}
