package dev.lazaret.pipeline;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lazaret.wire.Failure;
import dev.lazaret.wire.Format;
import dev.lazaret.wire.Place;
import dev.lazaret.wire.ReadOptions;
import dev.lazaret.wire.RemovalRule;
import dev.lazaret.wire.Reply;
import dev.lazaret.worker.ReadingBuilder;
import dev.lazaret.worker.Readings;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ReaderFaultLogTest {
  private static final String PLACE =
      "java.lang.NullPointerException at dev.lazaret.worker.pdf.RegionRenderer$Drawer:27";

  @Test
  void aFaultIsLoggedAsOursWithItsPlace() {
    assertThat(logged(new Reply.Failed(Failure.INTERNAL_ERROR, Format.PDF, PLACE)))
        .contains("ERROR", "document one", "a fault of Lazaret's: " + PLACE);
  }

  @Test
  void aFaultThatCostManyPagesIsLoggedOnce() {
    var out = new ReadingBuilder(Readings.job("a.pdf", ReadOptions.DEFAULT));
    for (int page = 1; page < 9; page++) {
      out.remove(RemovalRule.INTERNAL_ERROR, Place.onPage(page), "Secret", PLACE);
    }
    assertThat(logged(out.finish(Format.PDF))).containsOnlyOnce(PLACE).doesNotContain("Secret");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Secret",
        PLACE + "\nSecret",
        "java.lang.Secret at dev.lazaret.worker.pdf.RegionRenderer:27",
        "java.lang.NullPointerException at dev.lazaret.worker.Secret:27"
      })
  void aLyingWorkerGetsNoWordIntoTheLog(String place) {
    assertThat(logged(new Reply.Failed(Failure.INTERNAL_ERROR, null, place)))
        .contains("its place is not known")
        .doesNotContain("Secret");
  }

  private static String logged(Reply reply) {
    PrintStream before = System.err;
    var log = new ByteArrayOutputStream();
    System.setErr(new PrintStream(log, true, UTF_8));
    try {
      ReaderFaultLog.write("one", reply);
    } finally {
      System.setErr(before);
    }
    return log.toString(UTF_8);
  }
}
